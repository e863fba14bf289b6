//! Stripe's objects, as far as we use them.

use std::collections::HashMap;

use serde::Deserialize;

use crate::clock::Time;

/// The metadata key under which an object carries our id for it.
pub(super) const OUR_ID: &str = "boxoffice_id";

/// Every retry under one key must send exactly this again.
pub struct NewSession<'a> {
    pub our_id: &'a str,
    pub reference: &'a str,
    pub description: &'a str,
    pub currency: &'a str,
    /// In Stripe's units.
    pub amount: i64,
    pub email: Option<&'a str>,
    pub return_url: &'a str,
    pub expires_at: Time,
}

#[derive(Clone, Deserialize)]
pub struct Session {
    pub id: String,
    pub url: Option<String>,
    #[serde(rename = "client_reference_id")]
    pub reference: Option<String>,
    #[serde(rename = "payment_intent")]
    pub charge_id: Option<String>,
    status: Option<String>,
    payment_status: String,
    metadata: Option<HashMap<String, String>>,
}

impl Session {
    pub fn is_open(&self) -> bool {
        self.status.as_deref() == Some("open")
    }

    pub fn is_expired(&self) -> bool {
        self.status.as_deref() == Some("expired")
    }

    pub fn is_paid(&self) -> bool {
        self.payment_status == "paid"
    }

    pub fn our_id(&self) -> Option<&String> {
        self.metadata.as_ref()?.get(OUR_ID)
    }
}

#[derive(Clone, Deserialize)]
pub struct Refund {
    pub id: String,
    /// In Stripe's units.
    pub amount: i64,
    pub status: Option<String>,
    pub failure_reason: Option<String>,
    pub pending_reason: Option<String>,
    metadata: Option<HashMap<String, String>>,
}

impl Refund {
    /// `None` for a refund made in Stripe's dashboard.
    pub fn our_id(&self) -> Option<&String> {
        self.metadata.as_ref()?.get(OUR_ID)
    }
}
