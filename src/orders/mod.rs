//! Orders in the database and in the API. `books/` has their rules.

mod access;
mod buyer;
mod buyer_limit;
mod checkout;
mod consent;
mod deadlines;
mod exchange;
mod history;
mod invoice_routes;
mod invoicing;
mod list;
mod load;
mod places;
mod privacy;
mod revive;
mod routes;
mod rows;
mod search;
mod selling;
mod store;
pub mod tasks;
mod upgrade;
mod view;

pub use access::OwnOrder;
pub use buyer_limit::{IS_LIVE, ensure_buyer_may_have};
pub use deadlines::{UnpaidOrders, mark_expired, return_deposits};
pub use places::places_of;
pub use routes::routes;
pub use store::LockedOrder;
pub use upgrade::{has_unfinished_upgrade, upgrade};
pub use view::{PaymentView, RefundView};
