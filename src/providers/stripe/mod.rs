//! Stripe's hosted Checkout.

pub mod amounts;
mod client;
mod events;

pub use client::{Failure, NewSession, Refund, Session, Stripe};
pub use events::Event;
