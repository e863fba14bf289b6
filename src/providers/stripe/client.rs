//! The calls that we make to Stripe.

use std::collections::HashMap;
use std::time::Duration;

use reqwest::RequestBuilder;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::clock::Time;
use crate::problem::{Code, Problem};

const VERSION: &str = "2026-08-26.dahlia";
const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_PAGES: usize = 100;
/// The metadata key under which an object carries our id for it.
const OUR_ID: &str = "boxoffice_id";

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

pub struct Stripe {
    http: reqwest::Client,
    base: String,
    secret_key: SecretString,
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// Stripe said no, and would again.
    Refused(String),
    /// It may or may not have happened. Send it again under the same key.
    Unknown(String),
    /// Stripe is still working on an earlier call under this key.
    KeyInUse(String),
    /// It may or may not have happened, and Stripe will replay this failure for the key. Look for
    /// the object, and only then send it again under a new key.
    KeySpoilt(String),
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Problem {
        let (Failure::Refused(cause)
        | Failure::Unknown(cause)
        | Failure::KeyInUse(cause)
        | Failure::KeySpoilt(cause)) = failure;
        Code::ProviderUnavailable
            .because("The payment provider cannot be reached. Send the same request again.")
            .caused_by(format!("Stripe: {cause}"))
    }
}

type Result<T> = std::result::Result<T, Failure>;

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
    metadata: Option<HashMap<String, String>>,
}

impl Refund {
    /// `None` for a refund made in Stripe's dashboard.
    pub fn our_id(&self) -> Option<&String> {
        self.metadata.as_ref()?.get(OUR_ID)
    }
}

#[derive(Deserialize)]
struct List<T> {
    data: Vec<T>,
    has_more: bool,
}

impl Stripe {
    pub fn new(api_url: &Url, secret_key: SecretString) -> std::result::Result<Stripe, Problem> {
        let http =
            reqwest::Client::builder().timeout(TIMEOUT).build().map_err(Problem::internal)?;
        Ok(Stripe { http, base: api_url.as_str().trim_end_matches('/').to_owned(), secret_key })
    }

    pub async fn open_session(&self, new: &NewSession<'_>, key_round: i64) -> Result<Session> {
        let mut form: Vec<(String, String)> = [
            ("mode", "payment"),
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
        self.send(self.create("checkout/sessions", new.our_id, key_round).form(&form)).await
    }

    pub async fn session(&self, id: &str) -> Result<Session> {
        self.send(self.http.get(self.url(&format!("checkout/sessions/{id}")))).await
    }

    /// Returns the session as it then is: the buyer may have paid a moment before.
    pub async fn expire_session(&self, id: &str) -> Result<Session> {
        match self.send(self.http.post(self.url(&format!("checkout/sessions/{id}/expire")))).await {
            Err(Failure::Refused(_)) => self.session(id).await,
            expired => expired,
        }
    }

    /// For a session whose id we never heard.
    pub async fn find_session(&self, our_id: &str, not_before: Time) -> Result<Option<Session>> {
        // Stripe's clock is not ours.
        let filter = ("created[gte]", &*not_before.plus_seconds(-300).unix_seconds().to_string());
        let sessions =
            self.list("checkout/sessions", filter, |session: &Session| &session.id).await?;
        Ok(sessions.into_iter().find(|session| session.our_id().is_some_and(|id| id == our_id)))
    }

    pub async fn session_of_charge(&self, charge_id: &str) -> Result<Option<Session>> {
        let filter = ("payment_intent", charge_id);
        let sessions =
            self.list("checkout/sessions", filter, |session: &Session| &session.id).await?;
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
        self.send(self.create("refunds", our_id, key_round).form(&form)).await
    }

    pub async fn refunds(&self, charge_id: &str) -> Result<Vec<Refund>> {
        self.list("refunds", ("payment_intent", charge_id), |refund: &Refund| &refund.id).await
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
        path: &str,
        filter: (&str, &str),
        id: fn(&T) -> &String,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for _ in 0..MAX_PAGES {
            let mut request = self.http.get(self.url(path)).query(&[filter, ("limit", "100")]);
            if let Some(last) = all.last() {
                request = request.query(&[("starting_after", id(last))]);
            }
            let page: List<T> = self.send(request).await?;
            all.extend(page.data);
            if !page.has_more {
                return Ok(all);
            }
        }
        Err(Failure::Unknown(format!("the list of {path} is too long to search")))
    }

    async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        let unknown =
            |error: reqwest::Error| Failure::Unknown(format!("{:?}", error.without_url()));
        let request = request.bearer_auth(self.secret_key.expose_secret());
        let response = request.header("Stripe-Version", VERSION).send().await.map_err(unknown)?;
        let status = response.status();
        if status.is_success() {
            return response.json().await.map_err(unknown);
        }
        let should_retry =
            response.headers().get("stripe-should-retry").map(|value| value == "true");
        let error = response.json::<Value>().await.unwrap_or_default()["error"].take();
        let message = error["message"].as_str().map_or_else(|| status.to_string(), String::from);
        Err(match (status.as_u16(), should_retry) {
            // Stripe's own message quotes part of the key.
            (401 | 403, _) => Failure::Unknown("it refuses --stripe-secret-key".to_owned()),
            (409, None | Some(true)) => Failure::KeyInUse(message),
            (_, Some(true)) | (429 | 501.., None) => Failure::Unknown(message),
            (500.., _) => Failure::KeySpoilt(message),
            _ if error["type"] == "idempotency_error" => Failure::KeySpoilt(message),
            _ => Failure::Refused(message),
        })
    }
}
