//! The calls that we make to Stripe.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use reqwest::RequestBuilder;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::endpoint::Endpoint;
use super::failure::Failure;
use super::objects::{NewSession, OUR_ID, Refund, Session};
use super::pace::Pace;
use crate::clock::Time;
use crate::problem::Problem;

const VERSION: &str = "2026-08-26.dahlia";
/// For a call, with the wait for its turn.
const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_PAGES: usize = 100;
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

#[derive(Clone)]
pub struct Stripe {
    http: reqwest::Client,
    base: String,
    secret_key: SecretString,
    pace: Arc<Pace>,
    unhurried: bool,
}

type Result<T> = std::result::Result<T, Failure>;

#[derive(Deserialize)]
struct List<T> {
    data: Vec<T>,
    has_more: bool,
}

impl Stripe {
    pub fn new(
        api_url: &Url,
        secret_key: SecretString,
        rate: NonZeroU32,
    ) -> std::result::Result<Stripe, Problem> {
        let http = reqwest::Client::builder().build().map_err(Problem::internal)?;
        let base = api_url.as_str().trim_end_matches('/').to_owned();
        Ok(Stripe { http, base, secret_key, pace: Arc::new(Pace::new(rate)), unhurried: false })
    }

    /// For calls that no buyer is waiting for. However many there are, they leave buyers room.
    pub fn unhurried(&self) -> Stripe {
        Stripe { unhurried: true, ..self.clone() }
    }

    pub async fn open_session(&self, new: &NewSession<'_>, key_round: i64) -> Result<Session> {
        let mut form: Vec<(String, String)> = [
            ("mode", "payment"),
            // With it Stripe would be the seller, and refuses a product that has no tax code.
            ("managed_payments[enabled]", "false"),
            ("success_url", new.return_url),
            ("cancel_url", new.return_url),
            ("client_reference_id", new.reference),
            (&format!("metadata[{OUR_ID}]"), new.our_id),
            ("expires_at", &new.expires_at.unix_seconds().to_string()),
            ("line_items[0][quantity]", "1"),
            ("line_items[0][price_data][currency]", &new.currency.to_lowercase()),
            ("line_items[0][price_data][unit_amount]", &new.amount.to_string()),
            ("line_items[0][price_data][product_data][name]", new.description),
        ]
        .into_iter()
        .chain(new.email.map(|email| ("customer_email", email)))
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect();
        for (index, method) in SLOW_METHODS.into_iter().enumerate() {
            form.push((format!("excluded_payment_method_types[{index}]"), method.to_owned()));
        }
        let request = self.create("checkout/sessions", new.our_id, key_round).form(&form);
        self.send(Endpoint::OpenSession, request).await
    }

    pub async fn session(&self, id: &str) -> Result<Session> {
        let request = self.http.get(self.url(&format!("checkout/sessions/{id}")));
        self.send(Endpoint::ReadSession, request).await
    }

    /// Returns the session as it then is: the buyer may have paid a moment before.
    pub async fn expire_session(&self, id: &str) -> Result<Session> {
        let request = self.http.post(self.url(&format!("checkout/sessions/{id}/expire")));
        match self.send(Endpoint::ExpireSession, request).await {
            Err(Failure::Refused(_)) => self.session(id).await,
            expired => expired,
        }
    }

    /// For a session whose id we never heard, and that was asked for within `asked`.
    pub async fn find_session(
        &self,
        our_id: &str,
        asked: RangeInclusive<Time>,
    ) -> Result<Option<Session>> {
        let from = (asked.start().unix_seconds() - SKEW_SECONDS).to_string();
        let to = (asked.end().unix_seconds() + SKEW_SECONDS).to_string();
        let sessions = self.sessions(&[("created[gte]", &from), ("created[lte]", &to)]).await?;
        Ok(sessions.into_iter().find(|session| session.our_id().is_some_and(|id| id == our_id)))
    }

    pub async fn session_of_charge(&self, charge_id: &str) -> Result<Option<Session>> {
        let sessions = self.sessions(&[("payment_intent", charge_id)]).await?;
        Ok(sessions.into_iter().find(|session| session.charge_id.as_deref() == Some(charge_id)))
    }

    pub async fn refund(
        &self,
        our_id: &str,
        key_round: i64,
        charge_id: &str,
        amount: i64,
    ) -> Result<Refund> {
        let form = [
            ("payment_intent", charge_id),
            ("amount", &amount.to_string()),
            (&format!("metadata[{OUR_ID}]"), our_id),
        ];
        self.send(Endpoint::Refund, self.create("refunds", our_id, key_round).form(&form)).await
    }

    pub async fn refunds(&self, charge_id: &str) -> Result<Vec<Refund>> {
        let filter = [("payment_intent", charge_id)];
        self.list(Endpoint::ListRefunds, "refunds", &filter, |refund: &Refund| &refund.id).await
    }

    async fn sessions(&self, filter: &[(&str, &str)]) -> Result<Vec<Session>> {
        self.list(Endpoint::ListSessions, "checkout/sessions", filter, |it: &Session| &it.id).await
    }

    fn url(&self, path: &str) -> String {
        format!("{}/v1/{path}", self.base)
    }

    /// The key comes from our record of the call, so any replica's retry is the same call.
    fn create(&self, path: &str, our_id: &str, key_round: i64) -> RequestBuilder {
        self.http.post(self.url(path)).header("Idempotency-Key", format!("{our_id}-{key_round}"))
    }

    async fn list<T: DeserializeOwned>(
        &self,
        endpoint: Endpoint,
        path: &str,
        filter: &[(&str, &str)],
        id: fn(&T) -> &String,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for _ in 0..MAX_PAGES {
            let mut request =
                self.http.get(self.url(path)).query(filter).query(&[("limit", "100")]);
            if let Some(last) = all.last() {
                request = request.query(&[("starting_after", id(last))]);
            }
            let page: List<T> = self.send(endpoint, request).await?;
            all.extend(page.data);
            if !page.has_more {
                return Ok(all);
            }
        }
        Err(Failure::Unknown(format!("the list of {path} is too long to search")))
    }

    async fn send<T: DeserializeOwned>(
        &self,
        endpoint: Endpoint,
        request: RequestBuilder,
    ) -> Result<T> {
        let waited = (self.pace.wait(endpoint, self.unhurried).await)
            .ok_or_else(|| Failure::Unknown("more calls than --stripe-rate allows".to_owned()))?;
        let request = request
            .bearer_auth(self.secret_key.expose_secret())
            .header("Stripe-Version", VERSION)
            .timeout(TIMEOUT.saturating_sub(waited));
        let response = request.send().await.map_err(Failure::of_connection)?;
        if !response.status().is_success() {
            return Err(Failure::of_answer(endpoint, response).await);
        }
        response.json().await.map_err(Failure::of_connection)
    }
}
