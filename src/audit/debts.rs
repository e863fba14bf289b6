//! Money that is still owed after a failed refund. That is work for staff, and no broken invariant.

use std::fmt::{self, Display};

use crate::db::Db;
use crate::money;
use crate::problem::Result;

#[derive(Debug, sqlx::FromRow)]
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
        let amount = money::with_currency(*amount, currency);
        write!(f, "NOTE: {order_id} is still owed {amount} after a failed refund")?;
        reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
    }
}

/// A pending order's money is its deposit. After a dispute, the buyer's bank has taken the money back.
pub async fn debts(db: &Db) -> Result<Vec<Debt>> {
    (db.report().await?)
        .sql(
            "SELECT orders.id AS order_id, -balance AS amount, currency, failure_reason AS reason
             FROM orders JOIN refunds ON refunds.order_id = orders.id
             WHERE balance <> 0 AND balance < 0 AND orders.status <> 'pending'
               AND refunds.id = (SELECT max(id) FROM refunds
                 WHERE order_id = orders.id AND status = 'failed' AND method = 'stripe')
               AND NOT EXISTS (SELECT 1 FROM refunds WHERE order_id = orders.id AND failure_reason LIKE '%disput%')
             ORDER BY orders.id",
        )
        .all()
        .await
}
