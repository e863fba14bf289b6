//! Stripe's hosted Checkout, as a provider.

mod amounts;
mod client;
mod endpoint;
mod events;
mod failure;
mod objects;
mod pace;
mod provider;
mod routes;

pub use provider::connect;
pub(super) use routes::routes;
