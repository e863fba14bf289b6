//! One entry of what an order is charged.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum LineKind {
    Ticket,
    Fee,
    Donation,
    Adjustment,
}

/// What added the line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[schema(as = LineCause)]
pub enum Cause {
    Sale,
    Comp,
    Move,
    Reprice,
    Refund,
    /// Its show was cancelled before the order was paid.
    Cancellation,
}

/// Never changed: a later line reverses it.
#[derive(Clone, PartialEq, sqlx::FromRow)]
pub struct Line {
    pub kind: LineKind,
    pub cause: Cause,
    /// `None` for a donation, and for what is given back of one.
    pub show_id: Option<String>,
    pub ticket_id: Option<String>,
    /// 1 for a charge, -1 for the line that reverses it, and 0 for an adjustment.
    pub quantity: i64,
    pub amount: i64,
    pub tax: i64,
    pub tax_basis_points: i64,
    pub created_at: Time,
}

impl Line {
    /// A line is known by its order and its position there, from 1.
    pub fn id(order_id: &str, position: i64) -> String {
        format!("line_{}_{position}", order_id.trim_start_matches("ord_"))
    }

    /// A refund changes neither an order's `total` nor its `tax`.
    pub fn is_in_total(&self) -> bool {
        self.cause != Cause::Refund && self.kind != LineKind::Adjustment
    }

    /// The tax is negated rather than worked out again, so that no cent is left behind.
    pub(super) fn reversed(&self, cause: Cause, created_at: Time) -> Line {
        let (amount, tax) = (-self.amount, -self.tax);
        Line { cause, quantity: -1, amount, tax, created_at, ..self.clone() }
    }
}
