//! The rehearsal's HTTP client.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;

use crate::problem::{Code, Problem, Result};

const MAX_TRIES: usize = 60;

#[derive(Clone)]
pub struct Api {
    http: Client,
    unpooled: Client,
    base: Arc<str>,
    admin_key: Arc<str>,
    /// How many answers were 503.
    turned_away: Arc<AtomicU64>,
}

pub struct Answer {
    pub status: StatusCode,
    body: Bytes,
}

impl Api {
    pub fn new(url: &str, admin_key: &str) -> Result<Api> {
        let build = |client: ClientBuilder| client.no_proxy().build().map_err(Problem::internal);
        let http = build(Client::builder())?;
        let unpooled = build(Client::builder().pool_max_idle_per_host(0))?;
        let (base, admin_key) = (url.trim_end_matches('/').into(), admin_key.into());
        Ok(Api { http, unpooled, base, admin_key, turned_away: Arc::default() })
    }

    /// Every request on a new connection. A pool opens a spare whenever it has none idle, and under
    /// overload those would use up the ports.
    pub fn as_newcomer(&self) -> Api {
        Api { http: self.unpooled.clone(), ..self.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}/v1/{path}", self.base))
    }

    pub fn as_admin(&self, method: Method, path: &str) -> RequestBuilder {
        self.request(method, path).bearer_auth(&self.admin_key)
    }

    /// Comes back after a 503, as the API asks of clients. Only 2xx and 409 are answers.
    pub async fn send(&self, request: impl Fn() -> RequestBuilder) -> Result<Answer> {
        for _ in 0..MAX_TRIES {
            if let Some(answer) = self.send_once(request()).await? {
                return Ok(answer);
            }
            tokio::time::sleep(Duration::from_millis(rand::random_range(1000..1500))).await;
        }
        Err(failed("the server stayed unavailable"))
    }

    /// `None` is a 503.
    pub async fn send_once(&self, request: RequestBuilder) -> Result<Option<Answer>> {
        let response = request.send().await.map_err(unreachable)?;
        let answer = Answer {
            status: response.status(),
            body: response.bytes().await.map_err(unreachable)?,
        };
        match answer.status.as_u16() {
            200..300 | 409 => Ok(Some(answer)),
            429 => Err(failed("the server limits this address; start it with --rate-limit 0")),
            503 => {
                self.turned_away.fetch_add(1, Ordering::Relaxed);
                Ok(None)
            }
            _ => Err(answer.unexpected()),
        }
    }

    /// How many answers were 503 since this was last asked.
    pub fn take_turned_away(&self) -> u64 {
        self.turned_away.swap(0, Ordering::Relaxed)
    }
}

impl Answer {
    /// The body of a success.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        let parsed = serde_json::from_slice(&self.body).ok().filter(|_| self.status.is_success());
        parsed.ok_or_else(|| self.unexpected())
    }

    pub fn unexpected(&self) -> Problem {
        let body = String::from_utf8_lossy(&self.body[..self.body.len().min(500)]);
        failed(format!("the server answered {}: {body}", self.status))
    }
}

pub fn unreachable(error: reqwest::Error) -> Problem {
    failed(format!("no answer from the server: {}", error.without_url()))
}

pub fn failed(cause: impl Into<String>) -> Problem {
    Code::WrongState.because(cause)
}
