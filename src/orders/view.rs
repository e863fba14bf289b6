//! Orders as the API shows them.

use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::Caller;
use crate::books::{
    Cause, EmailChange, Invoice, InvoiceKind, Line, LineKind, Method, Order, OrderStatus, Payment,
    PaymentStatus, Refund, Ticket, TicketStatus,
};
use crate::carts::Buyer;
use crate::clock::Time;
use crate::http::{ETag, Tagged};
use crate::metadata::Metadata;

#[derive(PartialEq, Serialize, ToSchema)]
#[schema(as = Order)]
pub struct OrderView {
    pub id: String,
    /// Short enough to read over the phone.
    #[schema(example = "7K3M9QXA")]
    reference: String,
    /// Its first show. Its tickets may be for others.
    #[schema(value_type = Option<String>, required)]
    show_id: String,
    status: OrderStatus,
    buyer: Buyer,
    /// Oldest first. Past ten, each replaces the last.
    #[schema(required = false)]
    email_changes: Vec<EmailChange>,
    /// The language of its mail. Null for the venue's.
    locale: Option<String>,
    /// When the buyer accepted the venue's terms, if checkout said so.
    terms_accepted_at: Option<Time>,
    /// The buyer wants the venue's news at this address.
    #[schema(required = false)]
    marketing_consent: bool,
    marketing_consent_at: Option<Time>,
    tickets: Vec<TicketView>,
    /// What it has been charged, oldest first. Lines are only ever added.
    #[schema(required = false)]
    lines: Vec<LineView>,
    #[schema(required = false)]
    donation: i64,
    /// Tickets, fees and donation. A refund does not change it.
    total: i64,
    /// The tax inside `total`.
    tax: i64,
    /// All that was taken, before refunds.
    amount_paid: i64,
    /// Pending refunds included.
    amount_refunded: i64,
    /// What the buyer has yet to pay. 0 once the order has expired or been cancelled.
    #[schema(required = false)]
    balance_due: i64,
    /// What is ours to return, with no refund under way.
    #[schema(required = false)]
    amount_owed: i64,
    currency: String,
    #[schema(required)]
    promo_code: Option<String>,
    created_at: Time,
    paid_at: Option<Time>,
    /// The deadline for paying.
    #[schema(value_type = Option<Time>, required)]
    expires_at: Time,
    /// Staff have set that deadline, for payment on collection.
    #[schema(required = false)]
    on_collection: bool,
    /// The id of the cart that has its places, if it was cancelled by being reopened.
    reopened_as: Option<String>,
    /// If it is an offer to renew: last season's order.
    renewal_of: Option<String>,
    /// With `renewal_of`: the labels of last season's seats that could not be offered again.
    #[schema(required = false)]
    seats_not_renewed: Vec<String>,
    /// With the credit notes, oldest first. They are kept when the buyer is erased.
    #[schema(required = false)]
    invoices: Vec<InvoiceSummary>,
    payments: Vec<PaymentView>,
    refunds: Vec<RefundView>,
    #[schema(required = false)]
    metadata: Metadata,
    etag: ETag,
}

#[derive(PartialEq, Serialize, ToSchema)]
#[schema(as = Ticket)]
struct TicketView {
    id: String,
    /// Its own, which need not be the order's.
    show_id: String,
    #[schema(required)]
    seat_id: Option<i64>,
    #[schema(required)]
    area_id: Option<i64>,
    label: String,
    category: String,
    /// A wheelchair place.
    #[schema(required = false)]
    accessible: bool,
    ticket_type: String,
    /// The price, after `discount` and without `fee`.
    amount: i64,
    discount: i64,
    /// The booking fee.
    #[schema(required = false)]
    fee: i64,
    /// If it was sold as one date of a package, at a share of that price.
    package_id: Option<String>,
    /// With `package_id`: the label of the seat that was sold. The tickets of one subscription share both.
    package_seat: Option<String>,
    status: TicketStatus,
    /// The secret that admits. Null until the order is paid, and for a viewer.
    #[schema(required)]
    code: Option<String>,
}

#[derive(PartialEq, Serialize, ToSchema)]
#[schema(as = Line)]
struct LineView {
    id: String,
    kind: LineKind,
    cause: Cause,
    /// Null for a donation.
    #[schema(required)]
    show_id: Option<String>,
    #[schema(required)]
    ticket_id: Option<String>,
    /// Negative for what is taken back.
    amount: i64,
    /// The tax inside `amount`.
    tax: i64,
    created_at: Time,
}

#[derive(PartialEq, Serialize, ToSchema)]
#[schema(as = Payment)]
pub struct PaymentView {
    id: String,
    order_id: String,
    method: Method,
    status: PaymentStatus,
    amount: i64,
    /// Where to send the buyer, while a `stripe` payment is `pending`. Null for a viewer.
    #[schema(required)]
    redirect_url: Option<String>,
    created_at: Time,
    /// The name of the staff key that took it.
    #[schema(required)]
    taken_by: Option<String>,
}

#[derive(PartialEq, Serialize, ToSchema)]
#[schema(as = Refund)]
pub struct RefundView {
    pub id: String,
    order_id: String,
    /// Null when nothing had been paid.
    #[schema(required)]
    payment_id: Option<String>,
    method: Method,
    status: PaymentStatus,
    amount: i64,
    /// The tickets that it voided.
    ticket_ids: Vec<String>,
    #[schema(required)]
    reason: Option<String>,
    /// For staff: why it `failed`. The provider's code, or a sentence. After a dispute, which either
    /// names, the buyer's bank has taken the money back.
    #[schema(example = "expired_or_canceled_card")]
    failure_reason: Option<String>,
    /// For staff: the provider's code for why it is still `pending`.
    #[schema(example = "insufficient_funds")]
    pending_reason: Option<String>,
    created_at: Time,
    /// The name of the staff key that gave it. Null for one that nobody here asked for.
    #[schema(required)]
    taken_by: Option<String>,
}

#[derive(PartialEq, Serialize, ToSchema)]
struct InvoiceSummary {
    id: String,
    kind: InvoiceKind,
    number: i64,
    total: i64,
    issued_at: Time,
    #[schema(required)]
    due_at: Option<Time>,
}

impl Invoice {
    fn summary(&self) -> InvoiceSummary {
        let &Invoice { kind, number, total, issued_at, due_at, .. } = self;
        InvoiceSummary { id: self.id.clone(), kind, number, total, issued_at, due_at }
    }
}

impl Tagged for OrderView {
    fn etag(&self) -> ETag {
        self.etag
    }
}

impl Order {
    /// A refund's reasons can tell a buyer of the venue's balance. A viewer gets nothing that opens a
    /// door, or the buyer's page at the provider.
    pub(super) fn view_for(&self, caller: &Caller) -> OrderView {
        let mut view = self.view();
        if caller.is_only_viewer() {
            view.tickets.iter_mut().for_each(|ticket| ticket.code = None);
            view.payments.iter_mut().for_each(|payment| payment.redirect_url = None);
        } else if !caller.is_seller() {
            for refund in &mut view.refunds {
                (refund.failure_reason, refund.pending_reason) = (None, None);
            }
        }
        view
    }

    /// For sellers.
    pub fn view(&self) -> OrderView {
        let lines = self.lines.iter().zip(1..);
        OrderView {
            id: self.id.clone(),
            reference: self.reference.clone(),
            show_id: self.first_show_id.clone(),
            status: self.status,
            buyer: self.buyer.clone(),
            email_changes: self.email_changes.clone(),
            locale: self.locale.clone(),
            terms_accepted_at: self.terms_accepted_at,
            marketing_consent: self.marketing_consent_at.is_some(),
            marketing_consent_at: self.marketing_consent_at,
            tickets: self.tickets.iter().map(|ticket| ticket.view(self)).collect(),
            lines: lines.map(|(line, position)| line.view(&self.id, position)).collect(),
            donation: self.donation(),
            total: self.total(),
            tax: self.tax(),
            amount_paid: self.amount_paid(),
            amount_refunded: self.amount_refunded(),
            balance_due: self.balance_due(),
            amount_owed: self.amount_owed(),
            currency: self.currency.clone(),
            promo_code: self.promo_code.clone(),
            created_at: self.created_at,
            paid_at: self.paid_at,
            expires_at: self.expires_at,
            on_collection: self.on_collection,
            reopened_as: self.reopened_as.clone(),
            renewal_of: self.renewal_of.clone(),
            seats_not_renewed: self.seats_not_renewed.clone(),
            invoices: self.invoices.iter().map(Invoice::summary).collect(),
            payments: self.payments.iter().map(Payment::view).collect(),
            refunds: self.refunds.iter().map(Refund::view).collect(),
            metadata: self.metadata.clone(),
            etag: ETag { version: self.version, expired: self.status == OrderStatus::Expired },
        }
    }
}

impl Ticket {
    fn view(&self, order: &Order) -> TicketView {
        TicketView {
            id: self.id.clone(),
            show_id: self.show_id.clone(),
            seat_id: self.seat_id,
            area_id: self.area_id,
            label: self.label.clone(),
            category: self.category.clone(),
            accessible: self.accessible,
            ticket_type: self.ticket_type.clone(),
            amount: self.cost.amount,
            discount: self.cost.discount,
            fee: self.cost.fee(),
            package_id: self.package_id.clone(),
            package_seat: self.package_seat.clone(),
            status: order.status_of(self),
            code: order.has_been_paid().then(|| self.code.clone()),
        }
    }
}

impl Line {
    fn view(&self, order_id: &str, position: i64) -> LineView {
        let Line { kind, cause, show_id, ticket_id, amount, tax, created_at, .. } = self.clone();
        let id = Line::id(order_id, position);
        LineView { id, kind, cause, show_id, ticket_id, amount, tax, created_at }
    }
}

impl Payment {
    pub fn view(&self) -> PaymentView {
        PaymentView {
            id: self.id.clone(),
            order_id: self.order_id.clone(),
            method: self.method,
            status: self.status,
            amount: self.amount,
            redirect_url: self.redirect_url.clone(),
            created_at: self.created_at,
            taken_by: self.taken_by.clone(),
        }
    }
}

impl Refund {
    pub fn view(&self) -> RefundView {
        RefundView {
            id: self.id.clone(),
            order_id: self.order_id.clone(),
            payment_id: self.payment_id.clone(),
            method: self.method,
            status: self.status,
            amount: self.amount,
            ticket_ids: self.ticket_ids.clone(),
            reason: self.reason.clone(),
            failure_reason: self.failure_reason.clone(),
            pending_reason: self.pending_reason.clone(),
            created_at: self.created_at,
            taken_by: self.taken_by.clone(),
        }
    }
}
