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
    /// `Pending` until the order is paid, also if it never is.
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

    /// A line for its price and, if it has one, a line for its fee.
    pub(super) fn charges(
        &self,
        tax_basis_points: i64,
        cause: Cause,
        now: Time,
    ) -> impl Iterator<Item = Line> {
        let line = |kind, amount| Line {
            kind,
            cause,
            show_id: Some(self.show_id.clone()),
            ticket_id: Some(self.id.clone()),
            quantity: 1,
            amount,
            tax: included_tax(amount, tax_basis_points),
            tax_basis_points,
            created_at: now,
        };
        let fee = (self.cost.fee() > 0).then(|| line(LineKind::Fee, self.cost.fee()));
        [line(LineKind::Ticket, self.cost.amount)].into_iter().chain(fee)
    }
}
