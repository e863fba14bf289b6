//! The job that makes the offers, each in a transaction of its own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::subscriber::{RenewalSeat, seats_of};
use crate::auth::{Actor, Caller};
use crate::books::{Order, Ticket};
use crate::carts::{Buyer, Cart, Season, places_of};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{Json, Tx};
use crate::jobs::outbox::{self, Task};
use crate::orders::tasks::News;
use crate::packages::Package;
use crate::problem::{Code, Result};
use crate::seats::Twins;
use crate::shows::{Terms, gate};

const OFFERS_PER_RUN: i64 = 100;
const OFFERED: &str = "offered";

#[derive(Clone, Serialize, Deserialize)]
pub struct MakeOffers {
    pub package_id: String,
    pub by: Actor,
}

impl Task for MakeOffers {
    const KIND: &str = "make_offers";

    fn subject(&self) -> &str {
        &self.package_id
    }
}

/// The order and the package of last season.
type Subscriber = (String, String);

struct Run {
    ctx: Ctx,
    by: Actor,
    package: Package,
    twins: Twins,
}

/// Being dealt with takes a subscriber off the list, so the job needs no other record of where it was.
pub async fn make_offers(ctx: Ctx, task: MakeOffers) -> Result<()> {
    let mut conn = ctx.db.read().await?;
    let package = match Package::load(&mut conn, &task.package_id).await {
        Err(problem) if problem.code == Code::NotFound => return Ok(()),
        package => package?,
    };
    let waiting = conn.sql(
        "SELECT previous_order_id, from_package_id FROM renewals WHERE package_id = $1 AND seats IS NULL
         ORDER BY previous_order_id LIMIT $2",
    );
    let waiting: Vec<Subscriber> = waiting.bind(&package.id).bind(OFFERS_PER_RUN).all().await?;
    let twins = Twins::load(&mut conn, &package.show_ids).await?;
    drop(conn);

    let more = waiting.len() as i64 == OFFERS_PER_RUN;
    let run = Arc::new(Run { ctx: ctx.clone(), by: task.by.clone(), package, twins });
    for subscriber in waiting {
        let run = run.clone();
        ctx.db.write("make_offer", async move |tx| run.offer(tx, subscriber).await).await?;
    }
    if more {
        ctx.db.write("continue_offers", async move |tx| outbox::enqueue(tx, task).await).await?;
    }
    Ok(())
}

impl Run {
    async fn offer(&self, tx: &mut Tx, (order_id, from_package_id): Subscriber) -> Result<()> {
        let Run { ctx, by, package, twins } = self;
        // A second run of the job waits here, and then finds the row dealt with.
        let row = tx.sql(
            "SELECT expires_at FROM renewals
             WHERE package_id = $1 AND previous_order_id = $2 AND from_package_id = $3 AND seats IS NULL
             FOR UPDATE",
        );
        let row = row.bind(&package.id).bind(&order_id).bind(&from_package_id).value::<Time>();
        let Some(expires_at) = row.await? else { return Ok(()) };
        gate::enter(tx, &package.show_ids).await?;
        let dates = &Terms::load_each(tx, &package.show_ids).await?;
        let (season, previous) =
            (Season { package, dates, twins }, Order::load(tx, &order_id).await?);
        season.fix_currencies(tx).await?;

        let tickets = seats_of(&previous, &from_package_id);
        // Each seat is won or lost by itself, so all are locked first.
        let seat_ids = Vec::from_iter(tickets.iter().filter_map(|it| twins.find(&it.label)));
        twins.places(&seat_ids).lock(tx).await?;
        // It is never stored.
        let mut cart = Cart { expires_at, ..Cart::new(tx.random.id("cart"), &dates[0], tx.now) };
        let mut seats = Vec::new();
        for ticket in tickets {
            let (outcome, show_id) = match previous.buyer == Buyer::default() {
                true => ("anonymous", None),
                false => hold(tx, &season, &mut cart, ticket).await?,
            };
            seats.push(RenewalSeat {
                label: ticket.label.clone(),
                outcome: outcome.to_owned(),
                show_id,
            });
        }
        let mut offer_id = None;
        if !cart.items.is_empty() {
            let lost = seats.iter().filter(|it| it.outcome != OFFERED).map(|it| it.label.clone());
            let order = Order {
                expires_at,
                on_collection: true,
                locale: previous.locale,
                renewal_of: Some(previous.id),
                seats_not_renewed: lost.collect(),
                ..Order::place(&cart, dates, previous.buyer, true, &tx.moment())?
            };
            places_of(&cart.items).hand_over(tx, &cart.id, &order.id, order.deadline()).await?;
            order.insert(tx, by).await?;
            let news = if order.has_been_paid() { News::Tickets } else { News::Renewal };
            order.tell_buyer(tx, ctx, news).await?;
            offer_id = Some(order.id);
        }
        let update = tx.sql(
            "UPDATE renewals SET seats = $4, order_id = $5
             WHERE package_id = $1 AND previous_order_id = $2 AND from_package_id = $3",
        );
        let update = update.bind(&package.id).bind(order_id).bind(from_package_id);
        update.bind(Json(&seats)).bind(offer_id).run().await.map(drop)
    }
}

/// Returns the outcome, and the date that was in the way.
async fn hold(
    tx: &mut Tx,
    season: &Season<'_>,
    cart: &mut Cart,
    last_season: &Ticket,
) -> Result<(&'static str, Option<String>)> {
    let Season { package, dates, twins } = season;
    let is_off = |it: &&Terms| it.ensure_goes_ahead().is_err() || it.currency != package.currency;
    let off = dates.iter().find(is_off).map(|terms| terms.show_id.clone());
    if off.is_some() || cart.expires_at <= tx.now {
        return Ok(("not_on_sale", off));
    }
    let Some(seat_id) = twins.find(&last_season.label) else {
        return Ok(("missing", Some(dates[0].show_id.clone())));
    };
    // A price that staff gave them, such as a carer's, they have again.
    let category = &twins.get(seat_id)?.category;
    let same_type = package.price_list(true).find(category, Some(&last_season.ticket_type));
    let Ok(price) = same_type.or_else(|_| package.price_list(false).find(category, None)) else {
        return Ok(("unpriced", None));
    };
    match season.hold(tx, cart, &[(seat_id, price)], &Caller::Anyone).await? {
        Ok(()) => Ok((OFFERED, None)),
        Err(obstacle) => {
            twins.places(&[seat_id]).release(tx, &cart.id).await?;
            Ok((obstacle.reason, obstacle.show_id))
        }
    }
}
