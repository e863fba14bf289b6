//! Load and apply: an order under its lock, and the writing of whatever was decided about it.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Deref, DerefMut};

use super::invoicing;
use super::load::{load_allocations, load_parts};
use super::places::places_of;
use super::rows::{self, Placed, changed};
use super::tasks::{ReturnDeposits, SendRefund, SettlePayment};
use crate::auth::Actor;
use crate::books::{Order, OrderStatus, Refund, Ticket, TicketStatus};
use crate::context::Context;
use crate::db::Tx;
use crate::events::{self, Details, EventType};
use crate::jobs::outbox;
use crate::metadata::Metadata;
use crate::problem::{Problem, Result};
use crate::seats::places::Places;

/// A copy to change, beside the one that the database has.
pub struct LockedOrder {
    order: Order,
    stored: Order,
    /// As its row has it, which may not yet say that it has expired.
    was_pending: bool,
}

impl LockedOrder {
    /// Pessimistic, because what follows reads money, computes, and writes money.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<LockedOrder> {
        LockedOrder::lock_each(tx, &[id])
            .await?
            .remove(id)
            .ok_or_else(|| Problem::not_found("order"))
    }

    /// For a batch, by id. A shared transaction passes over those that somebody else has locked.
    pub(super) async fn lock_each(
        tx: &mut Tx,
        ids: &[&str],
    ) -> Result<HashMap<String, LockedOrder>> {
        let sql = match tx.is_shared {
            true => "SELECT * FROM orders WHERE id = ANY($1) FOR NO KEY UPDATE SKIP LOCKED",
            false => "SELECT * FROM orders WHERE id = ANY($1) FOR NO KEY UPDATE",
        };
        let rows = tx.sql(sql).bind_list(ids).all().await?;
        Ok(LockedOrder::of_rows(tx, rows)
            .await?
            .into_iter()
            .map(|it| (it.id.clone(), it))
            .collect())
    }

    /// The caller has locked the rows.
    pub(super) async fn of_rows(tx: &mut Tx, mut orders: Vec<Order>) -> Result<Vec<LockedOrder>> {
        load_parts(tx, &mut orders).await?;
        load_allocations(tx, &mut orders).await?;
        let locked = |mut order: Order| {
            let was_pending = order.status == OrderStatus::Pending;
            order.expire_by(tx.now);
            LockedOrder { stored: order.clone(), order, was_pending }
        };
        Ok(orders.into_iter().map(locked).collect())
    }

    /// Ends every change to the order or its parts, which gives it a new tag and its events.
    pub async fn save(&mut self, tx: &mut Tx, by: &Actor) -> Result<()> {
        LockedOrder::save_all(tx, vec![(self, by)]).await
    }

    /// A statement for each kind of row, however many orders there are.
    pub async fn save_all(tx: &mut Tx, mut changes: Vec<(&mut LockedOrder, &Actor)>) -> Result<()> {
        let (mut happened, mut lapsed) = (Vec::new(), Vec::new());
        for (LockedOrder { order, stored, was_pending }, by) in &mut changes {
            if *was_pending && stored.has_lapsed() {
                let expired = stored.event(EventType::OrderExpired, Details::default());
                happened.push((&Actor::SYSTEM, expired));
            }
            order.add_credit_note_if_due(tx).await?;
            order.invoiced = !order.invoices.is_empty();
            happened.extend(order.events_since(stored).into_iter().map(|event| (*by, event)));
            if *was_pending && order.has_lapsed() && order.amount_owed() > 0 {
                lapsed.push(ReturnDeposits { order_id: order.id.clone() });
            }
            (order.version, *was_pending) =
                (order.version + 1, order.status == OrderStatus::Pending);
        }
        let orders = Vec::from_iter(changes.into_iter().map(|(order, _)| order));
        events::record_each(tx, &happened).await?;
        rows::update_orders(tx, &Vec::from_iter(orders.iter().map(|it| &it.order))).await?;
        outbox::enqueue_all(tx, &lapsed).await?;
        LockedOrder::save_parts(tx, orders).await
    }

    /// A look at the provider that found nothing new must not fail somebody's edit.
    pub async fn save_if_news(&mut self, tx: &mut Tx, by: &Actor) -> Result<()> {
        if self.order.view() == self.stored.view() {
            LockedOrder::save_parts(tx, vec![self]).await
        } else {
            self.save(tx, by).await
        }
    }

    /// A refund that staff ask for is refused now, while they can choose another amount.
    pub fn ensure_refundable(&self, ctx: &Context) -> Result<()> {
        let Some(provider) = &ctx.provider else { return Ok(()) };
        if self.refunds_to_send().all(|refund| provider.can_refund(refund.amount, &self.currency)) {
            return Ok(());
        }
        let detail = format!("is finer than {} can refund in this currency", provider.name());
        Err(Problem::invalid("/amount", detail))
    }

    fn refunds_to_send(&self) -> impl Iterator<Item = &Refund> {
        self.refunds[self.stored.refunds.len()..].iter().filter(|refund| refund.is_unsent())
    }

    async fn save_parts(tx: &mut Tx, mut orders: Vec<&mut LockedOrder>) -> Result<()> {
        let mut counted = BTreeMap::<_, Vec<_>>::new();
        for it in &mut orders {
            it.order.allocate(tx.now);
            it.freed_places().release(tx, &it.id).await?;
            if it.paid_at != it.stored.paid_at {
                counted.entry(it.paid_at).or_default().push(it.id.clone());
            }
        }
        let (issued, others): (Vec<_>, Vec<_>) =
            orders.iter().partition(|it| it.has_only_issued_tickets());
        rows::issue_tickets(tx, &Vec::from_iter(issued.iter().map(|it| &*it.id))).await?;
        let others =
            others.iter().flat_map(|it| changed(&it.order, &it.tickets, &it.stored.tickets));
        rows::put_tickets(tx, &Vec::from_iter(others)).await?;
        for (paid_at, ids) in counted {
            let count = tx.sql("UPDATE lines SET counted_at = $2 WHERE order_id = ANY($1)");
            count.bind_list(&ids).bind(paid_at).run().await?;
        }
        rows::add_lines(tx, &changed_in(&orders, |order| &order.lines)).await?;
        rows::put_payments(tx, &changed_in(&orders, |order| &order.payments)).await?;
        for (_, _, refund) in changed_in(&orders, |order| &order.refunds) {
            rows::put_refund(tx, refund).await?;
        }
        rows::put_allocations(tx, &changed_in(&orders, |order| &order.allocations)).await?;
        for it in orders {
            rows::put_metadata(tx, &it.order, &it.stored.metadata).await?;
            it.queue_provider_calls(tx).await?;
            let invoices = it.order.invoices.iter_mut().zip(1..);
            for (invoice, position) in invoices.skip(it.stored.invoices.len()) {
                invoicing::number_and_insert(tx, invoice, position).await?;
            }
            it.stored = it.order.clone();
        }
        Ok(())
    }

    /// As most payments do. Writing their whole rows would rewrite every index on them.
    fn has_only_issued_tickets(&self) -> bool {
        let is_issued = |(new, old): (&Ticket, &Ticket)| {
            old.status == TicketStatus::Pending
                && *new == Ticket { status: TicketStatus::Valid, ..old.clone() }
        };
        self.tickets.len() == self.stored.tickets.len()
            && self.tickets.iter().zip(&self.stored.tickets).all(is_issued)
    }

    fn freed_places(&self) -> Places {
        let (order, stored) = (&self.order, &self.stored);
        let pairs = order.tickets.iter().zip(&stored.tickets);
        let voided =
            pairs.filter(|(new, old)| new.status == TicketStatus::Void && old.status != new.status);
        let mut freed = places_of(voided.map(|(_, old)| old));
        if order.status == OrderStatus::Refunded && stored.status != order.status {
            order.access_code_ids.iter().for_each(|id| freed.add_quota(id.clone(), 1));
        }
        freed
    }

    async fn queue_provider_calls(&self, tx: &mut Tx) -> Result<()> {
        for refund in self.refunds_to_send() {
            let (order_id, refund_id) = (self.id.clone(), refund.id.clone());
            outbox::enqueue(tx, SendRefund { order_id, refund_id }).await?;
        }
        // The provider's page would go on asking for the old balance.
        if let Some(open) = self.open_payment()
            && self.balance_due() != self.stored.balance_due()
        {
            let (order_id, payment_id) = (self.id.clone(), open.id.clone());
            outbox::enqueue(tx, SettlePayment { order_id, payment_id, close: true }).await?;
        }
        Ok(())
    }
}

fn changed_in<'o, T: PartialEq>(
    orders: &'o [&mut LockedOrder],
    parts: fn(&Order) -> &Vec<T>,
) -> Vec<Placed<'o, T>> {
    orders.iter().flat_map(|it| changed(&it.order, parts(&it.order), parts(&it.stored))).collect()
}

impl Deref for LockedOrder {
    type Target = Order;

    fn deref(&self) -> &Order {
        &self.order
    }
}

impl DerefMut for LockedOrder {
    fn deref_mut(&mut self) -> &mut Order {
        &mut self.order
    }
}

impl Order {
    pub async fn insert(&self, tx: &mut Tx, by: &Actor) -> Result<()> {
        Order::insert_all(tx, &[(self, by)]).await
    }

    pub async fn insert_all(tx: &mut Tx, placed: &[(&Order, &Actor)]) -> Result<()> {
        let (mut tickets, mut lines, mut happened) = (Vec::new(), Vec::new(), Vec::new());
        for &(order, by) in placed {
            tickets.extend(changed(order, &order.tickets, &[]));
            lines.extend(changed(order, &order.lines, &[]));
            happened.extend(order.first_events().into_iter().map(|event| (by, event)));
        }
        rows::insert_orders(tx, &Vec::from_iter(placed.iter().map(|(order, _)| *order))).await?;
        rows::put_tickets(tx, &tickets).await?;
        rows::add_lines(tx, &lines).await?;
        for (order, _) in placed {
            rows::put_metadata(tx, order, &Metadata::default()).await?;
        }
        events::record_each(tx, &happened).await
    }
}
