//! Holding places that we choose: the best seats, or standing places.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::admission::MAX_PLACES;
use super::hold::{Got, HoldResult, Holding, Mode, counted, nothing_held};
use super::offers::after_the_list;
use super::{Cart, OwnCart};
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::{Once, OptionalKey};
use crate::http::{Json, Reply};
use crate::problem::Checks;
use crate::problem::{Code, Problem, Result};
use crate::seats::best::Wish;
use crate::seats::{View, areas, quota};
use crate::shows::Terms;
use crate::text;

/// Every failed try means that somebody else got seats, so a crowd always makes progress.
const MAX_TRIES: usize = 200;
pub const MAX_SIDE_BY_SIDE: i64 = 100;

#[derive(Deserialize, ToSchema)]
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
    let request = HoldBest::read(&body).ok().filter(|request| request.quantity <= MAX_SIDE_BY_SIDE);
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
    let hold = |block| try_block(&ctx, own.clone(), once.clone(), body.clone(), block);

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

/// Each try is a transaction of its own, so that seats are only ever locked in order.
async fn try_block(
    ctx: &Ctx,
    own: OwnCart,
    once: Once,
    body: Json,
    block: Vec<i64>,
) -> Result<Reply> {
    let halls = own.halls.clone();
    let write = async move |tx: &mut Tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let reply = hold_block(tx, &own, &body, block).await?;
        once.answer(tx, reply).await
    };
    after_the_list(ctx, &halls, || ctx.db.write("hold_best_available", write.clone())).await
}

fn lost(answer: &Result<Reply>) -> bool {
    answer.as_ref().is_err_and(|problem| problem.code == Code::SeatsUnavailable)
}

async fn hold_block(tx: &mut Tx, own: &OwnCart, body: &Json, mut block: Vec<i64>) -> Result<Reply> {
    let (cart, terms) = Cart::lock_for(tx, &own.id, &own.show_id).await?;
    terms.status.ensure_visible_to(&own.caller)?;
    cart.ensure_open()?;
    let HoldBest { quantity, category, accessible_quantity, ticket_type, access_code, .. } =
        HoldBest::read(body)?;
    terms
        .price_list(own.caller.is_seller())
        .ensure_offers(category.as_deref(), ticket_type.as_deref())?;
    let mut holding = Holding::new((cart, terms), &own.caller, ticket_type);
    holding.present(tx, access_code.as_deref(), own).await?;
    holding.admit(quantity, "/quantity", tx.now)?;
    if quantity > MAX_SIDE_BY_SIDE {
        return Err(Problem::invalid("/quantity", "must be at most 100 for seats side by side"));
    }
    holding.terms.fix_currency(tx).await?;

    let mut won = holding.claim(false).take(tx, &block).await?;
    // The view that chose them may be older than an edit of these seats.
    won.retain(|seat| category.as_ref().is_none_or(|wanted| text::same(wanted, &seat.category)));
    let accessible = won.iter().filter(|seat| seat.accessible).count();
    if (won.len() as i64, accessible as i64) != (quantity, accessible_quantity) {
        return Err(nothing_held("No row has that many free seats side by side. Ask for fewer."));
    }
    won.sort_unstable_by_key(|seat| seat.id);
    block.sort_unstable();
    holding.add_seats(&won, &tx.moment())?;
    holding.save(tx, own).await?;
    Ok(holding.cart.reply(Got { held: block, quantity, ..Got::default() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldStanding {
    #[schema(example = 1)]
    area_id: i64,
    #[schema(minimum = 1, example = 2)]
    quantity: i64,
    #[serde(default)]
    mode: Mode,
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

/// Hold standing places
#[utoipa::path(post, path = "/v1/carts/{id}/holds/area", tag = "Carts",
    security(("bearer" = ["cart"])), params(OptionalKey), request_body = HoldStanding,
    responses(
        (status = 200, description = "The places are held", body = HoldResult),
        (status = 207, description = "Fewer are held; see `quantity`", body = HoldResult),
        (status = 403, description = "`queue_pass_required`, or `forbidden`"),
        (status = 409, description = "`seats_unavailable`, `cart_expired`, `cart_checked_out` or `not_on_sale`"),
        (status = 422, description = "`cart_limit` or `validation_failed`")))]
pub async fn hold_standing_places(
    State(ctx): State<Ctx>,
    own: OwnCart,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let (once, own) = (key.guard(own.caller.id(), &body), own.for_hold(&ctx, &body).await?);
    let halls = own.halls.clone();
    let write = async move |tx: &mut Tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let reply = hold_standing(tx, &own, &body).await?;
        once.answer(tx, reply).await
    };
    let hold = || ctx.db.write("hold_standing_places", write.clone());
    counted(&ctx, after_the_list(&ctx, &halls, hold).await)
}

async fn hold_standing(tx: &mut Tx, own: &OwnCart, body: &Json) -> Result<Reply> {
    let (cart, terms) = Cart::lock_for(tx, &own.id, &own.show_id).await?;
    terms.status.ensure_visible_to(&own.caller)?;
    cart.ensure_open()?;
    let HoldStanding { area_id, quantity: wanted, mode, ticket_type, access_code, .. } =
        body.parse()?;
    let mut checks = Checks::default();
    checks.number("/quantity", wanted, 1..=MAX_PLACES);
    checks.finish()?;
    let (name, category) = areas::name_and_category(tx, &own.show_id, area_id).await?;
    terms.price(&category, ticket_type.as_deref(), &own.caller)?;
    let mut holding = Holding::new((cart, terms), &own.caller, ticket_type);
    holding.present(tx, access_code.as_deref(), own).await?;
    holding.admit(wanted, "/quantity", tx.now)?;
    holding.terms.fix_currency(tx).await?;

    let fewest = if mode == Mode::AllOrNothing { wanted } else { 1 };
    let (quota_id, until) = (areas::quota_id(&own.show_id, area_id), holding.cart.expires_at);
    let quantity = quota::take(tx, &quota_id, &own.id, fewest..=wanted, until).await?;
    if quantity == 0 {
        return Err(nothing_held("This area does not have that many places left."));
    }
    holding.add_standing(area_id, (name, category), quantity, &tx.moment())?;
    holding.save(tx, own).await?;
    Ok(holding.cart.reply(Got { quantity, short: quantity < wanted, ..Got::default() }))
}
