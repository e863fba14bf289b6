//! Consent to marketing. An order records it, but it belongs to the address: a buyer who has given it
//! with five orders withdraws it once.

use super::store::LockedOrder;
use crate::auth::Actor;
use crate::books::Order;
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Problem, Result};

impl Order {
    pub(super) fn give_consent(&mut self, now: Time) -> Result<()> {
        if self.buyer.email.is_none() {
            return Err(Problem::invalid("/marketing_consent", "needs an email address"));
        }
        self.marketing_consent_at = Some(now);
        Ok(())
    }
}

/// The other orders with which one order's address has given it.
#[derive(Default)]
pub struct ConsentingOrders(Vec<String>);

impl ConsentingOrders {
    /// Locks that order too, as orders are locked in the order of their ids.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<ConsentingOrders> {
        let query = tx.sql(
            "SELECT id FROM orders WHERE id = $1 OR (marketing_consent_at IS NOT NULL
               AND email_key = (SELECT email_key FROM orders WHERE id = $1))
             ORDER BY id FOR NO KEY UPDATE",
        );
        let ids: Vec<String> = query.bind(id).column().await?;
        Ok(ConsentingOrders(ids.into_iter().filter(|other| other != id).collect()))
    }

    /// The caller saves `own`.
    pub async fn withdraw(self, tx: &mut Tx, own: &mut Order, by: &Actor) -> Result<()> {
        own.marketing_consent_at = None;
        for id in self.0 {
            let mut order = LockedOrder::lock(tx, &id).await?;
            order.marketing_consent_at = None;
            order.save(tx, by).await?;
        }
        Ok(())
    }
}
