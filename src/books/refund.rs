//! Money out.

use super::payment::{Method, Payment, PaymentStatus};
use crate::clock::{Moment, Time};

#[derive(Clone, PartialEq, sqlx::FromRow)]
pub struct Refund {
    pub id: String,
    pub order_id: String,
    /// `None` when nothing had been paid.
    pub payment_id: Option<String>,
    pub method: Method,
    pub status: PaymentStatus,
    pub amount: i64,
    /// The tickets that it voided.
    #[sqlx(json)]
    pub ticket_ids: Vec<String>,
    pub reason: Option<String>,
    pub failure_reason: Option<String>,
    pub pending_reason: Option<String>,
    pub created_at: Time,
    /// The name of a staff key.
    pub taken_by: Option<String>,
    pub succeeded_at: Option<Time>,
    pub provider_refund_id: Option<String>,
    pub key_round: i64,
}

impl Refund {
    pub(super) fn new(order_id: &str, of: Option<&Payment>, amount: i64, at: &Moment) -> Refund {
        Refund {
            id: at.random.id("ref"),
            order_id: order_id.to_owned(),
            payment_id: of.map(|payment| payment.id.clone()),
            method: of.map_or(Method::Comp, |payment| payment.method),
            status: PaymentStatus::Pending,
            amount,
            ticket_ids: Vec::new(),
            reason: None,
            failure_reason: None,
            pending_reason: None,
            created_at: at.now,
            taken_by: None,
            succeeded_at: None,
            provider_refund_id: None,
            key_round: 0,
        }
    }

    /// Whether it counts against what is left to refund.
    pub fn counts(&self) -> bool {
        self.status != PaymentStatus::Failed
    }

    pub fn is_of(&self, payment: &Payment) -> bool {
        self.payment_id.as_ref() == Some(&payment.id)
    }

    /// Waiting for us to tell the provider.
    pub fn is_unsent(&self) -> bool {
        self.status == PaymentStatus::Pending
            && self.method == Method::Online
            && self.provider_refund_id.is_none()
    }

    /// Waiting for staff to hand it over.
    pub fn is_to_hand_back(&self) -> bool {
        self.status == PaymentStatus::Pending && self.method.is_by_hand()
    }

    pub fn set_status(&mut self, status: PaymentStatus, now: Time) {
        self.status = status;
        self.succeeded_at =
            (status == PaymentStatus::Succeeded).then(|| self.succeeded_at.unwrap_or(now));
    }

    pub fn fail(&mut self, reason: &str) {
        (self.status, self.failure_reason) = (PaymentStatus::Failed, Some(reason.to_owned()));
    }
}
