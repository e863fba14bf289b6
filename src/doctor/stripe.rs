//! Stripe, with the calls that a sale makes. No money moves.

use secrecy::ExposeSecret;

use super::finding::Finding;
use crate::clock::Clock;
use crate::context::settings::Settings;
use crate::payments::stripe;
use crate::provider::{Failure, Lookup, NewRefund, NewSession, Provider};

pub async fn check(settings: &Settings, clock: &Clock) -> Finding {
    let stripe = match stripe::connect(settings) {
        Ok(Some(stripe)) => stripe,
        Ok(None) => return Finding::warning("buyers cannot pay by card; set --stripe-secret-key"),
        Err(problem) => return Finding::fault(problem),
    };
    let site = settings.public_url_at(settings.listen);
    if let Err(failure) = try_out(&*stripe, &site, clock).await {
        let remedy = match failure {
            Failure::Unauthorized(_) => "check the key in Stripe's dashboard".to_owned(),
            Failure::Refused(_) => "check the account in Stripe's dashboard".to_owned(),
            _ => {
                let api = settings.stripe_api_url.origin().ascii_serialization();
                format!("check that this machine reaches {api}")
            }
        };
        return Finding::fault(format!("{}; {remedy}", failure.reason().trim_end_matches('.')));
    }
    let mode = if settings.is_live() { "live" } else { "test" };
    let outcome = format!("opened and expired a session in {mode} mode");
    let refused = format!(
        "{outcome}, but its events will be refused; add a webhook for \
         {site}/v1/providers/stripe/events, and set --stripe-webhook-secret to its whsec_…"
    );
    match settings.stripe_webhook_secret.as_ref().map(ExposeSecret::expose_secret) {
        None => Finding::Warning(refused),
        Some(secret) if !secret.starts_with("whsec_") => Finding::Fault(refused),
        Some(_) => Finding::fine(format!("{outcome}; only a sale can try the webhook")),
    }
}

async fn try_out(stripe: &dyn Provider, site: &str, clock: &Clock) -> Result<(), Failure> {
    let id = crate::random::Random::system().id("doctor");
    let session = NewSession {
        our_id: &id,
        reference: &id,
        description: "A test by boxoffice doctor",
        currency: "EUR",
        amount: 1000,
        email: None,
        public_url: site,
        expires_at: clock.now().plus_seconds(35 * 60),
    };
    let session = stripe.open(&session, 0).await?;
    stripe.look(Lookup::Session(&session.id)).await?;
    stripe.close(&session.id).await?;
    // A key that may refund is told that there is no such payment.
    let refund = NewRefund { our_id: &id, charge_id: "pi_none", currency: "EUR", amount: 1 };
    match stripe.refund(refund, 1).await {
        Ok(_) | Err(Failure::Refused(_)) => Ok(()),
        Err(failure) => Err(failure),
    }
}
