//! Around every request: an id, a log line, a timing, and the headers that all answers carry.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tracing::Instrument;

use super::reply::REPLAYED;
use crate::context::Ctx;
use crate::problem::{Problem, Result};

pub const REQUEST_ID: &str = "x-request-id";

pub async fn observe<F: Future<Output = Result<Response>>>(
    ctx: &Ctx,
    request: Request,
    answer: impl FnOnce(Request) -> F,
) -> Response {
    let started = Instant::now();
    let id = request_id(&request);
    let method = request.method().clone();
    // The route's pattern, because a path or query may hold a name that staff searched for.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("unknown", MatchedPath::as_str);

    let span = tracing::error_span!("request", id = id.to_str().unwrap_or_default());
    let answer = async { Problem::for_panic(answer(request)).await.into_response() };
    let mut response = answer.instrument(span.clone()).await;
    let (status, took) = (response.status(), started.elapsed());
    let micros = took.as_micros() as u64;
    tracing::info!(parent: &span, %method, route, status = status.as_u16(), micros);

    let metrics = &ctx.db.metrics;
    // A client can invent methods, and each would be a new series.
    if route != "unknown" && status != StatusCode::METHOD_NOT_ALLOWED {
        metrics.time_request(method.as_str(), route, status.as_str(), took);
    }
    if status == StatusCode::PRECONDITION_FAILED {
        metrics.stale_edits.inc();
    }
    let headers = response.headers_mut();
    if headers.contains_key(REPLAYED) {
        metrics.replays.inc();
    }
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    if method == Method::PATCH && status == StatusCode::UNSUPPORTED_MEDIA_TYPE {
        let accepted = HeaderValue::from_static("application/merge-patch+json, application/json");
        headers.insert("accept-patch", accepted);
    }
    response
}

/// Keeps a proxy's id if it is safe to log.
fn request_id(request: &Request) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id.as_bytes().iter().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(b))
    };
    request.headers().get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| {
        HeaderValue::try_from(hex::encode(rand::random::<[u8; 8]>())).expect("hex is a valid value")
    })
}
