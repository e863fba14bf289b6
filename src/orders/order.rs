//! An order with its tickets and money. Whatever changes any of them locks the order's row first.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::payment::{Payment, Progress, Refund};
use super::ticket::{Ticket, TicketStatus};
use crate::carts::{Buyer, Cart};
use crate::clock::Time;
use crate::db::{Conn, Db, Json, Tx};
use crate::http::{ETag, Tagged};
use crate::money;
use crate::problem::{Code, Problem, Result};
use crate::shows::Terms;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum OrderStatus {
    Pending,
    Paid,
    Expired,
    Cancelled,
    Refunded,
}

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Order {
    pub id: String,
    /// Short enough to read over the phone.
    #[schema(example = "7K3M9QXA")]
    pub reference: String,
    #[schema(value_type = Option<String>, required)]
    pub show_id: String,
    pub status: OrderStatus,
    #[sqlx(flatten)]
    pub buyer: Buyer,
    /// Oldest first. Past ten, each replaces the last.
    #[sqlx(json)]
    #[schema(required = false)]
    pub email_changes: Vec<EmailChange>,
    #[sqlx(skip)]
    pub tickets: Vec<Ticket>,
    #[sqlx(skip)]
    pub total: i64,
    /// The tax inside `total`.
    #[sqlx(skip)]
    pub tax: i64,
    /// All that was taken, before refunds.
    #[sqlx(skip)]
    pub amount_paid: i64,
    /// Pending refunds included.
    #[sqlx(skip)]
    pub amount_refunded: i64,
    pub currency: String,
    #[schema(required)]
    pub promo_code: Option<String>,
    pub created_at: Time,
    /// The deadline for paying.
    #[schema(value_type = Option<Time>, required)]
    pub expires_at: Time,
    /// Staff have set that deadline, for payment on collection.
    #[schema(required = false)]
    pub on_collection: bool,
    /// The id of the cart that has its places, if it was cancelled by being reopened.
    pub reopened_as: Option<String>,
    #[sqlx(skip)]
    pub payments: Vec<Payment>,
    #[sqlx(skip)]
    pub refunds: Vec<Refund>,
    #[sqlx(rename = "version", try_from = "i64")]
    pub etag: ETag,
    #[serde(skip)]
    pub cart_id: String,
    #[serde(skip)]
    pub paid_at: Option<Time>,
    #[serde(skip)]
    pub token_generation: i64,
    #[serde(skip)]
    pub promo_id: Option<String>,
    #[serde(skip)]
    pub promo_uses: i64,
    #[serde(skip)]
    tax_basis_points: i64,
}

/// Whoever has an order's link can change its address, so staff need to know that it happened.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct EmailChange {
    #[schema(required)]
    pub previous_email: Option<String>,
    pub changed_at: Time,
    /// The name of the staff key, or null for somebody with the order's link.
    #[schema(required)]
    pub changed_by: Option<String>,
}

impl Tagged for Order {
    fn etag(&self) -> ETag {
        self.etag
    }
}

impl Order {
    pub(super) fn from_cart(cart: &Cart, terms: &Terms, now: Time) -> Order {
        let promo = cart.promo.as_ref().filter(|_| cart.promo_uses() > 0);
        let mut order = Order {
            id: crate::random::Random::system().id("ord"),
            reference: crate::random::Random::system().code(8),
            show_id: cart.show_id.clone(),
            status: OrderStatus::Pending,
            buyer: cart.buyer.clone(),
            email_changes: Vec::new(),
            tickets: cart.items.iter().cloned().map(Ticket::from).collect(),
            total: 0,
            tax: 0,
            amount_paid: 0,
            amount_refunded: 0,
            currency: cart.currency.clone(),
            promo_code: promo.map(|offer| offer.code.clone()),
            created_at: now,
            expires_at: match cart.reopened {
                true => cart.expires_at,
                false => now.plus_seconds(terms.payment_seconds),
            },
            on_collection: false,
            reopened_as: None,
            payments: Vec::new(),
            refunds: Vec::new(),
            etag: ETag::from(1),
            cart_id: cart.id.clone(),
            paid_at: None,
            token_generation: 0,
            promo_id: promo.map(|offer| offer.id.clone()),
            promo_uses: cart.promo_uses(),
            tax_basis_points: terms.tax_basis_points,
        };
        order.derive(now);
        order
    }

    pub async fn read(db: &Db, id: &str) -> Result<Order> {
        Order::load(&mut db.snapshot().await?, id).await
    }

    pub async fn load(conn: &mut Conn, id: &str) -> Result<Order> {
        Order::fetch(conn, "SELECT * FROM orders WHERE id = $1", id).await
    }

    /// Pessimistic, because what follows reads money, computes, and writes money.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<Order> {
        Order::fetch(tx, "SELECT * FROM orders WHERE id = $1 FOR NO KEY UPDATE", id).await
    }

    async fn fetch(conn: &mut Conn, sql: &'static str, id: &str) -> Result<Order> {
        let order: Option<Order> = conn.sql(sql).bind(id).optional().await?;
        let mut order = order.ok_or_else(|| Problem::not_found("order"))?;
        order.load_parts(conn).await?;
        Ok(order)
    }

    pub(super) async fn load_parts(&mut self, conn: &mut Conn) -> Result<()> {
        self.tickets = Ticket::of_order(conn, &self.id).await?;
        // Any payment or refund would have raised the version.
        if self.etag.version > 1 {
            let payments = conn.sql("SELECT * FROM payments WHERE order_id = $1 ORDER BY id");
            self.payments = payments.bind(&self.id).all().await?;
            let refunds = conn.sql("SELECT * FROM refunds WHERE order_id = $1 ORDER BY id");
            self.refunds = refunds.bind(&self.id).all().await?;
        }
        self.derive(conn.now);
        Ok(())
    }

    /// Works out what is not stored. Expiry is among it, so no clean-up has to have run.
    fn derive(&mut self, now: Time) {
        if self.status == OrderStatus::Pending && now >= self.expires_at {
            self.status = OrderStatus::Expired;
        }
        self.etag.expired = self.status == OrderStatus::Expired;
        if self.paid_at.is_none() {
            let waiting = self.status == OrderStatus::Pending;
            for ticket in &mut self.tickets {
                ticket.status = if waiting { TicketStatus::Pending } else { TicketStatus::Void };
                ticket.code = None;
            }
        }
        let amounts = self.tickets.iter().map(|ticket| ticket.amount);
        self.total = amounts.clone().sum();
        self.tax = amounts.map(|amount| money::included_tax(amount, self.tax_basis_points)).sum();
        let taken = self.payments.iter().filter(|payment| payment.status == Progress::Succeeded);
        self.amount_paid = taken.map(|payment| payment.amount).sum();
        self.amount_refunded = self.refunds.iter().filter(|r| r.counts()).map(|r| r.amount).sum();
    }

    pub fn ensure_pending(&self) -> Result<()> {
        Err(match self.status {
            OrderStatus::Pending => return Ok(()),
            OrderStatus::Paid | OrderStatus::Refunded => Code::OrderAlreadyPaid
                .because("This order has been paid. Read it to see its tickets."),
            OrderStatus::Expired => Order::expired(),
            OrderStatus::Cancelled => {
                Code::OrderCancelled.because("This order has been cancelled. Open a new cart.")
            }
        })
    }

    pub fn expired() -> Problem {
        Code::OrderExpired.because("This order was not paid in time. Open a new cart.")
    }

    pub(super) fn payment(&self, id: &str) -> Result<&Payment> {
        self.payments
            .iter()
            .find(|payment| payment.id == id)
            .ok_or_else(|| Problem::not_found("payment"))
    }

    pub fn open_payment(&self) -> Option<&Payment> {
        self.payments.iter().find(|payment| payment.status == Progress::Pending)
    }

    pub fn valid_tickets(&self) -> impl Iterator<Item = &Ticket> + Clone {
        self.tickets.iter().filter(|ticket| ticket.status == TicketStatus::Valid)
    }

    /// The ticket that a request's member at `pointer` names, if it is still good.
    pub fn valid_ticket(&self, id: &str, pointer: &str) -> Result<&Ticket> {
        match self.tickets.iter().find(|ticket| ticket.id == id) {
            None => Err(Problem::invalid(pointer, format!("this order has no ticket {id}"))),
            Some(ticket) if ticket.status == TicketStatus::Valid => Ok(ticket),
            Some(_) if self.paid_at.is_none() => Err(Order::not_paid()),
            Some(ticket) => {
                Err(Code::TicketVoid.because(format!("{} has been refunded.", ticket.label)))
            }
        }
    }

    pub fn not_paid() -> Problem {
        Code::OrderNotPaid.because("This order has not been paid, so it has no valid tickets.")
    }

    pub(super) async fn record_payment(&mut self, tx: &mut Tx, payment: Payment) -> Result<()> {
        payment.save(tx).await?;
        put(&mut self.payments, payment, |payment| &payment.id);
        self.derive(tx.now);
        Ok(())
    }

    pub(super) async fn record_refund(&mut self, tx: &mut Tx, refund: Refund) -> Result<()> {
        refund.save(tx).await?;
        put(&mut self.refunds, refund, |refund| &refund.id);
        self.derive(tx.now);
        Ok(())
    }

    pub(super) async fn insert(&self, tx: &mut Tx) -> Result<()> {
        // Should the reference be taken, the write runs again and draws another.
        tx.sql(
            "INSERT INTO orders (id, reference, cart_id, show_id, status, currency, tax_basis_points,
               buyer_name, buyer_email, search_text, promo_id, promo_code, promo_uses, created_at, expires_at,
               name_key)
             VALUES ($1, $2, $3, $4, 'pending', $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
             ON CONFLICT (reference) DO NOTHING",
        )
        .bind(&self.id)
        .bind(&self.reference)
        .bind(&self.cart_id)
        .bind(&self.show_id)
        .bind(&self.currency)
        .bind(self.tax_basis_points)
        .bind(&self.buyer.name)
        .bind(&self.buyer.email)
        .bind(self.search_text())
        .bind(&self.promo_id)
        .bind(&self.promo_code)
        .bind(self.promo_uses)
        .bind(self.created_at)
        .bind(self.expires_at)
        .bind(self.name_key())
        .swap()
        .await?;
        Ticket::insert_all(tx, &self.id, &self.tickets).await
    }

    /// Ends every change to the order or its parts, which gives it a new tag.
    pub async fn save(&mut self, tx: &mut Tx) -> Result<()> {
        tx.sql(
            "UPDATE orders SET version = version + 1, status = $3, buyer_name = $4, buyer_email = $5,
               search_text = $6, token_generation = $7, expires_at = $8, paid_at = $9, email_changes = $10,
               name_key = $11, on_collection = $12, reopened_as = $13
             WHERE id = $1 AND version = $2",
        )
        .bind(&self.id)
        .bind(self.etag.version)
        .bind(self.status)
        .bind(&self.buyer.name)
        .bind(&self.buyer.email)
        .bind(self.search_text())
        .bind(self.token_generation)
        .bind(self.expires_at)
        .bind(self.paid_at)
        .bind(Json(&self.email_changes))
        .bind(self.name_key())
        .bind(self.on_collection)
        .bind(&self.reopened_as)
        .swap()
        .await?;
        self.etag.version += 1;
        self.derive(tx.now);
        Ok(())
    }

    /// Writes down what readers already see, and returns for how many orders.
    pub async fn mark_expired(tx: &mut Tx, most: i64) -> Result<u64> {
        let now = tx.now;
        tx.sql(
            "UPDATE orders SET status = 'expired' WHERE id = ANY(ARRAY(
               SELECT id FROM orders WHERE status = 'pending' AND expires_at <= $1
               LIMIT $2 FOR UPDATE SKIP LOCKED))",
        )
        .bind(now)
        .bind(most)
        .run()
        .await
    }
}

fn put<T>(list: &mut Vec<T>, new: T, id: fn(&T) -> &String) {
    match list.iter_mut().find(|old| id(old) == id(&new)) {
        Some(old) => *old = new,
        None => list.push(new),
    }
}
