//! An order and the rules of its money, as plain data and plain functions.
//!
//! A sale has three steps. `orders/` loads an order under its lock, a function here decides by
//! changing that copy or refusing, and `orders/` writes the difference. Nothing here knows of HTTP,
//! SQL or the clock.

mod allocating;
mod allocation;
mod billing;
mod charges;
mod checkout;
mod exchange;
mod invoice;
mod line;
mod order;
mod paying;
mod payment;
mod reconcile;
mod refund;
mod refunding;
mod replay;
#[cfg(test)]
mod tests;
mod ticket;

pub use allocation::Allocation;
pub use billing::{taxes_of, total_of};
pub use exchange::{NewPlace, NewPrice};
pub use invoice::{Invoice, InvoiceKind, InvoiceLine, InvoiceSeller, InvoiceTicket};
pub use line::{Cause, Line, LineKind};
pub use order::{EmailChange, Order, OrderStatus};
pub use paying::Sale;
pub use payment::{Method, Opening, Payment, PaymentStatus};
pub use refund::Refund;
pub use refunding::{Payout, Refundable};
pub use ticket::{Ticket, TicketStatus};
