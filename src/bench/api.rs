//! The rehearsal's HTTP client.

use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, RwLock, RwLockReadGuard};
use std::time::Duration;

use axum::body::Bytes;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder, StatusCode, Url, redirect, retry};
use serde::de::DeserializeOwned;

use crate::http::server::HEADER_TIMEOUT;
use crate::problem::{Code, Problem, Result};

const MAX_TRIES: usize = 60;

#[derive(Clone)]
pub struct Api {
    http: Client,
    unpooled: Client,
    /// Of each replica that still answers.
    bases: Arc<RwLock<Vec<String>>>,
    fails_over: bool,
    forwarded_for: Option<String>,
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
        let build = |client: ClientBuilder| {
            // Each of these would copy every request, on the cores that the server needs.
            let client = client.redirect(redirect::Policy::none()).retry(retry::never());
            client.no_proxy().build().map_err(Problem::internal)
        };
        // A request could cross the server's closing of an idle connection.
        let http = build(Client::builder().pool_idle_timeout(HEADER_TIMEOUT / 2))?;
        let unpooled = build(Client::builder().pool_max_idle_per_host(0))?;
        let bases = Arc::new(RwLock::new(vec![url.trim_end_matches('/').to_owned()]));
        Ok(Api {
            http,
            unpooled,
            bases,
            admin_key: admin_key.into(),
            turned_away: Arc::default(),
            fails_over: false,
            forwarded_for: None,
        })
    }

    /// Spreads the requests as a load balancer would, and repeats those that a dead replica had.
    pub fn with_replica(&self, url: &str) -> Api {
        let bases = Arc::new(RwLock::new(
            [self.bases().clone(), vec![url.trim_end_matches('/').to_owned()]].concat(),
        ));
        Api { bases, fails_over: true, ..self.clone() }
    }

    fn bases(&self) -> RwLockReadGuard<'_, Vec<String>> {
        self.bases.read().expect("nothing panics under this lock")
    }

    fn give_up_on(&self, url: &Url) {
        let mut bases = self.bases.write().expect("nothing panics under this lock");
        if bases.len() > 1 {
            bases.retain(|base| !url.as_str().starts_with(&format!("{base}/")));
        }
    }

    /// Every request on a new connection. A pool opens a spare whenever it has none idle, and under
    /// overload those would use up the ports.
    pub fn as_newcomer(&self) -> Api {
        Api { http: self.unpooled.clone(), ..self.clone() }
    }

    /// As if through a proxy, from the range that is set aside for benchmarks.
    pub fn at_address(&self, number: u32) -> Api {
        let address = Ipv4Addr::from_bits(Ipv4Addr::new(198, 18, 0, 0).to_bits() + number);
        Api { forwarded_for: Some(address.to_string()), ..self.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let bases = self.bases();
        let url = format!("{}/v1/{path}", bases[rand::random_range(0..bases.len())]);
        let request = self.http.request(method, url);
        self.forwarded_for.iter().fold(request, |request, it| request.header("X-Forwarded-For", it))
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

    /// `None` is a 503, or a replica that has died.
    pub async fn send_once(&self, request: RequestBuilder) -> Result<Option<Answer>> {
        let answer = async {
            let response = request.send().await?;
            Ok::<_, reqwest::Error>(Answer {
                status: response.status(),
                body: response.bytes().await?,
            })
        };
        let answer = match answer.await {
            Err(error) if self.fails_over => {
                error
                    .url()
                    .into_iter()
                    .filter(|_| error.is_connect())
                    .for_each(|url| self.give_up_on(url));
                return Ok(None);
            }
            answer => answer.map_err(unreachable)?,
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

    pub fn unless_conflict<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        (self.status != StatusCode::CONFLICT).then(|| self.json()).transpose()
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
