//! Webhooks, to Standard Webhooks 1.0. Each is a reader of the event log with an outbox of its own.

mod courier;
mod deliveries;
mod delivery_routes;
mod guard;
mod outcome;
mod routes;
mod secrets;
pub mod sender;
mod webhook;

pub use deliveries::prune;

use crate::http::Routes;

pub fn routes() -> Routes {
    routes::routes().merge(delivery_routes::routes())
}
