//! What a door key may know of a show's tickets: never a code, never an email address.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::{IntoParams, ToSchema};

use crate::auth::Door;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::{IfNoneMatch, List, Page, Params, Reply};
use crate::problem::Checks;
use crate::problem::{Problem, Result};
use crate::shows::{ShowStatus, VisibleShow};
use crate::text::names;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GuestFilter {
    /// Parts of a name or an order's reference, in any order. Case and accents do not matter.
    #[param(max_length = 200)]
    q: Option<String>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Guest {
    /// Scan this to admit the guest.
    ticket_id: String,
    /// The buyer's.
    #[schema(required)]
    name: Option<String>,
    reference: String,
    label: String,
    ticket_type: String,
    /// False once it is refunded or the show is cancelled.
    valid: bool,
    /// What is still to pay on the whole order. The ticket admits all the same.
    balance_due: i64,
    currency: String,
    inside: bool,
    #[schema(required)]
    first_scanned_at: Option<Time>,
}

/// Find a guest by name or reference
#[utoipa::path(get, path = "/v1/shows/{id}/guests", tag = "Door", security(("bearer" = ["door"])),
    params(GuestFilter, Page),
    responses((status = 200, description = "An item for each ticket", body = List<Guest>)))]
pub async fn find_guests(
    State(ctx): State<Ctx>,
    _: Door,
    VisibleShow(show): VisibleShow,
    Params(filter): Params<GuestFilter>,
    page: Page,
) -> Result<Reply> {
    let (needle, mut checks) = (filter.q.unwrap_or_default(), Checks::default());
    checks.text("/q", &needle, 200);
    checks.finish()?;
    let after: String = page.after()?.unwrap_or_default();
    // Never in `search_text`, or a door key could spell out an address letter by letter.
    let guests: Vec<Guest> = (ctx.db.read().await?)
        .sql(
            "SELECT tickets.id AS ticket_id, buyer_name AS name, reference, label, ticket_type,
               tickets.status = 'valid' AND $2 AS valid, COALESCE(inside, FALSE) AS inside, first_scanned_at,
               CASE WHEN balance > 0 THEN balance ELSE 0 END AS balance_due, currency
             FROM tickets JOIN orders ON orders.id = order_id
             LEFT JOIN admissions ON admissions.show_id = tickets.show_id AND ticket_id = tickets.id
             WHERE tickets.show_id = $1 AND paid_at IS NOT NULL AND tickets.id > $3
               AND NOT EXISTS (SELECT 1 FROM unnest($5) AS value
                 WHERE COALESCE(name_key, '') || ' ' || reference NOT LIKE value ESCAPE '!')
             ORDER BY tickets.id LIMIT $4",
        )
        .bind(&show.id)
        .bind(show.status != ShowStatus::Cancelled)
        .bind(after)
        .bind(page.rows_to_fetch())
        .bind_list(&names::word_patterns(&needle))
        .all()
        .await?;
    Ok(Reply::ok(&page.list(guests, |guest| guest.ticket_id.clone())))
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct ListedTicket {
    ticket_id: String,
    /// The first 16 bytes of the code's SHA-256, in hex. It recognises a code and cannot make one.
    #[sqlx(rename = "code", try_from = "String")]
    #[schema(value_type = String)]
    code_hash: ShortHash,
    /// The buyer's.
    #[schema(required)]
    name: Option<String>,
    reference: String,
    label: String,
    ticket_type: String,
    /// False once it is refunded or the show is cancelled.
    valid: bool,
    /// What is still to pay on the whole order. The ticket admits all the same.
    balance_due: i64,
    currency: String,
}

/// Codes are too random to be found by trying, so they need no salt.
#[derive(Serialize)]
struct ShortHash(String);

impl From<String> for ShortHash {
    fn from(text: String) -> ShortHash {
        ShortHash(hex::encode(&Sha256::digest(text)[..16]))
    }
}

/// Get the list that lets a door decide without a network
///
/// Scans do not change it. Each page has an `ETag`, so reading it again moves only what changed.
#[utoipa::path(get, path = "/v1/shows/{id}/door-list", tag = "Door", security(("bearer" = ["door"])),
    params(Page),
    responses((status = 200, description = "The tickets that were paid for", body = List<ListedTicket>,
        headers(("ETag" = String, description = "This page's tag")))))]
pub async fn get_door_list(
    State(ctx): State<Ctx>,
    _: Door,
    VisibleShow(show): VisibleShow,
    page: Page,
    known: IfNoneMatch,
) -> Result<Reply> {
    let after: String = page.after()?.unwrap_or_default();
    let tickets: Vec<ListedTicket> = (ctx.db.read().await?)
        .sql(
            "SELECT tickets.id AS ticket_id, code, buyer_name AS name, reference, label, ticket_type,
               tickets.status = 'valid' AND $2 AS valid,
               CASE WHEN balance > 0 THEN balance ELSE 0 END AS balance_due, currency
             FROM tickets JOIN orders ON orders.id = order_id
             WHERE tickets.show_id = $1 AND paid_at IS NOT NULL AND tickets.id > $3
             ORDER BY tickets.id LIMIT $4",
        )
        .bind(&show.id)
        .bind(show.status != ShowStatus::Cancelled)
        .bind(after)
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    let list = page.list(tickets, |ticket| ticket.ticket_id.clone());
    let body = serde_json::to_string(&list).map_err(Problem::internal)?;
    let ShortHash(tag) = body.clone().into();
    Ok(Reply::of_json(body.into()).with_etag(format!("\"{tag}\"")).unless(&known))
}
