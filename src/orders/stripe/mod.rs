//! Paying through Stripe, which answers later.
//!
//! An event, the buyer's return and the order's deadline all lead to the same two steps: read from
//! Stripe how things stand, then record that under the order's lock. So they can come in any order
//! and any number of times, and any one of them is enough.

mod open;
mod record;
mod routes;
mod send_refund;
mod settle;

pub(super) use open::{is_being_opened_by_another, open, opened, prepare, return_url};
pub(super) use routes::routes;
pub use send_refund::send_refund;
pub(super) use settle::settle;
pub use settle::{queue_due_payments, settle_payment};
