//! Listing, reading and editing single seats.

use axum::Extension;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::seat::{Seat, SeatRow, SeatStatus};
use super::stream::Feeds;
use super::{availability, blocks, plan};
use crate::auth::{Admin, Caller, Seller};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::{ETag, IfMatch, IfNoneMatch, Json, List, Page, Params, Path, Reply, Routes};
use crate::plans::import::{Position, SeatEntry, check_seat};
use crate::problem::Checks;
use crate::problem::{Code, Result};
use crate::shows::{Show, VisibleShow};
use crate::text;

pub fn routes() -> Routes {
    let stream = Routes::new().routes(routes!(availability::stream_availability));
    plan::routes()
        .routes(routes!(list_seats))
        .routes(routes!(get_seat, edit_seat))
        .routes(routes!(blocks::block_seats))
        .routes(routes!(availability::get_availability))
        .merge(stream.layer(Extension(Feeds::default())))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SeatFilter {
    status: Option<SeatStatus>,
    section: Option<String>,
    row: Option<String>,
    /// In any letter case.
    category: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ListedSeat<'a> {
    id: i64,
    section: &'a str,
    row: &'a str,
    number: &'a str,
    label: &'a str,
    category: &'a str,
    x: f64,
    y: f64,
    accessible: bool,
    blocked: bool,
    status: SeatStatus,
    /// Only for staff.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    etag: Option<ETag>,
}

/// List seats, with their exact status
#[utoipa::path(get, path = "/v1/shows/{id}/seats", tag = "Seats", security((), ("bearer" = [])),
    params(SeatFilter, Page),
    responses((status = 200, description = "By id", body = List<ListedSeat>)))]
async fn list_seats(
    State(ctx): State<Ctx>,
    caller: Caller,
    VisibleShow(show): VisibleShow,
    Params(filter): Params<SeatFilter>,
    page: Page,
) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    let now = conn.now;
    let mut spellings = Vec::new();
    if let Some(wanted) = &filter.category {
        spellings = plan::categories(&mut conn, &show.id).await?;
        spellings.retain(|category| text::same(category, wanted));
    }
    let rows: Vec<SeatRow> = conn
        .sql(
            "SELECT * FROM seats
             WHERE show_id = $1 AND id > $2
               AND section = COALESCE($3, section) AND row_name = COALESCE($4, row_name)
               AND ($5 OR category = ANY($6))
               AND ($7 IS NULL OR $7 = CASE WHEN held_until = $8 THEN 'sold' WHEN held_until > $9 THEN 'held'
                                            WHEN blocked THEN 'blocked' ELSE 'available' END)
             ORDER BY id LIMIT $10",
        )
        .bind(&show.id)
        .bind(page.after::<i64>()?.unwrap_or(0))
        .bind(filter.section)
        .bind(filter.row)
        .bind(filter.category.is_none())
        .bind_list(&spellings)
        .bind(filter.status)
        .bind(Time::FOREVER)
        .bind(now)
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    let seats: Vec<Seat> = rows.into_iter().map(Seat::from).collect();
    let listed = seats.iter().map(|seat| ListedSeat {
        id: seat.id,
        section: &seat.section,
        row: &seat.row,
        number: &seat.number,
        label: &seat.label,
        category: &seat.category,
        x: seat.x,
        y: seat.y,
        accessible: seat.accessible,
        blocked: seat.blocked,
        status: seat.status(now),
        note: caller.is_seller().then_some(&seat.note),
        etag: caller.is_seller().then_some(seat.etag),
    });
    Ok(Reply::ok(&page.list(listed.collect(), |seat| seat.id)))
}

/// Read a seat, with its note
#[utoipa::path(get, path = "/v1/shows/{id}/seats/{seat_id}", tag = "Seats",
    security(("bearer" = ["seller"])),
    responses((status = 200, description = "The seat", body = Seat)))]
async fn get_seat(
    State(ctx): State<Ctx>,
    _: Seller,
    _: VisibleShow,
    Path((show_id, seat_id)): Path<(String, i64)>,
    known: IfNoneMatch,
) -> Result<Reply> {
    let seat = Seat::load(&mut ctx.db.read().await?, &show_id, seat_id).await?;
    Ok(Reply::tagged(&seat).unless(&known))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatPatch {
    #[serde(default)]
    #[schema(max_length = 100)]
    section: String,
    #[serde(default)]
    #[schema(max_length = 50)]
    row: String,
    #[schema(min_length = 1, max_length = 100)]
    number: String,
    #[schema(min_length = 1, max_length = 100)]
    category: String,
    x: f64,
    y: f64,
    #[serde(default)]
    accessible: bool,
    #[serde(default)]
    blocked: bool,
    #[serde(default)]
    #[schema(max_length = 1000, example = "Pillar on the left")]
    note: String,
}

/// Edit a seat
#[utoipa::path(patch, path = "/v1/shows/{id}/seats/{seat_id}", tag = "Seats",
    security(("bearer" = ["admin"])), request_body = SeatPatch,
    responses(
        (status = 200, description = "The seat", body = Seat),
        (status = 409, description = "`seats_in_use`: a held or sold seat cannot be blocked or renamed")))]
async fn edit_seat(
    State(ctx): State<Ctx>,
    _: Admin,
    _: VisibleShow,
    Path((show_id, seat_id)): Path<(String, i64)>,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("edit_seat", async move |tx| {
            let show = Show::lock(tx, &show_id).await?;
            let seat = Seat::load(tx, &show_id, seat_id).await?;
            if_match.check(&seat)?;
            let edited =
                body.patch::<SeatPatch>(&seat, &["id", "label", "status", "etag"])?.checked()?;
            show.ensure_priced(edited.category.as_deref(), "/category")?;
            save(tx, &show_id, seat, edited).await?;
            Ok(Reply::tagged(&Seat::load(tx, &show_id, seat_id).await?))
        })
        .await
}

impl SeatPatch {
    fn checked(self) -> Result<SeatEntry> {
        let trim = |text: String| text.trim().to_owned();
        let mut checks = Checks::default();
        checks.require(!self.category.trim().is_empty(), "/category", "must not be blank");
        let entry = SeatEntry {
            section: trim(self.section),
            row: trim(self.row),
            number: trim(self.number),
            category: Some(trim(self.category)),
            position: Some(Position { x: self.x, y: self.y }),
            accessible: Some(self.accessible),
            blocked: Some(self.blocked),
            note: Some(trim(self.note)),
        };
        check_seat(&entry, |member, detail| checks.fail(format_args!("/{member}"), detail));
        checks.finish().map(|()| entry)
    }
}

/// The caller has locked the show, as every editor of its seats does. A hold has not.
async fn save(tx: &mut Tx, show_id: &str, seat: Seat, edited: SeatEntry) -> Result<()> {
    let (id, status, now) = (seat.id, seat.status(tx.now), tx.now);
    let before = seat.into_entry();
    let renames = edited.name() != before.name();
    if renames {
        let key = edited.name().key();
        let others = Seat::load_all(tx, show_id).await?.into_iter().filter(|other| other.id != id);
        let twin = others.map(|other| other.name()).find(|name| name.key() == key);
        let mut checks = Checks::default();
        checks.require(twin.is_none(), "/number", "another seat has this section, row and number");
        checks.finish()?;
    }
    // A ticket has the seat's name printed on it.
    let must_be_free = renames || edited.blocked > before.blocked;
    if must_be_free && matches!(status, SeatStatus::Held | SeatStatus::Sold) {
        let refusal = Code::SeatsInUse
            .because("This seat is held or sold. Free it before blocking or renaming it.");
        return Err(refusal.with_seats(vec![status.refusing(id)], Vec::new()));
    }
    // The hold columns are not written, so an edit and a hold never undo each other.
    let update = tx.sql(
        "UPDATE seats SET version = version + 1, section = $3, row_name = $4, number = $5,
           category = $6, x = $7, y = $8, accessible = $9, blocked = $10, note = $11
         WHERE show_id = $1 AND id = $2 AND (NOT $12 OR held_until <= $13)",
    );
    let position = edited.position.unwrap_or_default();
    (update.bind(show_id).bind(id).bind(&edited.section).bind(&edited.row).bind(&edited.number))
        .bind(edited.category.as_deref().unwrap_or(plan::DEFAULT_CATEGORY))
        .bind(position.x)
        .bind(position.y)
        .bind(edited.accessible.unwrap_or_default())
        .bind(edited.blocked.unwrap_or_default())
        .bind(edited.note.as_deref().unwrap_or_default())
        .bind(must_be_free)
        .bind(now)
        .swap()
        .await?;
    let moved =
        SeatEntry { blocked: before.blocked, note: before.note.clone(), ..edited } != before;
    plan::touch(tx, show_id, moved).await
}
