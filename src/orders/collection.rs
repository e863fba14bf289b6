//! Orders that are paid on collection: staff choose their deadline, and it can move with the show.

use super::order::Order;
use super::payment::Payment;
use super::places::held_by;
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Problem, Result};

const MAX_DEADLINE_SECONDS: i64 = 10 * 366 * 86_400;

impl Order {
    pub(super) async fn move_deadline(&mut self, tx: &mut Tx, deadline: Time) -> Result<()> {
        if !can_be_deadline(deadline, tx.now) {
            return Err(Problem::invalid("/expires_at", "must be in the next ten years"));
        }
        self.ensure_pending()?;
        (self.expires_at, self.on_collection) = (deadline, true);
        if let Some(open) = self.open_payment().cloned() {
            let check_at = Some(open.closes_at(deadline));
            self.record_payment(tx, Payment { check_at, ..open }).await?;
        }
        self.renew_holds(tx).await?.then_some(()).ok_or_else(Order::expired)
    }
}

fn can_be_deadline(time: Time, now: Time) -> bool {
    now < time && time <= now.plus_seconds(MAX_DEADLINE_SECONDS)
}

/// The locked orders of a show that wait to be collected.
#[derive(Default)]
pub struct Collections(Vec<Order>);

impl Collections {
    pub async fn lock(tx: &mut Tx, show_id: &str) -> Result<Collections> {
        let now = tx.now;
        let mut orders: Vec<Order> = tx
            .sql(
                "SELECT * FROM orders WHERE show_id = $1 AND status = 'pending' AND expires_at > $2
                   AND on_collection ORDER BY id FOR NO KEY UPDATE",
            )
            .bind(show_id)
            .bind(now)
            .all()
            .await?;
        for order in &mut orders {
            order.load_parts(tx).await?;
        }
        Ok(Collections(orders))
    }

    /// Moves each deadline as far as the start has moved. One that would have passed by now stays,
    /// though no later than the new start, so that nobody loses their seats unawares.
    pub async fn follow_start(self, tx: &mut Tx, from: Time, to: Time) -> Result<()> {
        held_by(&self.0).lock(tx).await?;
        for mut order in self.0 {
            let choices = [order.expires_at.shifted(from, to), order.expires_at.min(to)];
            if let Some(deadline) = choices.into_iter().find(|&time| can_be_deadline(time, tx.now))
            {
                order.move_deadline(tx, deadline).await?;
                order.save(tx).await?;
            }
        }
        Ok(())
    }
}
