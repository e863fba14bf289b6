//! Money that is still owed after a failed refund. That is work for staff, and no broken invariant.

use std::fmt::{self, Display};

use crate::db::Db;
use crate::money;
use crate::problem::Result;

#[derive(Debug)]
pub struct Debt {
    pub order_id: String,
    pub amount: i64,
    pub currency: String,
    /// Of the last refund that failed.
    pub reason: Option<String>,
}

impl Display for Debt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Debt { order_id, amount, currency, reason } = self;
        let amount = money::decimal(*amount, currency);
        write!(f, "NOTE: {order_id} is still owed {amount} {currency} after a failed refund")?;
        reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
    }
}

#[derive(sqlx::FromRow)]
struct Attempt {
    order_id: String,
    currency: String,
    payment_id: String,
    paid: i64,
    amount: i64,
    failed: bool,
    failure_reason: Option<String>,
    voided_tickets: bool,
}

pub async fn debts(db: &Db) -> Result<Vec<Debt>> {
    let attempts: Vec<Attempt> = (db.report().await?)
        .sql(
            "SELECT refunds.order_id, currency, payment_id, payments.amount AS paid, refunds.amount,
               refunds.status = 'failed' AS failed, failure_reason, ticket_ids <> '[]' AS voided_tickets
             FROM refunds JOIN payments ON payments.id = payment_id JOIN orders ON orders.id = refunds.order_id
             WHERE refunds.order_id IN (SELECT order_id FROM refunds WHERE status = 'failed')
             ORDER BY refunds.order_id, payment_id, refunds.id",
        )
        .all()
        .await?;
    let debts = attempts.chunk_by(|a, b| a.order_id == b.order_id).map(|of_order| Debt {
        order_id: of_order[0].order_id.clone(),
        // Sending back a second payment makes good nothing of the first.
        amount: of_order.chunk_by(|a, b| a.payment_id == b.payment_id).map(still_owed).sum(),
        currency: of_order[0].currency.clone(),
        reason: of_order.iter().rfind(|it| it.failed).and_then(|it| it.failure_reason.clone()),
    });
    Ok(debts.filter(|debt| debt.amount > 0).collect())
}

/// A refund does not say which one it repeats. So one of a plain amount, from here or from Stripe's
/// dashboard, is taken as an attempt at what was owed by then; one for tickets is a debt of its own.
fn still_owed(of_payment: &[Attempt]) -> i64 {
    // The buyer's bank has taken the money back.
    if of_payment.iter().flat_map(|it| &it.failure_reason).any(|reason| reason.contains("disput")) {
        return 0;
    }
    let owed = of_payment.iter().fold(0, |owed, attempt| match attempt {
        Attempt { voided_tickets: true, failed: true, amount, .. } => owed + amount,
        Attempt { voided_tickets: true, failed: false, .. } => owed,
        Attempt { voided_tickets: false, failed: true, amount, .. } => owed.max(*amount),
        Attempt { voided_tickets: false, failed: false, amount, .. } => (owed - amount).max(0),
    });
    let returned = of_payment.iter().filter(|attempt| !attempt.failed);
    // A refund of everything voids tickets, and has what was owed in it too.
    owed.min(of_payment[0].paid - returned.map(|attempt| attempt.amount).sum::<i64>())
}
