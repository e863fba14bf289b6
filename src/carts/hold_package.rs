//! Holding a package: the same seats on every date, or nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;
use tokio::time::Instant;
use utoipa::ToSchema;

use super::admission::Wanted;
use super::hold::{Answer, Got, HoldResult, counted, nothing_held};
use super::hold_batch::{Held, Hold};
use super::hold_best::{MAX_SIDE_BY_SIDE, hold_best_block};
use super::offers::after_the_list;
use super::presale::Presenting;
use super::subscription::Season;
use super::{Cart, OwnCart};
use crate::context::Ctx;
use crate::db::{BatchedWrite, Member, Tx};
use crate::http::idempotency::{Keys, Once, OptionalKey};
use crate::http::{Json, Reply};
use crate::packages::Package;
use crate::problem::{Checks, Code, Problem, Result};
use crate::seats::Twins;
use crate::seats::best::Wish;
use crate::shows::{Show, Terms};
use crate::text;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldPackage {
    package_id: String,
    /// Of the package's first show.
    #[schema(min_items = 1, example = json!([12, 13]))]
    seat_ids: Option<Vec<i64>>,
    /// In place of `seat_ids`: the best seats side by side that are free on every date.
    #[schema(minimum = 1, maximum = 100)]
    quantity: Option<i64>,
    /// With `quantity`.
    category: Option<String>,
    /// How many of `quantity` must be wheelchair places.
    #[serde(default)]
    #[schema(minimum = 0, default = 0)]
    accessible_quantity: i64,
    /// By default, the package's first price for each seat's category.
    ticket_type: Option<String>,
    /// Before the sales start: the package's, or one that each date has.
    access_code: Option<String>,
    /// From the waiting room of one of its dates. `present_queue_pass` gives the cart any others.
    #[expect(dead_code, reason = "`OwnCart::with_pass` has read it")]
    queue_pass: Option<String>,
}

/// A request with what can be read before its transaction.
struct Asked {
    request: HoldPackage,
    package: Package,
    twins: Arc<Twins>,
}

/// Hold the same seats on every date of a package
///
/// It holds all of them or nothing, and a refusal's `show_id` is the date in the way. The cart gains an
/// item for each seat and date, at that date's share of the price. Named seats are safe to retry.
#[utoipa::path(post, path = "/v1/carts/{id}/holds/package", tag = "Carts",
    security(("bearer" = ["cart"])), params(OptionalKey), request_body = HoldPackage,
    responses(
        (status = 200, description = "The seats are held", body = HoldResult),
        (status = 403, description = "`queue_pass_required`, or `forbidden`"),
        (status = 409, description = "`seats_unavailable`, `cart_expired`, `cart_checked_out` or `not_on_sale`"),
        (status = 422, description = "`cart_limit` or `validation_failed`")))]
pub async fn hold_package(
    State(ctx): State<Ctx>,
    own: OwnCart,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let own = own.with_pass(&ctx, &body, None).await?;
    let (once, since) = (key.guard(own.caller.id(), &body), Instant::now());
    // A bad request goes on to the write, which knows what refusal comes first.
    let asked = Asked::read(&ctx, &own, &body).await.map(Arc::new);
    let hold = |seat_ids| try_seats(&ctx, own.clone(), once.clone(), asked.clone(), seat_ids);
    let answer = match asked.as_deref() {
        Ok(Asked {
            request: request @ HoldPackage { quantity: Some(quantity), .. },
            package,
            ..
        }) => {
            let prices = package.price_list(own.caller.is_seller());
            let allows = |category: &str| {
                request.category.as_ref().is_none_or(|wanted| text::same(wanted, category))
                    && prices.find(category, request.ticket_type.as_deref()).is_ok()
            };
            let (quantity, accessible) = (*quantity as usize, request.accessible_quantity as usize);
            let view_since = |moment| own.halls.overlay(&package.show_ids, Some(moment));
            let (wish, view) =
                (Wish { quantity, accessible, allows: &allows }, view_since(since).await?);
            hold_best_block(Some(&wish), view, since, view_since, hold).await
        }
        Ok(asked) => hold(asked.request.seat_ids.clone().unwrap_or_default()).await,
        Err(_) => hold(Vec::new()).await,
    };
    counted(&ctx, answer)
}

async fn try_seats(
    ctx: &Ctx,
    own: OwnCart,
    once: Once,
    asked: Result<Arc<Asked>>,
    seat_ids: Vec<i64>,
) -> Result<Reply> {
    let hold = Arc::new(Hold { own, once, request: Seats { asked, seat_ids } });
    // Its seats lie in several shows, so a neighbour's would break the lock order.
    let answer = after_the_list(ctx, &hold.own.halls, || ctx.db.write_alone(hold.clone())).await;
    Show::named_in(&ctx.db, answer.map(Answer::into_reply)).await
}

struct Seats {
    asked: Result<Arc<Asked>>,
    seat_ids: Vec<i64>,
}

impl BatchedWrite for Hold<Seats> {
    const NAME: &str = "hold_package";
    type Answer = Answer;

    async fn write_all(tx: &mut Tx, batch: &[Member<Self>]) -> Result<()> {
        let keys = Keys::claim(tx, batch).await?;
        for member in Member::undecided(batch) {
            let cart = Cart::lock(tx, &member.own.id).await?;
            cart.ensure_open()?;
            member.request.asked.clone()?.hold(tx, member, cart).await?;
        }
        keys.settle(tx, Answer::written).await
    }
}

impl HoldPackage {
    fn checked(self) -> Result<HoldPackage> {
        let mut checks = Checks::default();
        let is_clear = self.seat_ids.is_some() != self.quantity.is_some();
        checks.require(is_clear, "/seat_ids", "give either `seat_ids` or `quantity`");
        let names_none = self.seat_ids.as_ref().is_some_and(Vec::is_empty);
        checks.require(!names_none, "/seat_ids", "must name at least one seat");
        checks.number("/quantity", self.quantity.unwrap_or(1), 1..=MAX_SIDE_BY_SIDE);
        let most = self.quantity.unwrap_or(0).max(0);
        checks.number("/accessible_quantity", self.accessible_quantity, 0..=most);
        checks.require(self.category.is_none() || most > 0, "/category", "needs `quantity`");
        checks.finish().map(|()| self)
    }
}

impl Asked {
    async fn read(ctx: &Ctx, own: &OwnCart, body: &Json) -> Result<Asked> {
        let request = body.parse::<HoldPackage>()?.checked()?;
        let mut conn = ctx.db.read().await?;
        let package = Package::load_for(&mut conn, &request.package_id, &own.caller).await?;
        if request.quantity.is_some() {
            let prices = package.price_list(own.caller.is_seller());
            prices.ensure_offers(request.category.as_deref(), request.ticket_type.as_deref())?;
        }
        let twins = own.halls.twins(&mut conn, &package.show_ids).await?;
        Ok(Asked { request, package, twins })
    }

    async fn hold(&self, tx: &mut Tx, member: &Member<Hold<Seats>>, mut cart: Cart) -> Result<()> {
        let (own, ids) = (&member.own, member.request.seat_ids.iter().copied());
        let (Asked { request, package, twins }, caller) = (self, &own.caller);
        let (held, package_id) = (Vec::from_iter(BTreeSet::from_iter(ids)), Some(&*package.id));
        let its_items = cart.items.iter().filter(|it| it.package_id.as_deref() == package_id);
        let on_first_date = its_items.filter(|item| item.show_id == package.show_ids[0]);
        let have = BTreeSet::from_iter(on_first_date.filter_map(|item| item.seat_id));
        let priced = |&id: &i64| {
            let (prices, seat) = (package.price_list(caller.is_seller()), twins.get(id)?);
            Ok((id, prices.find(&seat.category, request.ticket_type.as_deref())?))
        };
        let seats: Vec<_> =
            held.iter().filter(|id| !have.contains(id)).map(priced).collect::<Result<_>>()?;

        let dates = &Terms::load_each(tx, &package.show_ids).await?;
        cart.take_pass(own)?;
        let (code, guesser) = (request.access_code.as_deref(), own.client.as_ref());
        Presenting { code, package_id, caller, guesser }
            .to(tx, dates, &mut cart.access, &mut cart.items)
            .await?;
        let (quantity, pointer) = match request.quantity {
            Some(quantity) => (quantity, "/quantity"),
            None => (seats.len() as i64, "/seat_ids"),
        };
        cart.admit(Wanted { dates, package_id, quantity, pointer }, caller, tx.now)?;
        if package.currency != cart.currency {
            let detail = "its shows are no longer in the currency of its prices";
            return Err(Problem::refused("/package_id", "currencies_differ", detail));
        }
        if package.closed && !caller.is_seller() {
            return Err(Code::NotOnSale.because("This package is closed. Ask at the box office."));
        }
        if seats.len() as i64 != quantity {
            return Err(nothing_held("No row has that many seats side by side on every date."));
        }

        let items_before = cart.items.len();
        if !seats.is_empty() {
            let season = Season { package, dates, twins };
            season.fix_currencies(tx).await?;
            // The error rolls back the dates that were won.
            season.hold(tx, &mut cart, &seats, caller).await?.map_err(|it| season.refusal(it))?;
        }
        let got = Got { quantity: held.len() as i64, held, ..Got::default() };
        if seats.is_empty() && code.is_none() && own.pass.is_none() {
            member.answer(cart.reply(got).into());
            return Ok(());
        }
        Held::save(tx, vec![Held { member, cart, items_before, got }], dates).await
    }
}
