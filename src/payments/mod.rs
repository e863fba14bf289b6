//! Taking money and giving it back.
//!
//! A provider answers later. Its event, the buyer's return and the order's deadline all lead to the
//! same two steps: read from the provider how things stand, then record that under the order's lock.
//! So they can come in any order and any number of times, and any one of them is enough.

mod open;
mod pay;
mod paying;
mod record;
mod refunds;
mod reopen;
mod request;
mod send_refund;
mod settle;
pub mod stripe;

use utoipa_axum::routes;

pub use send_refund::send_refund;
pub use settle::{queue_due_payments, settle_payment};

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(reopen::reopen_order))
        .routes(routes!(pay::pay_order))
        .merge(refunds::routes())
        .merge(stripe::routes())
}
