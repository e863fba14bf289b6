//! What happened, and in which order: recorded with the change, numbered after its commit.

mod event;
pub mod log;
mod routes;

pub use event::{Details, Event, EventType, NewEvent, Place};
pub use log::{record, record_each};
pub use routes::routes;
