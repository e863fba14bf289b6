//! Calling Stripe's API.

use std::sync::Arc;
use std::time::Duration;

use reqwest::RequestBuilder;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::endpoint::Endpoint;
use super::pace::Pace;
use crate::context::settings::Settings;
use crate::provider::Failure;

const VERSION: &str = "2026-08-26.dahlia";
/// For a call, with the wait for its turn.
const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_PAGES: usize = 100;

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
    pub fn new(settings: &Settings, secret_key: SecretString) -> reqwest::Result<Stripe> {
        Ok(Stripe {
            http: reqwest::Client::builder().build()?,
            base: settings.stripe_api_url.as_str().trim_end_matches('/').to_owned(),
            secret_key,
            pace: Arc::new(Pace::new(settings.stripe_rate)),
            unhurried: false,
        })
    }

    pub fn in_no_hurry(&self) -> Stripe {
        Stripe { unhurried: true, ..self.clone() }
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.http.get(self.url(path))
    }

    pub fn post(&self, path: &str) -> RequestBuilder {
        self.http.post(self.url(path))
    }

    fn url(&self, path: &str) -> String {
        format!("{}/v1/{path}", self.base)
    }

    /// The key comes from our record of the call, so any replica's retry is the same call.
    pub fn create(&self, path: &str, our_id: &str, key_round: i64) -> RequestBuilder {
        self.post(path).header("Idempotency-Key", format!("{our_id}-{key_round}"))
    }

    pub async fn list<T: DeserializeOwned>(
        &self,
        endpoint: Endpoint,
        path: &str,
        filter: &[(&str, &str)],
        id: fn(&T) -> &String,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for _ in 0..MAX_PAGES {
            let mut request = self.get(path).query(filter).query(&[("limit", "100")]);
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

    pub async fn send<T: DeserializeOwned>(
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
