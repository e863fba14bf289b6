//! An order's events. They are worked out from its two copies, so no change can forget one.

use std::collections::BTreeSet;

use crate::books::{Cause, Invoice, InvoiceKind, Line, Order, OrderStatus, PaymentStatus, Ticket};
use crate::carts::Buyer;
use crate::events::{Details, EventType, NewEvent, Place};

type Happening = (EventType, Details);

impl Order {
    pub(super) fn event(&self, r#type: EventType, details: Details) -> NewEvent {
        let shows = BTreeSet::from_iter(self.lines.iter().filter_map(|line| line.show_id.clone()));
        let (order_id, show_ids) = (Some(self.id.clone()), Vec::from_iter(shows));
        NewEvent { r#type, order_id, show_ids, details }
    }

    pub(super) fn first_events(&self) -> Vec<NewEvent> {
        let paid = self.has_been_paid().then_some(EventType::OrderPaid);
        let types = [EventType::OrderCreated].into_iter().chain(paid);
        types.map(|r#type| self.event(r#type, Details::default())).collect()
    }

    /// None if nothing has changed, or a receiver that writes back what it read would never stop.
    pub(super) fn events_since(&self, before: &Order) -> Vec<NewEvent> {
        let steps = [payments, status, moves, edits, refunds, invoices];
        let happenings = steps.into_iter().flat_map(|step| step(before, self));
        happenings.map(|(r#type, details)| self.event(r#type, details)).collect()
    }
}

fn payments(before: &Order, after: &Order) -> Vec<Happening> {
    let mut happenings = Vec::new();
    for (index, payment) in after.payments.iter().enumerate() {
        let r#type = match payment.status {
            status if before.payments.get(index).is_some_and(|old| old.status == status) => {
                continue;
            }
            PaymentStatus::Pending => continue,
            PaymentStatus::Succeeded => EventType::PaymentSucceeded,
            PaymentStatus::Failed => EventType::PaymentFailed,
        };
        let details = Details { payment_id: Some(payment.id.clone()), ..Details::default() };
        happenings.push((r#type, details));
    }
    happenings
}

fn status(before: &Order, after: &Order) -> Vec<Happening> {
    let r#type = match after.status {
        _ if after.paid_at != before.paid_at => EventType::OrderPaid,
        status if status == before.status => return Vec::new(),
        OrderStatus::Expired => EventType::OrderExpired,
        OrderStatus::Cancelled => EventType::OrderCancelled,
        OrderStatus::Pending | OrderStatus::Paid | OrderStatus::Refunded => return Vec::new(),
    };
    vec![(r#type, Details::default())]
}

fn moves(before: &Order, after: &Order) -> Vec<Happening> {
    let place = |it: &Ticket| Some(Place { show_id: it.show_id.clone(), label: it.label.clone() });
    let pairs = before.tickets.iter().zip(&after.tickets);
    let moved =
        pairs.filter(|(old, new)| (&old.show_id, old.seat_id) != (&new.show_id, new.seat_id));
    let happening = |(old, new): (&Ticket, &Ticket)| {
        let (ticket_id, from, to) = (Some(new.id.clone()), place(old), place(new));
        (EventType::TicketMoved, Details { ticket_id, from, to, ..Details::default() })
    };
    moved.map(happening).collect()
}

/// Whatever has no type of its own.
fn edits(before: &Order, after: &Order) -> Vec<Happening> {
    let details = |order: &Order| (order.buyer.clone(), order.email_changes.len());
    let is_erased = details(after) == (Buyer::default(), 0) && details(after) != details(before);
    let is_repriced = (before.tickets.iter().zip(&after.tickets))
        .any(|(old, new)| (old.cost, &old.ticket_type) != (new.cost, &new.ticket_type));
    let open_payment = |order: &Order| order.open_payment().map(|payment| payment.view());
    let is_annotated = (before.refunds.iter().zip(&after.refunds))
        .any(|(old, new)| old.status == new.status && old.view() != new.view());
    let is_dropped = |line: &Line| line.cause == Cause::Cancellation;
    let deadline = |order: &Order| (order.expires_at, order.on_collection);
    let expires_at = (deadline(after) != deadline(before)).then_some(after.expires_at);
    let changes = [
        ("name", !is_erased && after.buyer.name != before.buyer.name),
        ("email", !is_erased && after.buyer.email != before.buyer.email),
        ("phone", !is_erased && after.buyer.phone != before.buyer.phone),
        ("locale", after.locale != before.locale),
        ("consent_given", after.marketing_consent_at > before.marketing_consent_at),
        ("consent_withdrawn", after.marketing_consent_at < before.marketing_consent_at),
        ("erased", is_erased),
        ("metadata", after.metadata != before.metadata),
        ("expires_at", expires_at.is_some()),
        ("revived", before.has_lapsed() && after.status == OrderStatus::Pending),
        ("codes", after.token_generation != before.token_generation),
        ("price", is_repriced && before.has_been_paid()),
        ("show_cancelled", after.lines[before.lines.len()..].iter().any(is_dropped)),
        ("payments", open_payment(after).is_some_and(|new| Some(new) != open_payment(before))),
        ("refunds", is_annotated),
    ];
    let changes: Vec<_> = changes.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    if changes.is_empty() {
        return Vec::new();
    }
    vec![(
        EventType::OrderUpdated,
        Details { changes: Some(changes), expires_at, ..Details::default() },
    )]
}

fn refunds(before: &Order, after: &Order) -> Vec<Happening> {
    let mut happenings = Vec::new();
    for (index, refund) in after.refunds.iter().enumerate() {
        let was = before.refunds.get(index).map(|old| old.status);
        let outcome = match refund.status {
            status if was == Some(status) => None,
            PaymentStatus::Pending => None,
            PaymentStatus::Succeeded => Some(EventType::RefundSucceeded),
            PaymentStatus::Failed => Some(EventType::RefundFailed),
        };
        let types = was.is_none().then_some(EventType::OrderRefunded).into_iter().chain(outcome);
        let details = Details { refund_id: Some(refund.id.clone()), ..Details::default() };
        happenings.extend(types.map(|r#type| (r#type, details.clone())));
    }
    happenings
}

fn invoices(before: &Order, after: &Order) -> Vec<Happening> {
    let happening = |invoice: &Invoice| {
        let r#type = match invoice.kind {
            InvoiceKind::Invoice => EventType::InvoiceIssued,
            InvoiceKind::CreditNote => EventType::CreditNoteIssued,
        };
        (r#type, Details { invoice_id: Some(invoice.id.clone()), ..Details::default() })
    };
    after.invoices[before.invoices.len()..].iter().map(happening).collect()
}
