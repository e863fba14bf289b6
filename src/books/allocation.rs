//! Which show an order's money counts for.

use super::payment::{Method, Payment};
use crate::clock::Time;

#[derive(Clone, Copy, Debug, PartialEq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum AllocationKind {
    Payment,
    Refund,
    /// One of a pair, by which money follows a ticket to another show.
    Move,
}

/// One show's share of a payment or refund. Its amount never changes.
#[derive(Clone, PartialEq, sqlx::FromRow)]
pub struct Allocation {
    pub kind: AllocationKind,
    pub payment_id: Option<String>,
    pub refund_id: Option<String>,
    /// `None` for a donation.
    pub show_id: Option<String>,
    /// Negative for money that leaves the show.
    pub amount: i64,
    pub method: Method,
    pub taken_by: Option<String>,
    /// When the money moved: `None` for a refund that has not succeeded.
    pub counted_at: Option<Time>,
}

impl Allocation {
    pub(super) fn of(payment: &Payment) -> Allocation {
        Allocation {
            kind: AllocationKind::Payment,
            payment_id: Some(payment.id.clone()),
            refund_id: None,
            show_id: None,
            amount: 0,
            method: payment.method,
            taken_by: payment.taken_by.clone(),
            counted_at: payment.succeeded_at,
        }
    }
}
