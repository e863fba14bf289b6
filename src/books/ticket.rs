//! A place that an order has, as it is now. The order's lines have its history.

use serde::Serialize;
use utoipa::ToSchema;

use super::line::{Cause, Line, LineKind};
use crate::clock::Time;
use crate::pricing::{Cost, included_tax};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum TicketStatus {
    Pending,
    Valid,
    Void,
}

#[derive(Clone, PartialEq, sqlx::FromRow)]
pub struct Ticket {
    pub id: String,
    pub show_id: String,
    pub seat_id: Option<i64>,
    pub area_id: Option<i64>,
    pub label: String,
    pub category: String,
    pub accessible: bool,
    pub ticket_type: String,
    #[sqlx(flatten)]
    pub cost: Cost,
    pub package_id: Option<String>,
    pub package_seat: Option<String>,
    /// `Pending` until the order is paid, also if it never is, unless its show is cancelled first.
    pub status: TicketStatus,
    /// Made at checkout, and secret until the order is paid.
    pub code: String,
}

impl Ticket {
    /// About 117 random bits.
    pub fn new_code(random: &Random) -> String {
        random.code(24)
    }

    /// A link to the door page, so that a phone's own camera app can scan it. The code is in the
    /// fragment, which never reaches a server's log.
    pub fn qr_text(&self, public_url: &str) -> Option<String> {
        (self.status == TicketStatus::Valid).then(|| format!("{public_url}/door#{}", self.code))
    }

    pub(super) fn price_line(&self, tax_basis_points: i64, cause: Cause, now: Time) -> Line {
        Line {
            kind: LineKind::Ticket,
            cause,
            show_id: Some(self.show_id.clone()),
            ticket_id: Some(self.id.clone()),
            quantity: 1,
            amount: self.cost.amount,
            tax: included_tax(self.cost.amount, tax_basis_points),
            tax_basis_points,
            created_at: now,
        }
    }

    pub(super) fn fee_line(&self, tax_basis_points: i64, cause: Cause, now: Time) -> Option<Line> {
        let amount = self.cost.fee();
        (amount > 0).then(|| Line {
            kind: LineKind::Fee,
            amount,
            tax: included_tax(amount, tax_basis_points),
            ..self.price_line(tax_basis_points, cause, now)
        })
    }
}
