//! Holding the best seats side by side.

use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;
use tokio::time::Instant;
use utoipa::ToSchema;

use super::admission::MAX_PLACES;
use super::hold::{Got, HoldResult, Holding, counted, nothing_held};
use super::hold_batch::{Held, Hold, Kind, Locked};
use super::{Cart, OwnCart};
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, Reply};
use crate::problem::{Checks, Code, Problem, Result};
use crate::seats::View;
use crate::seats::best::Wish;
use crate::seats::holds::{Claim, Won};
use crate::shows::Terms;
use crate::text;

/// Every failed try means that somebody else got seats, so a crowd always makes progress.
const MAX_TRIES: usize = 200;
pub const MAX_SIDE_BY_SIDE: i64 = 100;

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldBest {
    #[schema(minimum = 1, maximum = 100, example = 2)]
    quantity: i64,
    category: Option<String>,
    /// How many of `quantity` must be wheelchair places.
    #[serde(default)]
    #[schema(minimum = 0, default = 0)]
    accessible_quantity: i64,
    ticket_type: Option<String>,
    /// By default, the cart's. It must be in the cart's currency.
    #[expect(dead_code, reason = "`OwnCart::for_hold` has read it")]
    show_id: Option<String>,
    /// Before that show's sales start, unless the cart has been given one.
    access_code: Option<String>,
    /// From that show's waiting room, unless the cart has been given one.
    #[expect(dead_code, reason = "`OwnCart::for_hold` has read it")]
    queue_pass: Option<String>,
}

impl HoldBest {
    fn read(body: &Json) -> Result<HoldBest> {
        let request: HoldBest = body.parse()?;
        let mut checks = Checks::default();
        checks.number("/quantity", request.quantity, 1..=MAX_PLACES);
        checks.number(
            "/accessible_quantity",
            request.accessible_quantity,
            0..=request.quantity.max(0),
        );
        checks.finish().map(|()| request)
    }

    async fn admit<'r>(
        &self,
        tx: &mut Tx,
        cart: (Cart, Terms),
        own: &'r OwnCart,
    ) -> Result<Holding<'r>> {
        let mut holding = Holding::new(cart, &own.caller, self.ticket_type.clone());
        let prices = holding.terms.price_list(own.caller.is_seller());
        prices.ensure_offers(self.category.as_deref(), self.ticket_type.as_deref())?;
        holding.present(tx, self.access_code.as_deref(), own).await?;
        holding.admit(self.quantity, "/quantity", tx.now)?;
        if self.quantity > MAX_SIDE_BY_SIDE {
            return Err(Problem::invalid(
                "/quantity",
                "must be at most 100 for seats side by side",
            ));
        }
        Ok(holding)
    }

    /// The view that chose the seats may be older than an edit of them.
    fn ensure_met_by(&self, won: &[Won]) -> Result<()> {
        let suits =
            |seat: &&Won| self.category.as_ref().is_none_or(|it| text::same(it, &seat.category));
        let (all, accessible) =
            (won.iter().filter(suits), won.iter().filter(|seat| seat.accessible));
        if (all.count() as i64, accessible.count() as i64)
            != (self.quantity, self.accessible_quantity)
        {
            return Err(nothing_held(
                "No row has that many free seats side by side. Ask for fewer.",
            ));
        }
        Ok(())
    }
}

/// Hold the best seats side by side
///
/// In one row with no aisle between them, near the front and the centre, and leaving no single seat
/// stranded where that can be avoided.
#[utoipa::path(post, path = "/v1/carts/{id}/holds/best-available", tag = "Carts",
    security(("bearer" = ["cart"])), params(OptionalKey), request_body = HoldBest,
    responses(
        (status = 200, description = "The seats are held", body = HoldResult),
        (status = 403, description = "`queue_pass_required`, or `forbidden`"),
        (status = 409, description = "`seats_unavailable`, `cart_expired`, `cart_checked_out` or `not_on_sale`"),
        (status = 422, description = "`cart_limit` or `validation_failed`")))]
pub async fn hold_best_available(
    State(ctx): State<Ctx>,
    own: OwnCart,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let (once, own) = (key.guard(own.caller.id(), &body), own.for_hold(&ctx, &body).await?);
    let (halls, since) = (&own.halls, Instant::now());
    let mut conn = ctx.db.read().await?;
    let terms = Terms::load(&mut conn, &own.show_id).await?;
    // A bad request goes on to the write, which knows what refusal comes first.
    let asked = HoldBest::read(&body);
    let request = asked.as_ref().ok().filter(|request| request.quantity <= MAX_SIDE_BY_SIDE);
    let allows = |category: &str| {
        request.as_ref().is_some_and(|request| {
            request.category.as_ref().is_none_or(|wanted| text::same(wanted, category))
                && terms.price(category, request.ticket_type.as_deref(), &own.caller).is_ok()
        })
    };
    let wish = request.as_ref().map(|request| Wish {
        quantity: request.quantity as usize,
        accessible: request.accessible_quantity as usize,
        allows: &allows,
    });
    let hold = |seat_ids| {
        let request = Block { request: asked.clone(), seat_ids };
        Hold { own: own.clone(), once: once.clone(), request }.together(&ctx)
    };

    // It takes `conn` with it, so that none is kept while waiting for another.
    let shortcut = halls.with_outdated(&own.show_id, async |view| {
        let Some(wish) = &wish else { return Ok(None) };
        let block = view.best_by_now(conn, wish).await?;
        let Some(block) = block else { return Ok(None) };
        Ok(Some(hold(block).await))
    });
    if let Some(answer) = shortcut.await?.filter(|answer| !lost(answer)) {
        return counted(&ctx, answer);
    }

    let view = halls.for_choosing(&own.show_id, since).await?;
    let view_since = |moment| halls.since(&own.show_id, moment);
    counted(&ctx, hold_best_block(wish.as_ref(), view, since, view_since, hold).await)
}

/// Tries one block after another, until it is held or a view that began after `since` has none.
pub async fn hold_best_block<V, H>(
    wish: Option<&Wish<'_>>,
    mut view: Arc<View>,
    mut since: Instant,
    view_since: impl Fn(Instant) -> V,
    hold: impl Fn(Vec<i64>) -> H,
) -> Result<Reply>
where
    V: Future<Output = Result<Arc<View>>>,
    H: Future<Output = Result<Reply>>,
{
    for _ in 0..MAX_TRIES {
        let is_fresh = view.began_after(since);
        let block = wish.and_then(|wish| {
            view.promise_best(wish).or_else(|| {
                // All that is left is promised, but a promise may fall through: compete for it.
                since = Instant::now();
                view.best(wish)
            })
        });
        let may_try_again = block.is_some() || !is_fresh;
        let answer = hold(block.unwrap_or_default()).await;
        if !(lost(&answer) && may_try_again) {
            return answer;
        }
        view = view_since(since).await?;
    }
    Err(Code::Contended.because("Others kept getting the best seats first. Try again."))
}

fn lost(answer: &Result<Reply>) -> bool {
    answer.as_ref().is_err_and(|problem| problem.code == Code::SeatsUnavailable)
}

/// One try. Each is a transaction of its own, so that seats are only ever locked in order.
struct Block {
    request: Result<HoldBest>,
    seat_ids: Vec<i64>,
}

impl Kind for Block {
    const NAME: &str = "hold_best_available";

    async fn take<'b>(tx: &mut Tx, carts: Vec<Locked<'b, Self>>) -> Result<Vec<Held<'b, Self>>> {
        let mut admitted = Vec::new();
        for (member, cart) in carts {
            let Some(request) = member.or_refuse(member.request.request.clone()) else { continue };
            let holding = request.admit(tx, cart, &member.own).await;
            admitted.extend(member.or_refuse(holding).map(|holding| (member, request, holding)));
        }
        let claims =
            admitted.iter().map(|(it, _, holding)| (holding.claim(false), &*it.request.seat_ids));
        let won = Claim::take_each(tx, &Vec::from_iter(claims)).await?;
        let mut held = Vec::new();
        for ((member, request, mut holding), won) in admitted.into_iter().zip(won) {
            let got =
                request.ensure_met_by(&won).and_then(|()| holding.add_seats(&won, &tx.moment()));
            let got = if won.is_empty() { member.or_refuse(got) } else { member.or_undo(got) };
            if got.is_some() {
                let ids = won.iter().map(|seat| seat.id).collect();
                let got = Got { held: ids, quantity: request.quantity, ..Got::default() };
                held.push(Held::new(member, holding, got));
            }
        }
        Ok(held)
    }
}
