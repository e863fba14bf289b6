//! What Stripe's refusals mean for the next attempt.

use reqwest::Response;
use serde_json::Value;

use super::endpoint::Endpoint;
use crate::provider::Failure;

impl Failure {
    pub(super) fn of_connection(error: reqwest::Error) -> Failure {
        let error = error.without_url();
        let causes =
            std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
        Failure::Unknown(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }

    /// Reads a refusal, and logs it.
    pub(super) async fn of_answer(endpoint: Endpoint, response: Response) -> Failure {
        let (status, headers) = (response.status(), response.headers().clone());
        let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
        let error = response.json::<Value>().await.unwrap_or_default()["error"].take();
        let mut reason = error["message"].as_str().map_or(status.to_string(), without_secrets);
        reason.extend(error["code"].as_str().map(|code| format!(" ({code})")));
        let (status, request_id) = (status.as_u16(), header("request-id"));
        reason = match status {
            401 => format!("it refuses --stripe-secret-key: {reason}"),
            403 => format!("--stripe-secret-key needs {}: {reason}", endpoint.permission()),
            _ => reason,
        };
        tracing::warn!(?endpoint, status, request_id, reason, "Stripe refused a call");

        let should_retry = header("stripe-should-retry").map(|value| value == "true");
        let is_replay = header("idempotent-replayed") == Some("true");
        match (status, should_retry) {
            (424 | 429, _) if is_replay => Failure::KeySpoilt(reason),
            (401 | 403, _) => Failure::Unauthorized(reason),
            (429, _) => Failure::Unknown(reason),
            (409, None | Some(true)) => Failure::KeyInUse(reason),
            (_, Some(true)) | (501.., None) => Failure::Unknown(reason),
            (424 | 500.., _) => Failure::KeySpoilt(reason),
            _ if error["type"] == "idempotency_error" => Failure::KeySpoilt(reason),
            _ => Failure::Refused(reason),
        }
    }
}

/// Stripe's messages quote part of a key, or a buyer's address.
fn without_secrets(message: &str) -> String {
    let is_secret = |word: &str| {
        ["_live_", "_test_", "***", "@"].iter().any(|mark| word.contains(mark))
            || word.trim_start_matches(['\'', '"']).starts_with("sk_")
    };
    let words = message.split(' ').map(|word| if is_secret(word) { "…" } else { word });
    words.collect::<Vec<_>>().join(" ")
}
