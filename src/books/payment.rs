//! Money in.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::{Moment, Time};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[schema(as = PaymentMethod)]
pub enum Method {
    Test,
    #[serde(rename = "stripe")]
    #[sqlx(rename = "stripe")]
    Online,
    Cash,
    Terminal,
    Comp,
    Transfer,
}

impl Method {
    pub fn needs_staff(self) -> bool {
        !matches!(self, Method::Test | Method::Online)
    }

    /// Staff move the money themselves, and we record it.
    pub fn is_by_hand(self) -> bool {
        matches!(self, Method::Cash | Method::Terminal | Method::Transfer)
    }
}

/// Of a payment or a refund.
#[derive(
    Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize, ToSchema, sqlx::Type,
)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[schema(as = MoneyStatus)]
pub enum PaymentStatus {
    Pending,
    Succeeded,
    Failed,
}

#[derive(Clone, PartialEq, sqlx::FromRow)]
pub struct Payment {
    pub id: String,
    pub order_id: String,
    pub method: Method,
    pub status: PaymentStatus,
    pub amount: i64,
    pub created_at: Time,
    /// The name of a staff key.
    pub taken_by: Option<String>,
    pub succeeded_at: Option<Time>,
    /// Some of it went towards the order. Late or double money did not.
    pub honoured: bool,
    pub redirect_url: Option<String>,
    pub session_id: Option<String>,
    pub charge_id: Option<String>,
    #[sqlx(json(nullable))]
    pub opening: Option<Opening>,
    /// When to ask the provider, in case no event comes.
    pub check_at: Option<Time>,
}

/// The record of the call that opens a payment at the provider, from which any replica can repeat it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// The idempotent request that began it.
    pub request_id: String,
    /// Until then a call may be in flight.
    pub busy_until: Time,
    pub key_round: i64,
    /// When `key_round` last rose. The calls under the earlier keys came before.
    pub spoilt_at: Option<Time>,
    pub description: String,
    pub expires_at: Time,
    pub return_url: String,
}

impl Payment {
    pub fn new(order_id: &str, method: Method, amount: i64, at: &Moment) -> Payment {
        Payment {
            id: at.random.id("pay"),
            order_id: order_id.to_owned(),
            method,
            status: PaymentStatus::Pending,
            amount,
            created_at: at.now,
            taken_by: None,
            succeeded_at: None,
            honoured: false,
            redirect_url: None,
            session_id: None,
            charge_id: None,
            opening: None,
            check_at: None,
        }
    }

    /// A distant `deadline` can outlast the provider's page.
    pub fn closes_at(&self, deadline: Time) -> Time {
        self.opening.as_ref().map_or(deadline, |opening| opening.expires_at.min(deadline))
    }

    /// When the calls that may have opened it at the provider were made.
    pub fn opening_calls(&self) -> RangeInclusive<Time> {
        let Some(opening) = &self.opening else { return self.created_at..=self.created_at };
        // Storage version 5 has no time for a call that failed.
        let last = Some(opening.busy_until).filter(|&time| time > Time::default());
        self.created_at..=last.unwrap_or(opening.expires_at)
    }

    pub(super) fn succeed(&mut self, now: Time) {
        (self.status, self.succeeded_at) = (PaymentStatus::Succeeded, Some(now));
        (self.redirect_url, self.check_at) = (None, None);
    }

    pub fn fail(&mut self) {
        (self.status, self.redirect_url, self.check_at) = (PaymentStatus::Failed, None, None);
    }
}
