//! Orders: checkout, tickets, payments and refunds.

mod access;
mod buyer;
mod checkout;
mod collection;
mod exchange;
mod letter;
mod mailing;
mod order;
mod pay;
mod payment;
mod places;
mod privacy;
mod refund;
mod refund_routes;
mod reopen;
mod routes;
mod search;
mod stripe;
mod tasks;
mod ticket;

pub use collection::Collections;
pub use mailing::send_mail;
pub use order::{Order, OrderStatus};
pub use payment::Method;
pub use refund::Payout;
pub use routes::routes;
pub use search::fill_in_name_keys;
pub use stripe::{queue_due_payments, send_refund, settle_payment};
pub use tasks::{News, tell_buyers};
