//! The stand-in's HTTP side: idempotency keys, and what can go wrong between caller and ledger.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde_json::{Value, json};

use super::SECRET_KEY;
use super::account::{Account, Params, list};
use crate::support::gate::Stop;
use crate::support::stops;

const KEY_SECONDS: i64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Open,
    Read,
    Expire,
    List,
    Refund,
    ListRefunds,
}

/// Relative to the change in the ledger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Before,
    After,
}

pub enum Fault {
    /// The connection breaks.
    Cut,
    /// A 500, which is replayed for its key.
    Error,
    /// A 424, which is replayed for its key.
    DependencyFailed,
    /// A 429 with `Stripe-Should-Retry: false`.
    TooMany,
    /// A 400 with this message.
    Refuse(&'static str),
    Hold(Stop),
}

#[derive(Clone)]
struct Answer {
    status: u16,
    body: Value,
    headers: Vec<(&'static str, &'static str)>,
}

impl Answer {
    fn with(mut self, name: &'static str, value: &'static str) -> Answer {
        self.headers.push((name, value));
        self
    }
}

#[derive(Default)]
pub struct Rate {
    pub limit: Option<usize>,
    pub refused: usize,
    recent: Vec<(Op, Instant)>,
}

impl Rate {
    fn admits(&mut self, op: Op) -> bool {
        let Some(limit) = self.limit else { return true };
        self.recent.retain(|(_, at)| at.elapsed() < Duration::from_secs(1));
        let admitted = self.recent.iter().filter(|call| call.0 == op).count() < limit;
        self.recent.extend(admitted.then(|| (op, Instant::now())));
        self.refused += usize::from(!admitted);
        admitted
    }
}

#[derive(Clone)]
struct Key {
    params: Params,
    since: i64,
    /// `None` while the first call runs.
    answer: Option<Answer>,
}

#[derive(Default)]
pub struct Inner {
    pub account: Account,
    pub faults: Vec<(Op, When, Fault)>,
    pub down: bool,
    pub forbidden: Vec<Op>,
    pub rate: Rate,
    pub calls: Vec<Op>,
    keys: HashMap<String, Key>,
}

/// All that Stripe remembers.
#[derive(Clone)]
pub struct Memory(Account, HashMap<String, Key>);

pub type Shared = Arc<Mutex<Inner>>;

fn error(status: u16, kind: &str, message: &str) -> Answer {
    let body = json!({ "error": { "type": kind, "message": message } });
    Answer { status, body, headers: Vec::new() }
}

fn too_many() -> Answer {
    error(429, "invalid_request_error", "Too many requests").with("stripe-should-retry", "false")
}

pub async fn handle(State(shared): State<Shared>, request: Parts, body: Bytes) -> Response {
    // In a task of its own: a call that has arrived goes on although its caller has died.
    let what = format!("Stripe: {} {}", request.method, request.uri.path());
    match tokio::spawn(stops::in_turn(what, answer(shared, request, body))).await.unwrap().flatten()
    {
        Some(Answer { status, body, headers }) => {
            let id = [("request-id", format!("req_{:08x}", rand::random::<u32>()))];
            let status = StatusCode::from_u16(status).unwrap();
            (status, id, AppendHeaders(headers), axum::Json(body)).into_response()
        }
        None => {
            let broken = futures_util::stream::iter([Err::<Bytes, _>("cut")]);
            Body::from_stream(broken).into_response()
        }
    }
}

async fn answer(shared: Shared, request: Parts, body: Bytes) -> Option<Answer> {
    let header = |name: &str| request.headers.get(name).map(|value| value.to_str().unwrap());
    assert_eq!(header("stripe-version"), Some("2026-08-26.dahlia"));
    if header("authorization") != Some(&format!("Bearer {SECRET_KEY}")) {
        return Some(error(401, "invalid_request_error", "Invalid API Key provided: sk_test_wr"));
    }
    let path: Vec<_> = request.uri.path().split('/').skip(1).collect();
    let (op, id) = match (request.method.as_str(), path.as_slice()) {
        ("POST", ["v1", "checkout", "sessions"]) => (Op::Open, ""),
        ("GET", ["v1", "checkout", "sessions"]) => (Op::List, ""),
        ("GET", ["v1", "checkout", "sessions", id]) => (Op::Read, *id),
        ("POST", ["v1", "checkout", "sessions", id, "expire"]) => (Op::Expire, *id),
        ("POST", ["v1", "refunds"]) => (Op::Refund, ""),
        ("GET", ["v1", "refunds"]) => (Op::ListRefunds, ""),
        _ => return Some(error(404, "invalid_request_error", "Unrecognized request URL")),
    };
    let form = request.uri.query().map_or(&body[..], str::as_bytes);
    let params: Params = form_urlencoded::parse(form).into_owned().collect();
    let key = header("idempotency-key");

    if let Some(early) = shared.lock().unwrap().admit(op, key, &params) {
        return Some(early);
    }
    if let Some(instead) = trouble(&shared, op, When::Before, key).await {
        // The rate limit comes before the keys.
        let stored = instead.clone().filter(|answer| answer.status != 429);
        shared.lock().unwrap().remember(key, stored);
        return instead;
    }
    let answer = shared.lock().unwrap().act(op, id, key, &params);
    trouble(&shared, op, When::After, key).await.unwrap_or(Some(answer))
}

/// What the caller gets instead, if a fault is waiting for this call.
async fn trouble(shared: &Shared, op: Op, when: When, key: Option<&str>) -> Option<Option<Answer>> {
    let fault = {
        let faults = &mut shared.lock().unwrap().faults;
        let index = faults.iter().position(|fault| (fault.0, fault.1) == (op, when))?;
        faults.remove(index).2
    };
    match fault {
        Fault::Cut => Some(None),
        Fault::Error => {
            let answer = Some(error(500, "api_error", "Something went wrong"));
            shared.lock().unwrap().remember(key, answer.clone());
            Some(answer)
        }
        Fault::DependencyFailed => Some(Some(error(424, "api_error", "A dependency failed"))),
        Fault::TooMany => Some(Some(too_many())),
        Fault::Refuse(message) => Some(Some(error(400, "invalid_request_error", message))),
        Fault::Hold(stop) => (!stop.pass().await).then_some(None),
    }
}

impl Inner {
    pub fn memory(&self) -> Memory {
        Memory(self.account.clone(), self.keys.clone())
    }

    pub fn go_back_to(&mut self, memory: &Memory) {
        Memory(self.account, self.keys) = memory.clone();
    }

    /// Takes the key, or answers without acting.
    fn admit(&mut self, op: Op, key: Option<&str>, params: &Params) -> Option<Answer> {
        self.calls.push(op);
        if self.down {
            return Some(error(503, "api_error", "Service unavailable"));
        } else if self.forbidden.contains(&op) {
            let message =
                "The provided key 'rk_test_stand_in' does not have the required permissions";
            return Some(error(403, "invalid_request_error", message));
        } else if !self.rate.admits(op) {
            return Some(too_many());
        }
        let now = self.account.now();
        self.keys.retain(|_, key| now < key.since + KEY_SECONDS);
        let Some(first) = self.keys.get(key?) else {
            let first = Key { params: params.clone(), since: now, answer: None };
            self.keys.insert(key?.to_owned(), first);
            return None;
        };
        Some(match &first.answer {
            None => error(409, "idempotency_error", "A request under this key is in progress"),
            Some(answer) if first.params == *params => {
                answer.clone().with("idempotent-replayed", "true")
            }
            Some(_) => error(400, "idempotency_error", "This key had other parameters"),
        })
    }

    /// Without an answer, the key is free again.
    fn remember(&mut self, key: Option<&str>, answer: Option<Answer>) {
        if let Some((name, first)) = key.and_then(|key| self.keys.remove_entry(key))
            && answer.is_some()
        {
            self.keys.insert(name, Key { answer, ..first });
        }
    }

    fn act(&mut self, op: Op, id: &str, key: Option<&str>, params: &Params) -> Answer {
        let account = &mut self.account;
        account.expire_overdue();
        let outcome = match op {
            Op::Open => account.open(params),
            Op::Read => account.session(id),
            Op::Expire => account.expire(id),
            Op::List => Ok(list(&account.sessions, "/v1/checkout/sessions", params)),
            Op::Refund => account.refund(params),
            Op::ListRefunds => Ok(list(&account.refunds, "/v1/refunds", params)),
        };
        let answer = match outcome {
            Ok(body) => Answer { status: 200, body, headers: Vec::new() },
            Err(why) => error(400, "invalid_request_error", why),
        };
        self.remember(key, Some(answer.clone()));
        answer
    }
}
