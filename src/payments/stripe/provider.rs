//! Stripe behind the provider's seam.

use std::sync::Arc;

use super::amounts::{minimum_charge, to_stripe};
use super::client::Stripe;
use super::endpoint::Endpoint;
use super::objects::{self, OUR_ID};
use crate::context::settings::Settings;
use crate::problem::Problem;
use crate::provider::{
    Call, Failure, Lookup, NewRefund, NewSession, Provider, RefundReport, Session,
};

/// Stripe's clock is not ours. Past this a search misses a session that nobody has the address of.
const SKEW_SECONDS: i64 = 60;

/// These take days to pay and cannot be stopped, while the seats wait minutes.
const SLOW_METHODS: [&str; 12] = [
    "acss_debit",
    "au_becs_debit",
    "bacs_debit",
    "boleto",
    "customer_balance",
    "konbini",
    "multibanco",
    "nz_bank_account",
    "oxxo",
    "sepa_debit",
    "sofort",
    "us_bank_account",
];

/// `None` without a secret key.
pub fn connect(settings: &Settings) -> Result<Option<Arc<dyn Provider>>, Problem> {
    let Some(secret_key) = settings.stripe_secret_key.clone() else { return Ok(None) };
    Ok(Some(Arc::new(Stripe::new(settings, secret_key).map_err(Problem::internal)?)))
}

impl Provider for Stripe {
    fn name(&self) -> &'static str {
        "Stripe"
    }

    fn unhurried(&self) -> Arc<dyn Provider> {
        Arc::new(self.in_no_hurry())
    }

    fn can_charge(&self, amount: i64, currency: &str) -> bool {
        amount >= minimum_charge(currency) && self.can_refund(amount, currency)
    }

    fn can_refund(&self, amount: i64, currency: &str) -> bool {
        to_stripe(amount, currency).is_some()
    }

    fn open<'a>(&'a self, new: &'a NewSession<'a>, key_round: i64) -> Call<'a, Session> {
        Box::pin(async move {
            let request = self.create("checkout/sessions", new.our_id, key_round);
            let request = request.form(&session_form(new)?);
            self.send::<objects::Session>(Endpoint::OpenSession, request).await.map(Session::from)
        })
    }

    fn look<'a>(&'a self, by: Lookup<'a>) -> Call<'a, Option<Session>> {
        Box::pin(async move {
            Ok(match by {
                Lookup::Session(id) => Some(self.session(id).await?),
                Lookup::Charge(id) => {
                    let mut sessions = self.sessions(&[("payment_intent", id)]).await?.into_iter();
                    sessions.find(|it| it.payment_intent.as_deref() == Some(id)).map(Session::from)
                }
                Lookup::Unheard { our_id, asked } => {
                    let from = (asked.start().unix_seconds() - SKEW_SECONDS).to_string();
                    let to = (asked.end().unix_seconds() + SKEW_SECONDS).to_string();
                    let filter = [("created[gte]", &*from), ("created[lte]", &*to)];
                    let mut sessions = self.sessions(&filter).await?.into_iter().map(Session::from);
                    sessions.find(|session| session.our_id.as_deref() == Some(our_id))
                }
            })
        })
    }

    fn close<'a>(&'a self, id: &'a str) -> Call<'a, Session> {
        Box::pin(async move {
            let request = self.post(&format!("checkout/sessions/{id}/expire"));
            match self.send::<objects::Session>(Endpoint::ExpireSession, request).await {
                Err(Failure::Refused(_)) => self.session(id).await,
                expired => expired.map(Session::from),
            }
        })
    }

    fn refund<'a>(&'a self, new: NewRefund<'a>, key_round: i64) -> Call<'a, RefundReport> {
        Box::pin(async move {
            let form = [
                ("payment_intent", new.charge_id),
                ("amount", &in_their_units(new.amount, new.currency)?.to_string()),
                (&format!("metadata[{OUR_ID}]"), new.our_id),
            ];
            let request = self.create("refunds", new.our_id, key_round).form(&form);
            self.send::<objects::Refund>(Endpoint::Refund, request).await.map(RefundReport::from)
        })
    }

    fn refunds<'a>(&'a self, charge_id: &'a str) -> Call<'a, Vec<RefundReport>> {
        Box::pin(async move {
            let filter = [("payment_intent", charge_id)];
            let refunds =
                self.list(Endpoint::ListRefunds, "refunds", &filter, |it: &objects::Refund| &it.id);
            Ok(refunds.await?.into_iter().map(RefundReport::from).collect())
        })
    }
}

impl Stripe {
    async fn session(&self, id: &str) -> Result<Session, Failure> {
        let request = self.get(&format!("checkout/sessions/{id}"));
        self.send::<objects::Session>(Endpoint::ReadSession, request).await.map(Session::from)
    }

    async fn sessions(&self, filter: &[(&str, &str)]) -> Result<Vec<objects::Session>, Failure> {
        self.list(Endpoint::ListSessions, "checkout/sessions", filter, |it: &objects::Session| {
            &it.id
        })
        .await
    }
}

fn in_their_units(amount: i64, currency: &str) -> Result<i64, Failure> {
    let too_fine = || Failure::Refused("The amount is finer than Stripe can refund.".to_owned());
    to_stripe(amount, currency).ok_or_else(too_fine)
}

fn session_form(new: &NewSession) -> Result<Vec<(String, String)>, Failure> {
    let amount = in_their_units(new.amount, new.currency)?;
    let return_url = format!("{}/v1/providers/stripe/return/{}", new.public_url, new.our_id);
    let mut form: Vec<(String, String)> = [
        ("mode", "payment"),
        // With it Stripe would be the seller, and refuses a product that has no tax code.
        ("managed_payments[enabled]", "false"),
        ("success_url", &return_url),
        ("cancel_url", &return_url),
        ("client_reference_id", new.reference),
        (&format!("metadata[{OUR_ID}]"), new.our_id),
        ("expires_at", &new.expires_at.unix_seconds().to_string()),
        ("line_items[0][quantity]", "1"),
        ("line_items[0][price_data][currency]", &new.currency.to_lowercase()),
        ("line_items[0][price_data][unit_amount]", &amount.to_string()),
        ("line_items[0][price_data][product_data][name]", new.description),
    ]
    .into_iter()
    .chain(new.email.map(|email| ("customer_email", email)))
    .map(|(name, value)| (name.to_owned(), value.to_owned()))
    .collect();
    for (index, method) in SLOW_METHODS.into_iter().enumerate() {
        form.push((format!("excluded_payment_method_types[{index}]"), method.to_owned()));
    }
    Ok(form)
}
