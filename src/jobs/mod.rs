//! Background work: an outbox that every replica serves, and periodic work that one leader does.

pub mod lease;
pub mod outbox;
mod routes;
pub mod worker;

pub use routes::{Backlog, routes};
