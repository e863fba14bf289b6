//! Stripe's objects, as far as we use them.

use std::collections::HashMap;

use serde::Deserialize;

use super::amounts::from_stripe;
use crate::provider::{self, Charge, RefundOutcome, RefundReport};

/// The metadata key under which an object carries our id for it.
pub const OUR_ID: &str = "boxoffice_id";

#[derive(Deserialize)]
pub struct Session {
    pub id: String,
    url: Option<String>,
    pub payment_intent: Option<String>,
    status: Option<String>,
    payment_status: String,
    amount_total: Option<i64>,
    currency: Option<String>,
    metadata: Option<HashMap<String, String>>,
}

impl From<Session> for provider::Session {
    fn from(session: Session) -> provider::Session {
        let currency = session.currency.unwrap_or_default();
        let amount = session.amount_total.map(|amount| from_stripe(amount, &currency));
        provider::Session {
            id: session.id,
            our_id: session.metadata.and_then(|mut metadata| metadata.remove(OUR_ID)),
            url: session.url,
            is_open: session.status.as_deref() == Some("open"),
            is_expired: session.status.as_deref() == Some("expired"),
            paid: (session.payment_status == "paid")
                .then_some(Charge { id: session.payment_intent, amount }),
        }
    }
}

#[derive(Deserialize)]
pub struct Refund {
    pub id: String,
    amount: i64,
    #[serde(default)]
    currency: String,
    status: Option<String>,
    failure_reason: Option<String>,
    pending_reason: Option<String>,
    metadata: Option<HashMap<String, String>>,
}

impl From<Refund> for RefundReport {
    fn from(refund: Refund) -> RefundReport {
        RefundReport {
            id: refund.id,
            our_id: refund.metadata.and_then(|mut metadata| metadata.remove(OUR_ID)),
            amount: from_stripe(refund.amount, &refund.currency),
            outcome: match refund.status.as_deref() {
                Some("succeeded") => RefundOutcome::Succeeded,
                Some("failed" | "canceled") => RefundOutcome::Failed(refund.failure_reason),
                _ => RefundOutcome::Pending(refund.pending_reason),
            },
        }
    }
}
