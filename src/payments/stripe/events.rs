//! Stripe's signed events.

use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::Sha256;

use crate::clock::Time;
use crate::problem::{Code, Result};

const TOLERANCE_SECONDS: u64 = 300;

/// Events come late, twice and out of order, in a shape that the account's version decides. So one
/// only says where to look, and what is there is read from Stripe.
pub enum Event {
    Session {
        id: String,
        /// The `client_reference_id` that the session was opened with.
        reference: String,
        /// A slow method has failed, which the session itself does not show.
        payment_failed: bool,
    },
    Refund {
        charge_id: String,
    },
    Other,
}

impl Event {
    pub fn verify(secret: &str, signature: &str, body: &[u8], now: Time) -> Result<Event> {
        let values = |name: &'static str| {
            signature.split(',').filter_map(move |part| part.trim().strip_prefix(name))
        };
        let timestamp = values("t=").next().unwrap_or_default();
        let recent = (timestamp.parse::<i64>())
            .is_ok_and(|seconds| seconds.abs_diff(now.unix_seconds()) <= TOLERANCE_SECONDS);
        let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes())
            .expect("HMAC takes a key of any length")
            .chain_update(format!("{timestamp}."))
            .chain_update(body);
        let signed = values("v1=")
            .filter_map(|candidate| hex::decode(candidate).ok())
            .any(|candidate| mac.clone().verify_slice(&candidate).is_ok());
        if !(recent && signed) {
            return Err(Code::InvalidSignature.because(
                "Stripe-Signature is wrong or over five minutes old. Check --stripe-webhook-secret \
                 and the server's clock.",
            ));
        }
        Ok(Event::read(&serde_json::from_slice(body).unwrap_or_default()).unwrap_or(Event::Other))
    }

    fn read(event: &Value) -> Option<Event> {
        let kind = event["type"].as_str()?;
        let member = |name: &str| event["data"]["object"][name].as_str().map(String::from);
        if let Some(outcome) = kind.strip_prefix("checkout.session.") {
            let payment_failed = outcome == "async_payment_failed";
            let reference = member("client_reference_id")?;
            return Some(Event::Session { id: member("id")?, reference, payment_failed });
        }
        let charge_id = member("payment_intent")?;
        kind.contains("refund").then_some(Event::Refund { charge_id })
    }
}
