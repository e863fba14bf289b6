//! Money in and out: the rows of payments and refunds.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Time;
use crate::db::{Json, Tx};
use crate::problem::Result;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[schema(as = PaymentMethod)]
pub enum Method {
    Test,
    Stripe,
    Cash,
    Terminal,
    Comp,
}

impl Method {
    pub fn needs_staff(self) -> bool {
        !matches!(self, Method::Test | Method::Stripe)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize, ToSchema, sqlx::Type,
)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[schema(as = MoneyStatus)]
pub enum Progress {
    Pending,
    Succeeded,
    Failed,
}

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Payment {
    pub id: String,
    pub order_id: String,
    pub method: Method,
    pub status: Progress,
    pub amount: i64,
    /// Where to send the buyer, while a `stripe` payment is `pending`.
    #[schema(required)]
    pub redirect_url: Option<String>,
    pub created_at: Time,
    /// The name of the staff key that took it.
    #[schema(required)]
    pub taken_by: Option<String>,
    #[serde(skip)]
    pub succeeded_at: Option<Time>,
    #[serde(skip)]
    pub honoured: bool,
    #[serde(skip)]
    pub session_id: Option<String>,
    #[serde(skip)]
    pub charge_id: Option<String>,
    #[serde(skip)]
    #[sqlx(json(nullable))]
    pub opening: Option<Opening>,
    /// When to ask the provider, in case no event comes.
    #[serde(skip)]
    pub check_at: Option<Time>,
}

/// The record of the call that opens a payment at the provider, from which any replica can repeat it.
#[derive(Clone, Serialize, Deserialize)]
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
    pub fn new(
        order_id: &str,
        method: Method,
        amount: i64,
        taken_by: Option<String>,
        now: Time,
    ) -> Payment {
        Payment {
            id: crate::random::Random::system().id("pay"),
            order_id: order_id.to_owned(),
            method,
            status: Progress::Pending,
            amount,
            redirect_url: None,
            created_at: now,
            taken_by,
            succeeded_at: None,
            honoured: false,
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

    pub fn succeed(&mut self, now: Time) {
        (self.status, self.succeeded_at) = (Progress::Succeeded, Some(now));
        (self.redirect_url, self.check_at) = (None, None);
    }

    pub fn fail(&mut self) {
        (self.status, self.redirect_url, self.check_at) = (Progress::Failed, None, None);
    }

    /// Guarded transition: whatever arrives late or twice, money that was taken stays taken.
    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        tx.sql(
            "INSERT INTO payments (id, order_id, method, status, amount, taken_by, created_at,
               succeeded_at, honoured, redirect_url, session_id, charge_id, opening, check_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
             ON CONFLICT (id) DO UPDATE SET status = $4, succeeded_at = $8, honoured = $9,
               redirect_url = $10, session_id = $11, charge_id = $12, opening = $13, check_at = $14
             WHERE payments.status <> 'succeeded' OR $4 = 'succeeded'",
        )
        .bind(&self.id)
        .bind(&self.order_id)
        .bind(self.method)
        .bind(self.status)
        .bind(self.amount)
        .bind(&self.taken_by)
        .bind(self.created_at)
        .bind(self.succeeded_at)
        .bind(self.honoured)
        .bind(&self.redirect_url)
        .bind(&self.session_id)
        .bind(&self.charge_id)
        .bind(self.opening.as_ref().map(Json))
        .bind(self.check_at)
        .swap()
        .await
    }
}

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Refund {
    pub id: String,
    pub order_id: String,
    /// Null when nothing had been paid.
    #[schema(required)]
    pub payment_id: Option<String>,
    pub method: Method,
    pub status: Progress,
    pub amount: i64,
    /// The tickets that it voided.
    #[sqlx(json)]
    pub ticket_ids: Vec<String>,
    #[schema(required)]
    pub reason: Option<String>,
    /// For staff: why it `failed`. Stripe's code, or a sentence where it was refused at once. After a
    /// dispute, which either names, the buyer's bank has taken the money back.
    #[schema(example = "expired_or_canceled_card")]
    pub failure_reason: Option<String>,
    /// For staff: Stripe's code for why it is still `pending`.
    #[schema(example = "insufficient_funds")]
    pub pending_reason: Option<String>,
    pub created_at: Time,
    /// The name of the staff key that gave it. Null for one that nobody here asked for.
    #[schema(required)]
    pub taken_by: Option<String>,
    #[serde(skip)]
    pub succeeded_at: Option<Time>,
    #[serde(skip)]
    pub provider_refund_id: Option<String>,
    #[serde(skip)]
    pub key_round: i64,
}

impl Refund {
    pub fn new(order_id: &str, payment: Option<&Payment>, amount: i64, now: Time) -> Refund {
        Refund {
            id: crate::random::Random::system().id("ref"),
            order_id: order_id.to_owned(),
            payment_id: payment.map(|payment| payment.id.clone()),
            method: payment.map_or(Method::Comp, |payment| payment.method),
            status: Progress::Pending,
            amount,
            ticket_ids: Vec::new(),
            reason: None,
            failure_reason: None,
            pending_reason: None,
            created_at: now,
            taken_by: None,
            succeeded_at: None,
            provider_refund_id: None,
            key_round: 0,
        }
    }

    /// Whether it counts against what is left to refund.
    pub fn counts(&self) -> bool {
        self.status != Progress::Failed
    }

    pub fn is_of(&self, payment: &Payment) -> bool {
        self.payment_id.as_ref() == Some(&payment.id)
    }

    /// Waiting for us to tell the provider.
    pub fn is_unsent(&self) -> bool {
        self.status == Progress::Pending && self.provider_refund_id.is_none()
    }

    pub fn set_status(&mut self, status: Progress, now: Time) {
        self.status = status;
        self.succeeded_at =
            (status == Progress::Succeeded).then(|| self.succeeded_at.unwrap_or(now));
    }

    pub fn failed(self, reason: &str) -> Refund {
        Refund { status: Progress::Failed, failure_reason: Some(reason.to_owned()), ..self }
    }

    /// The order's row lock guards it.
    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        tx.sql(
            "INSERT INTO refunds (id, order_id, payment_id, method, status, amount, ticket_ids, reason,
               taken_by, created_at, succeeded_at, provider_refund_id, key_round, failure_reason,
               pending_reason)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
             ON CONFLICT (id) DO UPDATE SET status = $5, taken_by = $9, succeeded_at = $11,
               provider_refund_id = $12, key_round = $13, failure_reason = $14, pending_reason = $15",
        )
        .bind(&self.id)
        .bind(&self.order_id)
        .bind(&self.payment_id)
        .bind(self.method)
        .bind(self.status)
        .bind(self.amount)
        .bind(Json(&self.ticket_ids))
        .bind(&self.reason)
        .bind(&self.taken_by)
        .bind(self.created_at)
        .bind(self.succeeded_at)
        .bind(&self.provider_refund_id)
        .bind(self.key_round)
        .bind(&self.failure_reason)
        .bind(&self.pending_reason)
        .run()
        .await
        .map(drop)
    }
}
