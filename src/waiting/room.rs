//! What a crowd asks of the waiting room. Only entering reaches the database for each of them.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{FromRequestParts, State};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::{Caller, Shopper};
use crate::carts::Client;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::RecentByKey;
use crate::http::{Path, Reply};
use crate::problem::{Problem, Result};
use crate::programme::Listing;
use crate::queue::{Pass, Queue, Room, Rooms};

/// By the show.
pub type Answers = RecentByKey<Reply>;

#[derive(Serialize, ToSchema)]
pub struct QueueEntry {
    /// From 1, in the order of arrival.
    number: i64,
    /// Keep it: no other answer has it.
    pass: String,
    /// Keep this too, to check the draw by.
    seed_hash: String,
}

/// Enter a show's waiting room
///
/// All who enter before `sales_start` are drawn in a random order, and later ones go behind them.
#[utoipa::path(post, path = "/v1/shows/{id}/queue/entries", tag = "On-sale", security((), ("bearer" = [])),
    responses(
        (status = 201, description = "The entry", body = QueueEntry),
        (status = 403, description = "`forbidden`: a viewer's key only reads"),
        (status = 409, description = "`not_on_sale`, or `wrong_state` for a show with no room")))]
pub async fn enter_queue(
    State(ctx): State<Ctx>,
    Extension(rooms): Extension<Arc<Rooms>>,
    _: Shopper,
    client: Option<Extension<Client>>,
    Path(id): Path<String>,
) -> Result<Reply> {
    let pseudonym = client.map(|Extension(client)| client.pseudonym);
    let (number, seed_hash) = rooms.enter(&id, pseudonym).await?;
    Ok(Reply::ok(&QueueEntry { number, pass: ctx.tokens.for_pass(&id, number), seed_hash })
        .created())
}

/// `closed`: sales are closed, over or cancelled. `off`: the show no longer asks for a pass.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum QueueState {
    Countdown,
    Open,
    Paused,
    SoldOut,
    Closed,
    Off,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Queue)]
pub struct QueueView<'r> {
    state: QueueState,
    /// The show's `sales_start`.
    #[schema(required)]
    opens_at: Option<Time>,
    entries: i64,
    /// Every position up to this has been let in.
    admitted_through: i64,
    /// Every position up to this has had its turn.
    turns_over_through: i64,
    per_minute: i64,
    turn_seconds: i64,
    /// Of those with a public price.
    places_left: i64,
    /// In carts and unpaid orders. These may come back.
    places_held: i64,
    /// The SHA-256 of `seed`.
    seed_hash: String,
    /// After the draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<&'r str>,
    /// After the draw: how many entries were in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    drawn: Option<i64>,
}

fn queue_of(room: &Room) -> Result<&Queue> {
    room.queue.as_ref().ok_or_else(|| Problem::not_found("waiting room"))
}

/// See how far a waiting room has got
///
/// The same for everybody, and at most two seconds old.
#[utoipa::path(get, path = "/v1/shows/{id}/queue", tag = "On-sale", security(()),
    responses((status = 200, description = "The room", body = QueueView,
        headers(("Cache-Control" = String, description = "`public, max-age=1`")))))]
pub async fn get_queue(
    State(ctx): State<Ctx>,
    Extension(rooms): Extension<Arc<Rooms>>,
    Extension(answers): Extension<Answers>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse> {
    let answer = answers.or_read(&id, ctx.db.clock.now(), || describe(&ctx, &rooms, &id)).await?;
    Ok(([(header::CACHE_CONTROL, "public, max-age=1")], answer))
}

async fn describe(ctx: &Ctx, rooms: &Rooms, show_id: &str) -> Result<Reply> {
    let room = rooms.recent(show_id).await?;
    let (queue, terms, now) = (queue_of(&room)?, &room.terms, ctx.db.clock.now());
    let places = Listing::count(&mut ctx.db.read().await?, show_id).await?;
    let state = match terms.queue_per_minute {
        None => QueueState::Off,
        _ if terms.ensure_still_to_be_had(now).is_err() => QueueState::Closed,
        _ if places.available + places.held == 0 => QueueState::SoldOut,
        _ if queue.drawn.is_none() || !terms.is_open_to_all(now) => QueueState::Countdown,
        Some(0) => QueueState::Paused,
        Some(_) => QueueState::Open,
    };
    Ok(Reply::ok(&QueueView {
        state,
        opens_at: terms.sales_start,
        entries: queue.entries,
        admitted_through: queue.admitted_through,
        turns_over_through: room.turns_over_through(now),
        per_minute: terms.queue_per_minute.unwrap_or(0),
        turn_seconds: terms.queue_turn_seconds,
        places_left: places.available,
        places_held: places.held,
        seed_hash: queue.seed_hash(),
        seed: queue.seed_once_drawn(),
        drawn: queue.drawn,
    }))
}

/// The bearer's, for the show in the path.
pub struct OwnPass(Pass);

impl FromRequestParts<Ctx> for OwnPass {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<OwnPass> {
        let token = match Caller::unless_doubtful(parts, ctx).await {
            None | Some(Caller::Anyone) => return Err(Caller::unknown()),
            Some(Caller::Buyer(token)) => Some(token),
            Some(Caller::Staff(_)) => None,
        };
        Pass::of(token)?.for_show(&Path::id(parts).await?).map(OwnPass)
    }
}

#[derive(Serialize, ToSchema)]
pub struct QueuePlace {
    /// From 1. Null until the draw, and then it never changes.
    #[schema(required)]
    position: Option<i64>,
    /// While it is this entry's turn: the last moment at which its pass opens a cart.
    #[schema(required)]
    turn_ends_at: Option<Time>,
}

/// Find an entry's place in the line
#[utoipa::path(get, path = "/v1/shows/{id}/queue/place", tag = "On-sale", security(("bearer" = ["pass"])),
    responses(
        (status = 200, description = "The place", body = QueuePlace),
        (status = 403, description = "`queue_pass_required`: the credential is not a pass for this show")))]
pub async fn get_queue_place(
    State(ctx): State<Ctx>,
    Extension(rooms): Extension<Arc<Rooms>>,
    OwnPass(pass): OwnPass,
) -> Result<Reply> {
    let room = rooms.recent(&pass.show_id).await?;
    let position = rooms.position(&room, pass.number).await?;
    let turn_ends_at =
        position.and_then(|position| room.turn_ends_at(position, ctx.db.clock.now()));
    Ok(Reply::ok(&QueuePlace { position, turn_ends_at }))
}
