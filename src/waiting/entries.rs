//! Reading the waiting list, and leaving it.

use axum::extract::{FromRequestParts, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::{Caller, Role, Seller};
use crate::carts::{self, Cart, CartView};
use crate::clock::Time;
use crate::context::tokens::Token;
use crate::context::{Context, Ctx};
use crate::db::Conn;
use crate::http::{List, Page, Path, Reply};
use crate::problem::{Problem, Result};
use crate::shows::VisibleShow;
use crate::waitlist::{Entry, EntryStatus};

/// The id in the path, from a caller who has that entry's token or is a seller.
pub struct OwnEntry(pub String);

impl FromRequestParts<Ctx> for OwnEntry {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<OwnEntry> {
        let caller = Caller::from_request_parts(parts, ctx).await?;
        let token = caller.token_unless(Role::Seller)?;
        let id = Path::id(parts).await?;
        let is_own = token.is_none_or(|token| *token == Token::Waiting { entry_id: id.clone() });
        is_own.then_some(OwnEntry(id)).ok_or_else(|| Problem::not_found("entry"))
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = WaitingEntry)]
pub struct EntryView {
    id: String,
    /// The date that was asked on, and then the date of the offer.
    show_id: String,
    any_date: bool,
    status: EntryStatus,
    email: String,
    quantity: i64,
    accessible_quantity: i64,
    #[schema(required)]
    category: Option<String>,
    created_at: Time,
    #[schema(required)]
    offer_ends_at: Option<Time>,
    /// The page that is mailed. What follows its `#` is the entry's token.
    link: String,
    /// When one entry is read, while it waits: how many are before it, whatever they ask for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    ahead: Option<i64>,
    /// When one entry is read: the offer, with its token. Check it out to take it, or delete it to decline.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    cart: Option<CartView>,
}

impl Entry {
    pub(super) fn view(self, ctx: &Context, now: Time) -> EntryView {
        EntryView {
            status: self.status_at(now),
            link: self.link(ctx),
            any_date: self.waits_for != self.show_id,
            id: self.id,
            show_id: self.show_id,
            email: self.email,
            quantity: self.party.quantity,
            accessible_quantity: self.party.accessible_quantity,
            category: self.party.category,
            created_at: self.created_at,
            offer_ends_at: self.offer_ends_at,
            ahead: None,
            cart: None,
        }
    }

    pub(super) async fn full_view(self, conn: &mut Conn, ctx: &Context) -> Result<EntryView> {
        let (mut ahead, mut cart) = (None, None);
        if self.status == EntryStatus::Waiting {
            let count = conn.sql(
                "SELECT count(*) FROM waiting_list WHERE status = 'waiting' AND id < $2
                   AND waits_for IN ($1, (SELECT production_id FROM shows WHERE id = $1))",
            );
            ahead = count.bind(&self.show_id).bind(&self.id).value().await?;
        }
        if matches!(self.status_at(conn.now), EntryStatus::Offered | EntryStatus::Taken) {
            cart =
                Cart::offer_to(conn, &self.id).await?.map(|cart| cart.view_with_token(&ctx.tokens));
        }
        Ok(EntryView { ahead, cart, ..self.view(ctx, conn.now) })
    }
}

/// List a show's waiting list
///
/// With those who wait for any date of its production.
#[utoipa::path(get, path = "/v1/shows/{id}/waiting-list", tag = "On-sale", security(("bearer" = ["seller"])),
    params(Page),
    responses((status = 200, description = "In the order of the line", body = List<EntryView>)))]
pub async fn list_waiting_entries(
    State(ctx): State<Ctx>,
    _: Seller,
    VisibleShow(show): VisibleShow,
    page: Page,
) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    let entries: Vec<Entry> = conn
        .sql("SELECT * FROM waiting_list WHERE waits_for IN ($1, $2) AND id > $3 ORDER BY id LIMIT $4")
        .bind(&show.id)
        .bind(&show.production_id)
        .bind(page.after::<String>()?.unwrap_or_default())
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    let views = entries.into_iter().map(|entry| entry.view(&ctx, conn.now)).collect();
    Ok(Reply::ok(&page.list(views, |entry: &EntryView| entry.id.clone())))
}

/// Read an entry, with its offer
#[utoipa::path(get, path = "/v1/waiting-list/{id}", tag = "On-sale", security(("bearer" = ["entry"])),
    responses((status = 200, description = "The entry", body = EntryView)))]
pub async fn get_waiting_entry(State(ctx): State<Ctx>, OwnEntry(id): OwnEntry) -> Result<Reply> {
    let mut conn = ctx.db.snapshot().await?;
    Ok(Reply::ok(&Entry::load(&mut conn, &id).await?.full_view(&mut conn, &ctx).await?))
}

/// Leave the waiting list
///
/// The entry is erased, and seats on offer to it go to the next. An order made from it stays.
#[utoipa::path(delete, path = "/v1/waiting-list/{id}", tag = "On-sale", security(("bearer" = ["entry"])),
    responses((status = 204, description = "Gone")))]
pub async fn leave_waiting_list(
    State(ctx): State<Ctx>,
    OwnEntry(id): OwnEntry,
) -> Result<StatusCode> {
    let leave = ctx.db.write("leave_waiting_list", async move |tx| {
        Entry::load(tx, &id).await?;
        carts::remove_entry(tx, &id).await
    });
    leave.await.map(|()| StatusCode::NO_CONTENT)
}
