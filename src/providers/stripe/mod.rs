//! Stripe's hosted Checkout.

pub mod amounts;
mod client;
mod endpoint;
mod events;
mod failure;
mod objects;
mod pace;

pub use client::Stripe;
pub use events::Event;
pub use failure::Failure;
pub use objects::{NewSession, Refund, Session};
