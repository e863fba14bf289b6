//! Moving a ticket to another seat or date.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::access::OwnOrder;
use super::order::Order;
use super::places::places_of;
use super::tasks::News;
use crate::auth::Seller;
use crate::clock::Time;
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::idempotency::RequiredKey;
use crate::http::{Json, OptionalIfMatch, Reply};
use crate::problem::{Code, Problem, Result};
use crate::seats::holds::Claim;
use crate::seats::states::Reader;
use crate::shows::{Terms, gate};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Exchange {
    ticket_id: String,
    #[schema(example = 14)]
    seat_id: i64,
    /// By default, the ticket's own.
    show_id: Option<String>,
}

/// Move a ticket to a free seat, on another date too
///
/// It keeps its code and the price that was paid.
#[utoipa::path(post, path = "/v1/orders/{id}/exchanges", tag = "Orders",
    security(("bearer" = ["seller"])), params(RequiredKey, OptionalIfMatch), request_body = Exchange,
    responses(
        (status = 200, description = "The order", body = Order),
        (status = 409, description = "`seats_unavailable`, `ticket_void`, `order_not_paid` or `not_on_sale`")))]
pub async fn exchange_ticket(
    State(ctx): State<Ctx>,
    _: Seller,
    own: OwnOrder,
    key: RequiredKey,
    if_match: OptionalIfMatch,
    body: Json,
) -> Result<Reply> {
    let (once, db) = (key.guard(own.caller.id(), &body), ctx.db.clone());
    db.write("exchange_ticket", async move |tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let order = exchange(tx, &ctx, &own, &if_match, &body).await?;
        once.answer(tx, Reply::tagged(&order)).await
    })
    .await
}

async fn exchange(
    tx: &mut Tx,
    ctx: &Context,
    own: &OwnOrder,
    if_match: &OptionalIfMatch,
    body: &Json,
) -> Result<Order> {
    // The gate comes before the order in the lock order, so the ticket's show is read unlocked.
    let unlocked = Order::load(tx, &own.id).await?;
    if_match.check(&unlocked)?;
    let Exchange { ticket_id, seat_id, show_id } = body.parse()?;
    let show_id = match show_id {
        Some(show_id) => show_id,
        None => unlocked.valid_ticket(&ticket_id, "/ticket_id")?.show_id.clone(),
    };
    gate::enter(tx, &show_id).await?;
    let mut order = Order::lock(tx, &own.id).await?;
    if_match.check(&order)?;
    let ticket = order.valid_ticket(&ticket_id, "/ticket_id")?;
    let terms = Terms::load(tx, &show_id).await;
    let terms =
        terms.and_then(|terms| terms.status.ensure_visible_to(&own.caller).map(|()| terms))?;
    if terms.currency != order.currency {
        return Err(Problem::invalid("/show_id", "must be a show in the order's currency"));
    }
    terms.ensure_goes_ahead()?;
    if (&ticket.show_id, ticket.seat_id) == (&show_id, Some(seat_id)) {
        return Ok(order);
    }
    terms.fix_currency(tx, &show_id).await?;

    let mut both = places_of([ticket]);
    both.add(&show_id, Some(seat_id), None);
    both.lock(tx).await?;
    // The new seat is won before the old one is let go.
    let claim =
        Claim { show_id: &show_id, holder: &order.id, until: Time::FOREVER, even_blocked: true };
    let Some(seat) = claim.take(tx, &[seat_id]).await?.pop() else {
        let taken = Reader::Own(tx).all(&show_id, &[seat_id], "/seat_id").await?;
        let unavailable = taken.iter().map(|seat| seat.status(tx.now).refusing(seat.id)).collect();
        let refusal =
            Code::SeatsUnavailable.because("That seat is taken. The ticket keeps its own.");
        return Err(refusal.with_seats(unavailable, Vec::new()));
    };
    places_of([ticket]).release(tx, &order.id).await?;
    tx.sql(
        "UPDATE tickets SET show_id = $3, seat_id = $4, area_id = NULL, label = $5, category = $6
         WHERE order_id = $1 AND id = $2",
    )
    .bind(&order.id)
    .bind(&ticket_id)
    .bind(&show_id)
    .bind(seat_id)
    .bind(seat.label())
    .bind(&seat.category)
    .run()
    .await?;
    order.save(tx).await?;
    order.load_parts(tx).await?;
    order.tell_buyer(tx, ctx, News::Tickets).await?;
    Ok(order)
}
