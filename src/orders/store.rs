//! Load and apply: an order under its lock, and the writing of whatever was decided about it.

use std::ops::{Deref, DerefMut};

use super::invoicing;
use super::load::{load_allocations, load_parts};
use super::places::places_of;
use super::rows::{self, changed};
use super::tasks::{ReturnDeposits, SendRefund, SettlePayment};
use crate::auth::Actor;
use crate::books::{Order, OrderStatus, Refund, TicketStatus};
use crate::context::Context;
use crate::db::{Json, Tx};
use crate::events::{self, Details, EventType};
use crate::jobs::outbox;
use crate::metadata::Metadata;
use crate::problem::{Problem, Result};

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
        let rows =
            tx.sql("SELECT * FROM orders WHERE id = $1 FOR NO KEY UPDATE").bind(id).all().await?;
        LockedOrder::of_rows(tx, rows).await?.pop().ok_or_else(|| Problem::not_found("order"))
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
        if self.was_pending && self.stored.has_lapsed() {
            let expired = self.stored.event(EventType::OrderExpired, Details::default());
            events::record(tx, &Actor::SYSTEM, &[expired]).await?;
        }
        self.order.add_credit_note_if_due(tx).await?;
        self.order.invoiced = !self.order.invoices.is_empty();
        events::record(tx, by, &self.order.events_since(&self.stored)).await?;
        let order = &mut self.order;
        tx.sql(
            "UPDATE orders SET version = version + 1, status = $3, buyer_name = $4, buyer_email = $5,
               search_text = $6, token_generation = $7, expires_at = $8, paid_at = $9, email_changes = $10,
               name_key = $11, on_collection = $12, reopened_as = $13, balance = $14, metadata = $15,
               buyer_phone = $16, email_key = $17, locale = $18, marketing_consent_at = $19,
               invoiced = $20, promo_id = $21, promo_uses = $22, access_code_ids = $23
             WHERE id = $1 AND version = $2",
        )
        .bind(&order.id)
        .bind(order.version)
        .bind(order.status)
        .bind(&order.buyer.name)
        .bind(&order.buyer.email)
        .bind(order.search_text())
        .bind(order.token_generation)
        .bind(order.expires_at)
        .bind(order.paid_at)
        .bind(Json(&order.email_changes))
        .bind(order.name_key())
        .bind(order.on_collection)
        .bind(&order.reopened_as)
        .bind(order.stored_balance())
        .bind(Json(&order.metadata))
        .bind(&order.buyer.phone)
        .bind(order.email_key())
        .bind(&order.locale)
        .bind(order.marketing_consent_at)
        .bind(order.invoiced)
        .bind(&order.promo_id)
        .bind(order.promo_uses)
        .bind(Json(&order.access_code_ids))
        .swap()
        .await?;
        order.version += 1;
        if self.was_pending && order.has_lapsed() && order.amount_owed() > 0 {
            outbox::enqueue(tx, ReturnDeposits { order_id: order.id.clone() }).await?;
        }
        self.was_pending = order.status == OrderStatus::Pending;
        self.save_parts(tx).await
    }

    /// A look at the provider that found nothing new must not fail somebody's edit.
    pub async fn save_if_news(&mut self, tx: &mut Tx, by: &Actor) -> Result<()> {
        if self.order.view() == self.stored.view() {
            self.save_parts(tx).await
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

    async fn save_parts(&mut self, tx: &mut Tx) -> Result<()> {
        self.order.allocate(tx.now);
        let (order, stored) = (&self.order, &self.stored);
        let pairs = order.tickets.iter().zip(&stored.tickets);
        let voided =
            pairs.filter(|(new, old)| new.status == TicketStatus::Void && old.status != new.status);
        let mut freed = places_of(voided.map(|(_, old)| old));
        if order.status == OrderStatus::Refunded && stored.status != order.status {
            order.access_code_ids.iter().for_each(|id| freed.add_quota(id.clone(), 1));
        }
        freed.release(tx, &order.id).await?;
        rows::put_tickets(tx, &changed(order, &order.tickets, &stored.tickets)).await?;
        if order.paid_at != stored.paid_at {
            let count = tx.sql("UPDATE lines SET counted_at = $2 WHERE order_id = $1");
            count.bind(&order.id).bind(order.paid_at).run().await?;
        }
        rows::add_lines(tx, &changed(order, &order.lines, &stored.lines)).await?;
        for (_, _, payment) in changed(order, &order.payments, &stored.payments) {
            rows::put_payment(tx, payment).await?;
        }
        for (_, _, refund) in changed(order, &order.refunds, &stored.refunds) {
            rows::put_refund(tx, refund).await?;
        }
        rows::put_allocations(tx, &changed(order, &order.allocations, &stored.allocations)).await?;
        rows::put_metadata(tx, order, &stored.metadata).await?;
        self.queue_provider_calls(tx).await?;
        let invoices = self.order.invoices.iter_mut().zip(1..);
        for (invoice, position) in invoices.skip(self.stored.invoices.len()) {
            invoicing::number_and_insert(tx, invoice, position).await?;
        }
        self.stored = self.order.clone();
        Ok(())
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
    /// The column by which the few orders that are out of balance are found.
    pub(super) fn stored_balance(&self) -> i64 {
        (if self.has_been_paid() { self.net() } else { 0 }) - self.money_held()
    }

    pub async fn insert(&self, tx: &mut Tx, by: &Actor) -> Result<()> {
        // Should the reference be taken, the write runs again and draws another.
        tx.sql(
            "INSERT INTO orders (id, reference, cart_id, show_id, status, currency, tax_basis_points,
               buyer_name, buyer_email, search_text, name_key, promo_id, promo_code, promo_uses,
               created_at, expires_at, paid_at, metadata, buyer_phone, email_key, locale,
               terms_accepted_at, marketing_consent_at, access_code_ids, renewal_of, on_collection,
               seats_not_renewed)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,
               $19, $20, $21, $22, $23, $24, $25, $26, $27)
             ON CONFLICT (reference) DO NOTHING",
        )
        .bind(&self.id)
        .bind(&self.reference)
        .bind(&self.cart_id)
        .bind(&self.first_show_id)
        .bind(self.status)
        .bind(&self.currency)
        .bind(self.tax_basis_points)
        .bind(&self.buyer.name)
        .bind(&self.buyer.email)
        .bind(self.search_text())
        .bind(self.name_key())
        .bind(&self.promo_id)
        .bind(&self.promo_code)
        .bind(self.promo_uses)
        .bind(self.created_at)
        .bind(self.expires_at)
        .bind(self.paid_at)
        .bind(Json(&self.metadata))
        .bind(&self.buyer.phone)
        .bind(self.email_key())
        .bind(&self.locale)
        .bind(self.terms_accepted_at)
        .bind(self.marketing_consent_at)
        .bind(Json(&self.access_code_ids))
        .bind(&self.renewal_of)
        .bind(self.on_collection)
        .bind(Json(&self.seats_not_renewed))
        .swap()
        .await?;
        rows::put_tickets(tx, &changed(self, &self.tickets, &[])).await?;
        rows::add_lines(tx, &changed(self, &self.lines, &[])).await?;
        rows::put_metadata(tx, self, &Metadata::default()).await?;
        events::record(tx, by, &self.first_events()).await
    }
}
