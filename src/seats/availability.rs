//! The routes that show a whole hall's state.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use tokio::time::Instant;

use super::stream::Feeds;
use super::view::Availability;
use super::{HallCache, View};
use crate::auth::Caller;
use crate::context::Ctx;
use crate::http::{IfNoneMatch, Path, Reply};
use crate::problem::Result;

/// Read the state of every seat
///
/// At most half a second old.
#[utoipa::path(get, path = "/v1/shows/{id}/availability", tag = "Seats",
    security((), ("bearer" = [])),
    responses((status = 200, description = "One character for each seat", body = Availability,
        headers(("ETag" = String, description = "For If-None-Match")))))]
pub async fn get_availability(
    Extension(halls): Extension<Arc<HallCache>>,
    caller: Caller,
    Path(id): Path<String>,
    known: IfNoneMatch,
) -> Result<Reply> {
    Ok(visible(&halls, &id, &caller).await?.reply().unless(&known))
}

/// Watch seats change
///
/// Server-sent events. `snapshot` has the body of `get_availability`; it comes first, and again when
/// the plan changes or the client falls behind. `change` has the same counts and `areas`, with
/// `seats: [{id, state}]` in place of `states`.
#[utoipa::path(get, path = "/v1/shows/{id}/availability/stream", tag = "Seats",
    security((), ("bearer" = [])),
    responses((status = 200, description = "A snapshot, then changes",
        content_type = "text/event-stream", body = String)))]
pub async fn stream_availability(
    State(ctx): State<Ctx>,
    Extension(halls): Extension<Arc<HallCache>>,
    Extension(feeds): Extension<Feeds>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Response> {
    let view = visible(&halls, &id, &caller).await?;
    let events = feeds.watch(halls, view).take_until(ctx.shutdown.clone().cancelled_owned());
    let headers = [
        (header::CONTENT_TYPE, "text/event-stream"),
        (header::CACHE_CONTROL, "no-cache, no-transform"),
        // Or nginx holds events back until its buffer is full.
        (header::HeaderName::from_static("x-accel-buffering"), "no"),
    ];
    Ok((headers, Body::from_stream(events)).into_response())
}

async fn visible(halls: &HallCache, show_id: &str, caller: &Caller) -> Result<Arc<View>> {
    let asked = Instant::now();
    let mut view = halls.recent(show_id).await?;
    if view.status == crate::shows::ShowStatus::Draft {
        // It may have just gone on sale, or been given a plan.
        view = halls.since(show_id, asked).await?;
    }
    view.status.ensure_visible_to(caller).map(|()| view)
}
