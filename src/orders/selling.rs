//! Locking an order in order to sell its places, and what a cancelled show does to an unpaid one.

use std::collections::{BTreeSet, HashMap};

use super::places::held_by;
use super::store::LockedOrder;
use super::tasks::News;
use crate::auth::Actor;
use crate::books::{Order, OrderStatus, Sale};
use crate::context::Context;
use crate::db::Tx;
use crate::problem::{Problem, Result};
use crate::seats::places::Places;
use crate::shows::{ShowStatus, Terms, gate};

impl LockedOrder {
    /// For a change that may sell the order's places, which a cancellation must not miss. It gives the
    /// terms of the shows that it awaits. Those can be read before the lock: they only ever get fewer.
    pub async fn lock_at_gates(tx: &mut Tx, id: &str) -> Result<(LockedOrder, Vec<Terms>)> {
        let shows = tx.sql("SELECT DISTINCT show_id FROM tickets WHERE order_id = $1");
        let show_ids: Vec<String> = shows.bind(id).column().await?;
        let mut locked = LockedOrder::lock_each_at_gates(tx, &[id], &show_ids).await?;
        locked.remove(id).ok_or_else(|| Problem::not_found("order"))
    }

    /// The same for orders that have tickets for `show_ids` and no others.
    pub async fn lock_each_at_gates(
        tx: &mut Tx,
        ids: &[&str],
        show_ids: &[String],
    ) -> Result<HashMap<String, (LockedOrder, Vec<Terms>)>> {
        gate::enter(tx, show_ids).await?;
        let orders = LockedOrder::lock_each(tx, ids).await?;
        let awaited = BTreeSet::from_iter(orders.values().flat_map(|it| it.awaited_show_ids()));
        let shows =
            Terms::load_each(tx, &Vec::from_iter(awaited.into_iter().map(String::from))).await?;
        let with_terms = |(id, order): (String, LockedOrder)| {
            let terms_of = |id| shows.iter().find(|terms| terms.show_id == id).cloned();
            let its_shows = order.awaited_show_ids().into_iter().filter_map(terms_of).collect();
            (id, (order, its_shows))
        };
        Ok(orders.into_iter().map(with_terms).collect())
    }

    /// The same, less any show that has been cancelled, so that no buyer waits for the job.
    pub async fn lock_to_sell(
        tx: &mut Tx,
        ctx: &Context,
        id: &str,
    ) -> Result<(LockedOrder, Vec<Terms>)> {
        let (mut order, mut shows) = LockedOrder::lock_at_gates(tx, id).await?;
        order.go_on_without_cancelled(tx, ctx, &mut shows).await?;
        Ok((order, shows))
    }

    /// Takes the cancelled ones out of `shows` and out of this unpaid order, unless none would be left.
    /// What has been paid so far may then be enough.
    pub async fn go_on_without_cancelled(
        &mut self,
        tx: &mut Tx,
        ctx: &Context,
        shows: &mut Vec<Terms>,
    ) -> Result<()> {
        let is_cancelled = |terms: &Terms| terms.status == ShowStatus::Cancelled;
        let is_mixed = shows.iter().any(is_cancelled) && !shows.iter().all(is_cancelled);
        if !is_mixed || self.status == OrderStatus::Cancelled {
            return Ok(());
        }
        // Some places are freed and others may be sold, and either could come first in the lock order.
        held_by(&[self]).lock(tx).await?;
        let cancelled = Vec::from_iter(shows.extract_if(.., |terms| is_cancelled(terms)));
        for terms in &cancelled {
            self.drop_with_codes(tx, &terms.show_id).await?;
        }
        if self.status == OrderStatus::Pending {
            self.sell_if_covered(tx, ctx, shows).await?;
            let mut amount = self.return_surplus(&tx.moment());
            for Terms { show_id, .. } in cancelled {
                let amount = std::mem::take(&mut amount);
                self.tell_buyer(tx, ctx, News::ShowCancelled { show_id, amount }).await?;
            }
        }
        self.save(tx, &Actor::SYSTEM).await
    }
}

impl Order {
    /// The uses that only this show's tickets needed go back.
    async fn drop_with_codes(&mut self, tx: &mut Tx, show_id: &str) -> Result<()> {
        let (promo_id, uses_before, mut spare) =
            (self.promo_id.clone(), self.promo_uses, Places::default());
        self.drop_unpaid(show_id, tx.now);
        promo_id.into_iter().for_each(|id| spare.add_quota(id, uses_before - self.promo_uses));
        let its_codes = tx.sql("SELECT id FROM access_codes WHERE id = ANY($1) AND show_id = $2");
        for id in
            its_codes.bind_list(&self.access_code_ids).bind(show_id).column::<String>().await?
        {
            self.access_code_ids.retain(|other| *other != id);
            spare.add_quota(id, 1);
        }
        spare.release(tx, &self.id).await
    }

    /// For when the money that a pending order has may have become all that it needs.
    pub async fn sell_if_covered(
        &mut self,
        tx: &mut Tx,
        ctx: &Context,
        shows: &[Terms],
    ) -> Result<()> {
        if self.status == OrderStatus::Pending
            && self.sell_for(tx, None, shows).await? == Sale::Completes
        {
            self.issue_tickets(tx.now);
            self.tell_buyer(tx, ctx, News::Tickets).await?;
        }
        Ok(())
    }
}
