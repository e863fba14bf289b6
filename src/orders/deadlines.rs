//! The deadlines of unpaid orders: set by staff, moved with the show, and passed.

use super::places::held_by;
use super::store::LockedOrder;
use super::tasks::{News, ReturnDeposits};
use crate::auth::Actor;
use crate::books::{Order, Payment};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::events::{self, Details, EventType, NewEvent};
use crate::jobs::outbox;
use crate::problem::{Problem, Result};
use crate::shows::Show;

const MAX_DEADLINE_SECONDS: i64 = 10 * 366 * 86_400;

impl Order {
    /// For payment on collection.
    pub(super) async fn choose_deadline(&mut self, tx: &mut Tx, deadline: Time) -> Result<()> {
        check_deadline(deadline, tx.now)?;
        self.ensure_pending()?;
        self.on_collection = true;
        self.move_deadline(tx, deadline).await
    }

    async fn move_deadline(&mut self, tx: &mut Tx, deadline: Time) -> Result<()> {
        self.expires_at = deadline;
        if let Some(open) = self.open_payment().cloned() {
            self.put_payment(Payment { check_at: Some(open.closes_at(deadline)), ..open });
        }
        self.renew_holds(tx).await?.then_some(()).ok_or_else(Order::expired)
    }
}

pub(super) fn check_deadline(time: Time, now: Time) -> Result<()> {
    let is_in_reach = now < time && time <= now.plus_seconds(MAX_DEADLINE_SECONDS);
    is_in_reach
        .then_some(())
        .ok_or_else(|| Problem::invalid("/expires_at", "must be in the next ten years"))
}

/// The locked orders whose deadlines an edit of their show will move.
#[derive(Default)]
pub struct UnpaidOrders(Vec<LockedOrder>);

impl UnpaidOrders {
    /// Those that could be paid after `last_chance` and, if asked, those to be paid on collection.
    pub async fn lock(
        tx: &mut Tx,
        show_id: &str,
        last_chance: Time,
        on_collection: bool,
    ) -> Result<UnpaidOrders> {
        let now = tx.now;
        let orders = tx.sql(
            "SELECT * FROM orders WHERE status = 'pending' AND expires_at > $2
               AND CASE WHEN on_collection THEN $4 ELSE expires_at > $3 END
               AND EXISTS (SELECT 1 FROM tickets WHERE order_id = orders.id AND tickets.show_id = $1
                 AND tickets.status = 'pending')
             ORDER BY id FOR NO KEY UPDATE",
        );
        let orders =
            orders.bind(show_id).bind(now).bind(last_chance).bind(on_collection).all().await?;
        LockedOrder::of_rows(tx, orders).await.map(UnpaidOrders)
    }

    /// A deadline that staff chose moves as far as the start has moved. One that would have passed by
    /// now stays, though no later than the new start, so that nobody loses their seats unawares. Of several
    /// dates it follows only the first, and not past the next.
    pub async fn follow(
        self,
        tx: &mut Tx,
        show_id: &str,
        [from, to]: [Time; 2],
        last_chance: Time,
        by: &Actor,
    ) -> Result<()> {
        let places = held_by(&Vec::from_iter(self.0.iter().map(|order| &**order)));
        places.lock(tx).await?;
        for mut order in self.0 {
            let others = order.awaited_show_ids().into_iter().filter(|id| *id != show_id);
            let others = Show::find_each(tx, &Vec::from_iter(others)).await?;
            let (old, next) =
                (order.expires_at, others.first().map_or(Time::FOREVER, |it| it.starts_at));
            let choices = match order.on_collection {
                true if next < from => [old.min(to); 2],
                true => [old.shifted(from, to).min(next.max(old)), old.min(to)],
                false => [last_chance; 2],
            };
            if let Some(deadline) =
                choices.into_iter().find(|&it| check_deadline(it, tx.now).is_ok())
            {
                order.move_deadline(tx, deadline).await?;
                order.save(tx, by).await?;
            }
        }
        Ok(())
    }
}

/// Periodic: writes down what readers already see, and returns for how many orders.
pub async fn mark_expired(tx: &mut Tx, most: i64) -> Result<u64> {
    let now = tx.now;
    let expired = tx.sql(
        "UPDATE orders SET status = 'expired' WHERE id = ANY(ARRAY(
           SELECT id FROM orders WHERE status = 'pending' AND expires_at <= $1
           LIMIT $2 FOR UPDATE SKIP LOCKED))
         RETURNING id, balance < 0 OR invoiced",
    );
    let expired: Vec<(String, bool)> = expired.bind(now).bind(most).all().await?;
    let to_wind_up = expired.iter().filter(|(_, has_deposit_or_invoice)| *has_deposit_or_invoice);
    let tasks: Vec<_> = to_wind_up.map(|(id, _)| ReturnDeposits { order_id: id.clone() }).collect();
    outbox::enqueue_all(tx, &tasks).await?;
    let ids = Vec::from_iter(expired.into_iter().map(|(id, _)| id));
    record_expiry(tx, &ids).await.map(|()| ids.len() as u64)
}

/// Without loading the orders, as an on-sale leaves thousands to expire at once.
async fn record_expiry(tx: &mut Tx, order_ids: &[String]) -> Result<()> {
    let shows = tx.sql(
        "SELECT DISTINCT order_id, show_id FROM lines WHERE order_id = ANY($1) AND show_id IS NOT NULL
         ORDER BY order_id, show_id",
    );
    let shows: Vec<(String, String)> = shows.bind_list(order_ids).all().await?;
    let event = |of_one_order: &[(String, String)]| NewEvent {
        r#type: EventType::OrderExpired,
        order_id: Some(of_one_order[0].0.clone()),
        show_ids: of_one_order.iter().map(|(_, show_id)| show_id.clone()).collect(),
        details: Details::default(),
    };
    let expiries = Vec::from_iter(shows.chunk_by(|a, b| a.0 == b.0).map(event));
    events::record(tx, &Actor::SYSTEM, &expiries).await
}

pub async fn return_deposits(ctx: Ctx, task: ReturnDeposits) -> Result<()> {
    let db = ctx.db.clone();
    db.write("return_deposits", async move |tx| {
        let mut order = LockedOrder::lock(tx, &task.order_id).await?;
        let amount = order.return_deposits(&tx.moment());
        if amount > 0 || order.lines_to_credit().is_some() {
            order.save(tx, &Actor::SYSTEM).await?;
        }
        if amount > 0 {
            order.tell_buyer(tx, &ctx, News::DepositReturned { amount }).await?;
        }
        Ok(())
    })
    .await
}
