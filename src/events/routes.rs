//! The feed.

use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::event::Event;
use super::log::{self, KEPT_DAYS};
use crate::auth::Viewer;
use crate::context::Ctx;
use crate::db::Conn;
use crate::http::{List, Page, Params, Reply, Routes};
use crate::problem::{Code, Problem, Result};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_events))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct EventFilter {
    /// The `id` of the last event that you have. Without it, the list starts at the oldest.
    after: Option<String>,
    order_id: Option<String>,
    show_id: Option<String>,
}

/// Follow what happens
///
/// A reader who always passes the last `id` that it saw as `after` misses none and sees none twice.
/// Events are kept for 400 days.
#[utoipa::path(get, path = "/v1/events", tag = "Events", security(("bearer" = ["viewer"])),
    params(EventFilter, Page),
    responses(
        (status = 200, description = "Oldest first, in an order that never changes", body = List<Event>),
        (status = 410, description = "`cursor_expired`: that event is no longer kept")))]
async fn list_events(
    State(ctx): State<Ctx>,
    _: Viewer,
    Params(filter): Params<EventFilter>,
    page: Page,
) -> Result<Reply> {
    // So that callers see their own changes. A database that cannot be written can still be read.
    let _ = log::catch_up(&ctx.db).await;
    // One snapshot, or pruning could open a gap between the two queries.
    let mut conn = ctx.db.snapshot().await?;
    let after = match page.after()?.or(filter.after) {
        Some(id) => position_of(&mut conn, &id).await?,
        None => 0,
    };
    let sql = match (&filter.order_id, &filter.show_id) {
        (None, None) => None,
        (Some(_), _) => Some(
            "SELECT * FROM events WHERE order_id = $3 AND position > $1 AND ($4 IS NULL OR EXISTS (
               SELECT 1 FROM event_shows WHERE show_id = $4 AND event_shows.position = events.position))
             ORDER BY position LIMIT $2",
        ),
        (None, Some(_)) => Some(
            "SELECT events.* FROM event_shows JOIN events ON events.position = event_shows.position
             WHERE show_id = $4 AND event_shows.position > $1 ORDER BY event_shows.position LIMIT $2",
        ),
    };
    let events = match sql {
        Some(sql) => {
            let query = conn.sql(sql).bind(after).bind(page.rows_to_fetch());
            query.bind(filter.order_id).bind(filter.show_id).all().await?
        }
        None => log::read_after(&mut conn, after, page.rows_to_fetch()).await?,
    };
    Ok(Reply::ok(&page.list(events, |event: &Event| event.id.clone())))
}

/// An id is not its position, which a database restored from a backup would give out again.
async fn position_of(conn: &mut Conn, id: &str) -> Result<i64> {
    let position = conn.sql("SELECT position FROM events WHERE id = $1").bind(id).value().await?;
    position.ok_or_else(|| match id.starts_with("evt_") {
        true => Code::CursorExpired.because(format!(
            "The log does not have that event: it is over {KEPT_DAYS} days old, or the database has \
             been restored. Read the orders again, and follow the feed from its start."
        )),
        false => Problem::invalid("/after", "must be the `id` of an event"),
    })
}
