//! Somebody's webhook endpoint, on loopback.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use tokio::net::TcpListener;

use super::Value;
use super::gate::{Gate, Stop};
use super::stops::{self, Fate};

pub const ALLOW_LOOPBACK: &str = "--webhook-network=127.0.0.1";

pub struct Receiver {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    status: StatusCode,
    headers: HeaderMap,
    stops: VecDeque<Stop>,
    received: Vec<Received>,
}

pub struct Received {
    headers: HeaderMap,
    body: String,
}

impl Receiver {
    pub async fn start() -> Receiver {
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        let receive = async move |headers: HeaderMap, body: String| {
            let id = headers.get("webhook-id").and_then(|id| id.to_str().ok()).unwrap_or_default();
            let fate = stops::wait_for_turn(format!("Webhook {id}")).await;
            if fate == Fate::Lost {
                return StatusCode::BAD_GATEWAY.into_response();
            }
            let (answer, stop) = {
                let mut state = shared.lock().unwrap();
                state.received.push(Received { headers, body });
                ((state.status, state.headers.clone()), state.stops.pop_front())
            };
            if let Some(stop) = stop {
                stop.pass().await;
            }
            match fate {
                Fate::Answered => answer.into_response(),
                _ => StatusCode::GATEWAY_TIMEOUT.into_response(),
            }
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().fallback(receive)).into_future());
        Receiver { url, state }
    }

    pub fn answer(&self, status: u16, headers: &[(&'static str, &str)]) {
        let mut state = self.state.lock().unwrap();
        state.status = StatusCode::from_u16(status).unwrap();
        let header = |(name, value): &(&str, &str)| (name.parse().unwrap(), value.parse().unwrap());
        state.headers = headers.iter().map(header).collect();
    }

    /// The next request that no other gate holds waits at this one.
    pub fn hold(&self) -> Gate {
        let (gate, stop) = Gate::new();
        self.state.lock().unwrap().stops.push_back(stop);
        gate
    }

    pub fn count(&self) -> usize {
        self.state.lock().unwrap().received.len()
    }

    /// What has come since the last call.
    pub fn take(&self) -> Vec<Received> {
        std::mem::take(&mut self.state.lock().unwrap().received)
    }

    #[track_caller]
    pub fn only(&self) -> Received {
        let mut received = self.take();
        assert_eq!(received.len(), 1);
        received.remove(0)
    }
}

impl Received {
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub fn is_signed_with(&self, secret: &str) -> bool {
        let key = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap()).unwrap();
        let content = [self.header("webhook-id"), self.header("webhook-timestamp"), &self.body];
        let mac = Hmac::<Sha256>::new_from_slice(&key).unwrap().chain_update(content.join("."));
        let expected = format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()));
        self.header("webhook-signature").split(' ').any(|signature| signature == expected)
    }
}
