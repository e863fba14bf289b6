//! Holding the seats that a buyer names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::hold::{Got, HoldResult, Holding, Mode, counted, nothing_held};
use super::offers::after_the_list;
use super::{Cart, CartBatches, OwnCart, singles};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, Reply};
use crate::problem::{Problem, Result, Unavailable};
use crate::seats::states::{Reader, SeatState};
use crate::seats::{SeatStatus, View, nearby};
use crate::shows::Terms;

/// Each round asks for the nearest seats that the rounds before did not try.
const SUBSTITUTE_ROUNDS: usize = 20;

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldSeats {
    #[schema(min_items = 1, example = json!([12, 13]))]
    seat_ids: Vec<i64>,
    #[serde(default)]
    mode: Mode,
    /// By default, the first price of each seat's category.
    ticket_type: Option<String>,
    /// By default, the cart's. It must be in the cart's currency.
    #[expect(dead_code, reason = "`OwnCart::for_hold` has read it")]
    show_id: Option<String>,
    /// Before that show's sales start, unless the cart has been given one.
    access_code: Option<String>,
    /// From that show's waiting room, unless the cart has been given one.
    queue_pass: Option<String>,
}

/// Hold named seats
///
/// It needs no `If-Match` and no earlier read, and is safe to retry: a seat that the cart already
/// has counts as held.
#[utoipa::path(post, path = "/v1/carts/{id}/holds", tag = "Carts", security(("bearer" = ["cart"])),
    params(OptionalKey), request_body = HoldSeats,
    responses(
        (status = 200, description = "Every seat is held", body = HoldResult),
        (status = 207, description = "Some are held, or substitutes", body = HoldResult),
        (status = 403, description = "`queue_pass_required`, or `forbidden`"),
        (status = 409, description = "`seats_unavailable`, `single_seat_left`, `cart_expired`, `cart_checked_out` or `not_on_sale`"),
        (status = 422, description = "`cart_limit`, or `validation_failed` for an unknown seat")))]
pub async fn hold_seats(
    State(ctx): State<Ctx>,
    Extension(carts): Extension<Arc<CartBatches>>,
    own: OwnCart,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let (once, own) = (key.guard(own.caller.id(), &body), own.for_hold(&ctx, &body).await?);
    let halls = own.halls.clone();
    // A bad request goes on to the write, which knows what refusal comes first.
    let request = body.parse::<HoldSeats>();
    let view = match request.as_ref().map(|request| request.mode) {
        Ok(Mode::Substitute) => halls.for_choosing(&own.show_id, Instant::now()).await?,
        _ => halls.hint(&own.show_id).await?,
    };
    // Most of a crowd loses. Telling them from a read keeps them out of the winners' queue.
    if let Ok(request) = &request
        && !once.has_key()
        && looks_hopeless(request, &view)
    {
        let refused = refuse_from_reads(&carts, halls.reader(), &own, request.clone(), &view).await;
        if let Err(refusal) = refused {
            return counted(&ctx, Err(refusal));
        }
    }
    let write = async move |tx: &mut Tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let reply = hold(tx, &own, request, &view).await?;
        once.answer(tx, reply).await
    };
    counted(&ctx, after_the_list(&ctx, &halls, || ctx.db.write("hold_seats", write.clone())).await)
}

async fn hold(
    tx: &mut Tx,
    own: &OwnCart,
    request: Result<HoldSeats>,
    view: &View,
) -> Result<Reply> {
    let mut asked = Asked::new(Cart::lock_for(tx, &own.id, &own.show_id).await?, own, request)?;
    asked.holding.present(tx, asked.access_code.as_deref(), own).await?;
    asked.admit(tx.now)?;
    asked.holding.terms.fix_currency(tx).await?;

    let mut won = asked.holding.claim(own.caller.is_seller()).take(tx, &asked.wanted).await?;
    won.sort_unstable_by_key(|seat| seat.id);
    asked.holding.add_seats(&won, &tx.moment())?;

    let mut lost_ids = asked.wanted.clone();
    lost_ids.retain(|id| won.binary_search_by_key(id, |seat| seat.id).is_err());
    lost_ids.extend(asked.substitutes.keys());
    lost_ids.sort_unstable();
    let mut lost = asked.look_up(&mut Reader::Own(tx), &lost_ids).await?;
    if asked.mode == Mode::Substitute {
        asked.substitute(tx, view, &lost).await?;
    }
    let mut held = asked.named.clone();
    held.retain(|id| lost_ids.binary_search(id).is_err());
    held.extend(asked.substitutes.values());
    if held.is_empty() || (asked.mode == Mode::AllOrNothing && !lost.is_empty()) {
        // The error rolls back whatever was won.
        return Err(asked.refusal(&mut Reader::Own(tx), view, &lost).await?);
    }

    let alternatives =
        nearby::alternatives(&mut Reader::Own(tx), view, &asked.missing(&lost), &asked.named)
            .await?;
    if asked.holding.terms.no_single_seats && !own.caller.is_seller() {
        let pick = Vec::from_iter(won.iter().map(|seat| seat.id));
        singles::ensure_none_is_left(tx, &own.halls, &own.show_id, &pick).await?;
    }
    if asked.holding.has_added() || asked.access_code.is_some() || own.pass.is_some() {
        asked.holding.save(tx, own).await?;
    }
    let (quantity, short) = (held.len() as i64, !lost.is_empty());
    // A seat that an earlier request found a substitute for may be free by now.
    lost.retain(|seat| {
        seat.status(tx.now) != SeatStatus::Available || asked.wanted.binary_search(&seat.id).is_ok()
    });
    let unavailable = reasons(&lost, tx.now);
    Ok(asked.holding.cart.reply(Got { held, quantity, short, unavailable, alternatives }))
}

fn looks_hopeless(request: &HoldSeats, view: &View) -> bool {
    let mut seats = request.seat_ids.iter();
    match request.mode {
        // Only a write looks a code or a pass up.
        _ if request.access_code.is_some() || request.queue_pass.is_some() => false,
        Mode::Partial => seats.all(|&id| view.looks_taken(id)),
        Mode::AllOrNothing => seats.any(|&id| view.looks_taken(id)),
        Mode::Substitute => false,
    }
}

/// The view only suggested a refusal; the rows must confirm it. `Ok` means that they did not.
async fn refuse_from_reads(
    carts: &CartBatches,
    mut reader: Reader<'_>,
    own: &OwnCart,
    request: HoldSeats,
    view: &View,
) -> Result<()> {
    let cart = carts.load.ask(&own.show_id, own.id.clone()).await?;
    let mut asked = Asked::new(cart, own, Ok(request))?;
    asked.admit(reader.now())?;
    let mut lost = asked.look_up(&mut reader, &asked.wanted).await?;
    lost.retain(|seat| match seat.status(reader.now()) {
        SeatStatus::Available => false,
        SeatStatus::Blocked => !own.caller.is_seller(),
        // A twin of this request may have won the seat since the cart was read.
        SeatStatus::Held | SeatStatus::Sold => seat.holder.as_ref() != Some(&own.id),
    });
    let enough_to_refuse = if asked.mode == Mode::AllOrNothing { 1 } else { asked.named.len() };
    if lost.len() < enough_to_refuse {
        return Ok(());
    }
    Err(asked.refusal(&mut reader, view, &lost).await?)
}

struct Asked<'r> {
    holding: Holding<'r>,
    mode: Mode,
    access_code: Option<String>,
    /// Sorted, and each once.
    named: Vec<i64>,
    /// Those of `named` that the cart does not have yet, nor a substitute for.
    wanted: Vec<i64>,
    /// By the named seat. Those of an earlier request count, or a retry would add more.
    substitutes: BTreeMap<i64, i64>,
}

impl<'r> Asked<'r> {
    fn new(
        (cart, terms): (Cart, Terms),
        own: &'r OwnCart,
        request: Result<HoldSeats>,
    ) -> Result<Self> {
        terms.status.ensure_visible_to(&own.caller)?;
        cart.ensure_open()?;
        let HoldSeats { seat_ids, mode, ticket_type, access_code, .. } = request?;
        if seat_ids.is_empty() {
            return Err(Problem::invalid("/seat_ids", "must name at least one seat"));
        }
        let named = BTreeSet::from_iter(seat_ids);
        let here = cart.items.iter().filter(|item| item.show_id == terms.show_id);
        let have = here.clone().filter_map(|item| item.seat_id).collect();
        let mut wanted: Vec<i64> = named.difference(&have).copied().collect();
        let substitutes: BTreeMap<_, _> = here
            .filter_map(|item| item.substitute_for.zip(item.seat_id))
            .filter(|(asked, given)| {
                mode == Mode::Substitute && wanted.contains(asked) && !named.contains(given)
            })
            .collect();
        wanted.retain(|id| !substitutes.contains_key(id));
        let holding = Holding::new((cart, terms), &own.caller, ticket_type);
        Ok(Asked {
            holding,
            mode,
            access_code,
            named: named.into_iter().collect(),
            wanted,
            substitutes,
        })
    }

    fn admit(&mut self, now: Time) -> Result<()> {
        self.holding.admit(self.wanted.len() as i64, "/seat_ids", now)
    }

    /// A seat that does not exist, or has no such price, is a 422 even if it is also taken.
    async fn look_up(&self, reader: &mut Reader<'_>, seat_ids: &[i64]) -> Result<Vec<SeatState>> {
        let Holding { terms, caller, ticket_type, .. } = &self.holding;
        let seats = reader.all(&terms.show_id, seat_ids, "/seat_ids").await?;
        for seat in &seats {
            terms.price(&seat.category, ticket_type.as_deref(), caller)?;
        }
        Ok(seats)
    }

    fn missing(&self, lost: &[SeatState]) -> Vec<SeatState> {
        lost.iter().filter(|seat| !self.substitutes.contains_key(&seat.id)).cloned().collect()
    }

    async fn substitute(&mut self, tx: &mut Tx, view: &View, lost: &[SeatState]) -> Result<()> {
        let (mut missing, mut tried) = (self.missing(lost), self.named.clone());
        for _ in 0..SUBSTITUTE_ROUNDS {
            let nearest =
                nearby::alternatives(&mut Reader::Own(tx), view, &missing, &tried).await?;
            if nearest.is_empty() {
                break;
            }
            let mut won = self.holding.claim(false).take_unless_contested(tx, &nearest).await?;
            won.sort_unstable_by_key(|seat| seat.id);
            let first = self.holding.cart.items.len();
            self.holding.add_seats(&won, &tx.moment())?;
            for (seat, item) in won.iter().zip(&mut self.holding.cart.items[first..]) {
                let alike = missing.iter().position(|lost| seat.stands_in_for(lost));
                let replaced = missing.remove(alike.unwrap_or(0)).id;
                item.substitute_for = Some(replaced);
                self.substitutes.insert(replaced, seat.id);
            }
            tried.extend(nearest);
            tried.sort_unstable();
        }
        Ok(())
    }

    async fn refusal(
        &self,
        reader: &mut Reader<'_>,
        view: &View,
        lost: &[SeatState],
    ) -> Result<Problem> {
        let alternatives = nearby::alternatives(reader, view, lost, &self.named).await?;
        let refusal = nothing_held("Nothing was held; `unavailable` says why. Try `alternatives`.");
        Ok(refusal.with_seats(reasons(lost, reader.now()), alternatives))
    }
}

fn reasons(lost: &[SeatState], now: Time) -> Vec<Unavailable> {
    lost.iter().map(|seat| seat.status(now).refusing(seat.id)).collect()
}
