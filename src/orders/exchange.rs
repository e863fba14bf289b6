//! Moving a ticket to another seat or date, and changing its price.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::access::OwnOrder;
use super::places::places_of;
use super::store::LockedOrder;
use super::tasks::News;
use super::view::OrderView;
use crate::auth::Seller;
use crate::books::{NewPlace, NewPrice, Order, Ticket};
use crate::clock::Time;
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::idempotency::RequiredKey;
use crate::http::{Json, OptionalIfMatch, Reply};
use crate::problem::{Checks, Code, Problem, Result};
use crate::seats::holds::Claim;
use crate::seats::states::Reader;
use crate::shows::{Terms, gate};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Exchange {
    ticket_id: String,
    /// With `reprice`, leave it out to keep the place.
    #[schema(example = 14)]
    seat_id: Option<i64>,
    /// By default, the ticket's own.
    show_id: Option<String>,
    /// Charge the price of the new place and type, with no discount.
    #[serde(default)]
    #[schema(default = false)]
    reprice: bool,
    /// With `reprice`. By default, the ticket's own.
    ticket_type: Option<String>,
}

impl Exchange {
    fn checked(self) -> Result<Exchange> {
        let mut checks = Checks::default();
        checks.require(
            self.reprice || self.seat_id.is_some(),
            "/seat_id",
            "is required without `reprice`",
        );
        checks.require(
            self.reprice || self.ticket_type.is_none(),
            "/ticket_type",
            "needs `reprice`",
        );
        checks.finish().map(|()| self)
    }
}

/// Move a ticket to a free seat, on another date too, or change its type
///
/// It keeps its code and its fee, and without `reprice` its price. If it becomes cheaper, the difference
/// is refunded; if dearer, it is the order's `balance_due`.
#[utoipa::path(post, path = "/v1/orders/{id}/exchanges", tag = "Orders",
    security(("bearer" = ["seller"])), params(RequiredKey, OptionalIfMatch), request_body = Exchange,
    responses(
        (status = 200, description = "The order", body = OrderView),
        (status = 409, description = "`seats_unavailable`, `ticket_void`, `order_not_paid` or `not_on_sale`")))]
pub async fn exchange_ticket(
    State(ctx): State<Ctx>,
    Seller(staff): Seller,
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
        let order = exchange(tx, &ctx, &own, &staff.name, &if_match, &body).await?;
        once.answer(tx, Reply::tagged(&order.view())).await
    })
    .await
}

async fn exchange(
    tx: &mut Tx,
    ctx: &Context,
    own: &OwnOrder,
    staff_name: &str,
    if_match: &OptionalIfMatch,
    body: &Json,
) -> Result<LockedOrder> {
    // The gate comes before the order in the lock order, so the ticket's show is read unlocked.
    let unlocked = Order::load(tx, &own.id).await?;
    if_match.check(&unlocked.view())?;
    let Exchange { ticket_id, seat_id, show_id, reprice, ticket_type } =
        body.parse::<Exchange>()?.checked()?;
    let show_id = match show_id {
        Some(show_id) => show_id,
        None => unlocked.valid_ticket(&ticket_id, "/ticket_id")?.show_id.clone(),
    };
    gate::enter(tx, &[&show_id]).await?;
    let mut order = LockedOrder::lock(tx, &own.id).await?;
    if_match.check(&order.view())?;
    let ticket = order.valid_ticket(&ticket_id, "/ticket_id")?.clone();
    let terms = Terms::load(tx, &show_id).await?;
    terms.status.ensure_visible_to(&own.caller)?;
    if terms.currency != order.currency {
        return Err(Problem::invalid("/show_id", "must be a show in the order's currency"));
    }
    terms.ensure_goes_ahead()?;

    let place = match seat_id {
        _ if show_id == ticket.show_id && (seat_id.is_none() || seat_id == ticket.seat_id) => None,
        None => return Err(Problem::invalid("/seat_id", "is required on another show")),
        Some(seat_id) => {
            terms.fix_currency(tx).await?;
            Some(change_seat(tx, &order.id, &ticket, show_id, seat_id).await?)
        }
    };
    let category = place.as_ref().map_or(&ticket.category, |place| &place.category);
    let ticket_type = ticket_type.as_ref().unwrap_or(&ticket.ticket_type);
    let price =
        reprice.then(|| terms.price(category, Some(ticket_type), &own.caller)).transpose()?;
    let price = price.map(|price| NewPrice {
        ticket_type: price.ticket_type.clone(),
        amount: price.amount,
        tax_basis_points: terms.tax_basis_points,
    });

    let total = order.total();
    let refunded = order.exchange(&ticket_id, place, price, staff_name, &tx.moment())?;
    if !order.tickets.contains(&ticket) {
        order.ensure_refundable(ctx)?;
        order.save(tx, &own.caller.actor()).await?;
        let news = if order.total() == total { News::Tickets } else { News::Repriced { refunded } };
        order.tell_buyer(tx, ctx, news).await?;
    }
    Ok(order)
}

/// The new seat is won before the old place is let go.
async fn change_seat(
    tx: &mut Tx,
    order_id: &str,
    ticket: &Ticket,
    show_id: String,
    seat_id: i64,
) -> Result<NewPlace> {
    let mut both = places_of([ticket]);
    both.add(&show_id, Some(seat_id), None);
    both.lock(tx).await?;
    let claim =
        Claim { show_id: &show_id, holder: order_id, until: Time::FOREVER, even_blocked: true };
    let Some(seat) = claim.take(tx, &[seat_id]).await?.pop() else {
        let taken = Reader::Own(tx).all(&show_id, &[seat_id], "/seat_id").await?;
        let unavailable = taken.iter().map(|seat| seat.status(tx.now).refusing(seat.id)).collect();
        let refusal =
            Code::SeatsUnavailable.because("That seat is taken. The ticket keeps its own.");
        return Err(refusal.with_seats(unavailable, Vec::new()));
    };
    places_of([ticket]).release(tx, order_id).await?;
    let (label, accessible) = (seat.label(), seat.accessible);
    Ok(NewPlace { show_id, seat_id, label, category: seat.category, accessible })
}
