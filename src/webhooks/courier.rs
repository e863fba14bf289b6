//! One attempt over HTTP.

use std::error::Error;
use std::time::Duration;

use ipnet::IpNet;
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Client, Response, redirect};
use tokio::sync::OnceCell;
use url::Url;

use super::deliveries::Claimed;
use super::guard::Guard;
use super::outcome::Outcome;
use super::webhook::Webhook;
use crate::clock::Time;

pub const TIMEOUT: Duration = Duration::from_secs(15);
/// An answer's body is read only so that its connection can be used again.
const MAX_BODY_BYTES: usize = 64 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(1);

/// A client for each scheme, made when it is first needed.
pub struct Courier {
    named: Vec<IpNet>,
    http: OnceCell<Client>,
    https: OnceCell<Client>,
}

impl Courier {
    pub fn new(named: &[IpNet]) -> Courier {
        Courier { named: named.to_vec(), http: OnceCell::new(), https: OnceCell::new() }
    }

    pub async fn send(&self, webhook: &Webhook, delivery: &Claimed, now: Time) -> Outcome {
        let mut response = match self.post(webhook, delivery, now).await {
            Ok(response) => response,
            Err(error) => {
                return Outcome { status: None, error: Some(error), retry_after_seconds: 0 };
            }
        };
        let _ = tokio::time::timeout(BODY_TIMEOUT, drain(&mut response)).await;
        let status = response.status();
        let advice = if status.is_redirection() { "; redirects are not followed" } else { "" };
        let retry_after = response.headers().get(RETRY_AFTER);
        let seconds = retry_after.and_then(|value| value.to_str().ok()?.parse::<u32>().ok());
        Outcome {
            status: Some(status.as_u16().into()),
            error: (!status.is_success()).then(|| format!("answered {status}{advice}")),
            retry_after_seconds: seconds.unwrap_or_default().into(),
        }
    }

    async fn post(&self, to: &Webhook, delivery: &Claimed, now: Time) -> Result<Response, String> {
        let url = Url::parse(&to.url).map_err(|error| error.to_string())?;
        let is_https = url.scheme() == "https";
        let guard = Guard::new(&self.named, is_https);
        guard.check_literal(&url).map_err(|why| format!("the URL {why}"))?;
        let client = if is_https { &self.https } else { &self.http };
        let client = client.get_or_try_init(async || connect(guard, is_https)).await;
        (client.map_err(describe)?.post(url))
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", &delivery.event_id)
            .header("webhook-timestamp", now.unix_seconds())
            .header(
                "webhook-signature",
                to.secrets.sign(&delivery.event_id, now, &delivery.payload),
            )
            .body(delivery.payload.clone())
            .send()
            .await
            .map_err(describe)
    }
}

/// A redirect or a proxy would connect to addresses that the guard has not seen.
fn connect(guard: Guard, is_https: bool) -> reqwest::Result<Client> {
    let client =
        Client::builder().dns_resolver(guard).redirect(redirect::Policy::none()).no_proxy();
    let client = if is_https { client } else { client.tls_certs_only([]) };
    client.user_agent(concat!("boxoffice/", env!("CARGO_PKG_VERSION"))).timeout(TIMEOUT).build()
}

async fn drain(response: &mut Response) {
    let mut read = 0;
    while read < MAX_BODY_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        read += chunk.len();
    }
}

/// The innermost cause, which says the most.
fn describe(error: reqwest::Error) -> String {
    if error.is_timeout() {
        return format!("no answer in {} seconds", TIMEOUT.as_secs());
    }
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
    causes.last().unwrap_or(&error).to_string().replace('\0', "")
}
