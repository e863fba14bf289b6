//! An order as the API shows it to staff.

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct OrderCopy {
    pub id: String,
    pub reference: String,
    pub status: String,
    pub paid_at: Option<String>,
    pub promo_code: Option<String>,
    pub donation: i64,
    pub total: i64,
    pub tax: i64,
    pub amount_paid: i64,
    pub amount_refunded: i64,
    pub balance_due: i64,
    pub amount_owed: i64,
    pub tickets: Vec<Ticket>,
    pub lines: Vec<Line>,
    pub payments: Vec<Money>,
    pub refunds: Vec<Money>,
    pub invoices: Vec<Document>,
}

/// An invoice or a credit note.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Document {
    pub kind: String,
    pub number: i64,
    pub total: i64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Ticket {
    pub id: String,
    pub show_id: String,
    pub seat_id: Option<i64>,
    pub status: String,
    pub amount: i64,
    pub fee: i64,
    pub package_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Line {
    pub id: String,
    pub kind: String,
    pub cause: String,
    pub show_id: Option<String>,
    pub ticket_id: Option<String>,
    pub amount: i64,
    pub tax: i64,
}

/// A payment or a refund.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Money {
    pub id: String,
    pub payment_id: Option<String>,
    pub method: String,
    pub status: String,
    pub amount: i64,
    pub taken_by: Option<String>,
    pub reason: Option<String>,
}

impl Money {
    pub fn has_succeeded(&self) -> bool {
        self.status == "succeeded"
    }

    pub fn is_to_hand_back(&self) -> bool {
        self.status == "pending" && self.method != "stripe"
    }
}

pub fn sum_of(money: &[Money], which: impl Fn(&Money) -> bool) -> i64 {
    money.iter().filter(|it| which(it)).map(|it| it.amount).sum()
}

impl OrderCopy {
    pub fn sum(&self, which: impl Fn(&Line) -> bool) -> i64 {
        self.lines.iter().filter(|line| which(line)).map(|line| line.amount).sum()
    }

    pub fn net(&self) -> i64 {
        self.sum(|_| true)
    }

    pub fn invoiced(&self) -> i64 {
        self.invoices.iter().map(|document| document.total).sum()
    }

    /// Its show was cancelled before it was paid for, so it is not in the `total`.
    pub fn has_dropped(&self, ticket: &Ticket) -> bool {
        self.lines
            .iter()
            .any(|it| it.cause == "cancellation" && it.ticket_id.as_ref() == Some(&ticket.id))
    }

    pub fn kept_tickets(&self) -> impl Iterator<Item = &Ticket> {
        self.tickets.iter().filter(|ticket| !self.has_dropped(ticket))
    }

    pub fn held(&self) -> i64 {
        self.amount_paid - self.amount_refunded
    }

    /// A paid order's balance can be waived, though none of it goes back.
    pub fn most_to_refund(&self) -> i64 {
        self.held() + if self.paid_at.is_some() { self.balance_due } else { 0 }
    }

    /// The lines that are in the books.
    pub fn counted(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|_| self.paid_at.is_some())
    }

    pub fn valid_tickets(&self) -> Vec<Ticket> {
        self.tickets.iter().filter(|ticket| ticket.status == "valid").cloned().collect()
    }

    pub fn has_lapsed(&self) -> bool {
        matches!(&*self.status, "expired" | "cancelled")
    }

    pub fn has_open_payment(&self) -> bool {
        self.payments.iter().any(|payment| payment.status == "pending")
    }

    /// Then a ticket may be worth less than its price.
    pub fn is_adjusted(&self) -> bool {
        self.lines.iter().any(|line| line.kind == "adjustment")
    }

    /// Also an order that has ended unpaid, and has no money left.
    pub fn is_settled(&self) -> bool {
        (self.balance_due, self.amount_owed) == (0, 0)
            && self.refunds.iter().all(|refund| refund.status != "pending")
    }
}
