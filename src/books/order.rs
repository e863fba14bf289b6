//! An order, and the sums that follow from its lines and its money.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::allocation::Allocation;
use super::invoice::Invoice;
use super::line::{Line, LineKind};
use super::payment::{Payment, PaymentStatus};
use super::refund::Refund;
use super::ticket::{Ticket, TicketStatus};
use crate::carts::Buyer;
use crate::clock::Time;
use crate::metadata::Metadata;
use crate::problem::{Code, Problem, Result};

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

#[derive(Clone, sqlx::FromRow)]
pub struct Order {
    pub id: String,
    pub version: i64,
    pub reference: String,
    pub cart_id: String,
    /// Only for the API's `show_id`. Its tickets and lines say which shows an order is for.
    #[sqlx(rename = "show_id")]
    pub first_show_id: String,
    pub status: OrderStatus,
    pub currency: String,
    /// Of the first show at checkout. Each line has its own.
    pub tax_basis_points: i64,
    #[sqlx(flatten)]
    pub buyer: Buyer,
    #[sqlx(json)]
    pub email_changes: Vec<EmailChange>,
    pub locale: Option<String>,
    pub terms_accepted_at: Option<Time>,
    pub marketing_consent_at: Option<Time>,
    pub promo_id: Option<String>,
    pub promo_code: Option<String>,
    pub promo_uses: i64,
    #[sqlx(json)]
    pub access_code_ids: Vec<String>,
    pub renewal_of: Option<String>,
    #[sqlx(json)]
    pub seats_not_renewed: Vec<String>,
    /// Spares the other orders a query.
    pub invoiced: bool,
    pub token_generation: i64,
    pub created_at: Time,
    pub expires_at: Time,
    pub on_collection: bool,
    pub paid_at: Option<Time>,
    pub reopened_as: Option<String>,
    #[sqlx(json)]
    pub metadata: Metadata,
    #[sqlx(skip)]
    pub tickets: Vec<Ticket>,
    #[sqlx(skip)]
    pub lines: Vec<Line>,
    #[sqlx(skip)]
    pub payments: Vec<Payment>,
    #[sqlx(skip)]
    pub refunds: Vec<Refund>,
    /// With the credit notes, oldest first.
    #[sqlx(skip)]
    pub invoices: Vec<Invoice>,
    /// Loaded only for a change.
    #[sqlx(skip)]
    pub allocations: Vec<Allocation>,
}

/// Whoever has an order's link can change its address, so staff need to know that it happened.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EmailChange {
    #[schema(required)]
    pub previous_email: Option<String>,
    pub changed_at: Time,
    /// The name of the staff key, or null for somebody with the order's link.
    #[schema(required)]
    pub changed_by: Option<String>,
}

impl Order {
    /// Expiry goes by the clock, so no clean-up has to have run.
    pub fn expire_by(&mut self, now: Time) {
        if self.status == OrderStatus::Pending && now >= self.expires_at {
            self.status = OrderStatus::Expired;
        }
    }

    /// Also if it has been refunded since.
    pub fn has_been_paid(&self) -> bool {
        self.paid_at.is_some()
    }

    /// Over without having been paid.
    pub fn has_lapsed(&self) -> bool {
        matches!(self.status, OrderStatus::Expired | OrderStatus::Cancelled)
    }

    /// For paying `balance_due`.
    pub fn deadline(&self) -> Time {
        if self.has_been_paid() { Time::FOREVER } else { self.expires_at }
    }

    pub fn total(&self) -> i64 {
        self.lines.iter().filter(|line| line.is_in_total()).map(|line| line.amount).sum()
    }

    pub fn tax(&self) -> i64 {
        self.lines.iter().filter(|line| line.is_in_total()).map(|line| line.tax).sum()
    }

    pub fn donation(&self) -> i64 {
        let donation = self.lines.iter().find(|line| line.kind == LineKind::Donation);
        donation.map_or(0, |line| line.amount)
    }

    /// What the order costs by now.
    pub fn net(&self) -> i64 {
        self.lines.iter().map(|line| line.amount).sum()
    }

    pub fn amount_paid(&self) -> i64 {
        self.money_taken().map(|payment| payment.amount).sum()
    }

    pub fn amount_refunded(&self) -> i64 {
        self.refunds.iter().filter(|refund| refund.counts()).map(|refund| refund.amount).sum()
    }

    /// The buyer's money that we have and are not returning.
    pub fn money_held(&self) -> i64 {
        self.amount_paid() - self.amount_refunded()
    }

    pub fn balance_due(&self) -> i64 {
        if self.has_lapsed() { 0 } else { (self.net() - self.money_held()).max(0) }
    }

    pub fn amount_owed(&self) -> i64 {
        (self.money_held() - if self.has_lapsed() { 0 } else { self.net() }).max(0)
    }

    pub fn is_part_paid(&self) -> bool {
        self.status == OrderStatus::Pending && self.money_held() > 0
    }

    pub fn money_taken(&self) -> impl Iterator<Item = &Payment> {
        self.payments.iter().filter(|payment| payment.status == PaymentStatus::Succeeded)
    }

    /// What could still be refunded of it.
    pub fn left_of(&self, payment: &Payment) -> i64 {
        let refunds = self.refunds.iter().filter(|refund| refund.is_of(payment) && refund.counts());
        let taken = if payment.status == PaymentStatus::Succeeded { payment.amount } else { 0 };
        taken - refunds.map(|refund| refund.amount).sum::<i64>()
    }

    pub fn payment(&self, id: &str) -> Result<&Payment> {
        let payment = self.payments.iter().find(|payment| payment.id == id);
        payment.ok_or_else(|| Problem::not_found("payment"))
    }

    pub fn open_payment(&self) -> Option<&Payment> {
        self.payments.iter().find(|payment| payment.status == PaymentStatus::Pending)
    }

    /// Adds it, or replaces the one with its id.
    pub fn put_payment(&mut self, payment: Payment) {
        match self.payments.iter_mut().find(|old| old.id == payment.id) {
            Some(old) => *old = payment,
            None => self.payments.push(payment),
        }
    }

    /// The shows that its tickets are for now.
    pub fn show_ids(&self) -> BTreeSet<&str> {
        self.tickets.iter().map(|ticket| &*ticket.show_id).collect()
    }

    pub fn package_ids(&self) -> Vec<&str> {
        let ids = self.tickets.iter().filter_map(|ticket| ticket.package_id.as_deref());
        Vec::from_iter(BTreeSet::from_iter(ids))
    }

    /// What paying would buy.
    pub fn awaited_tickets(&self) -> impl Iterator<Item = &Ticket> {
        self.tickets.iter().filter(|ticket| ticket.status == TicketStatus::Pending)
    }

    pub fn awaited_show_ids(&self) -> BTreeSet<&str> {
        self.awaited_tickets().map(|ticket| &*ticket.show_id).collect()
    }

    pub fn valid_tickets(&self) -> impl Iterator<Item = &Ticket> + Clone {
        self.tickets.iter().filter(|ticket| ticket.status == TicketStatus::Valid)
    }

    /// A ticket that was never paid for ends with its order.
    pub fn status_of(&self, ticket: &Ticket) -> TicketStatus {
        if self.has_lapsed() { TicketStatus::Void } else { ticket.status }
    }

    /// The ticket that a request's member at `pointer` names, if it is still good.
    pub fn valid_ticket(&self, id: &str, pointer: &str) -> Result<&Ticket> {
        match self.tickets.iter().find(|ticket| ticket.id == id) {
            None => Err(Problem::invalid(pointer, format!("this order has no ticket {id}"))),
            Some(ticket) if ticket.status == TicketStatus::Valid => Ok(ticket),
            Some(_) if !self.has_been_paid() => Err(Order::not_paid()),
            Some(ticket) => {
                Err(Code::TicketVoid.because(format!("{} has been refunded.", ticket.label)))
            }
        }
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

    pub fn not_paid() -> Problem {
        Code::OrderNotPaid.because("This order has not been paid, so it has no valid tickets.")
    }
}
