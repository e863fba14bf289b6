//! The cap on places that one address holds without paying, so that a script cannot sit on a hall.

use super::cart::Cart;
use crate::db::Tx;
use crate::problem::{Code, Result};
use crate::shows::Terms;

/// A buyer's address, as the rate limit knows it.
#[derive(Clone)]
pub struct Client {
    pub pseudonym: String,
    pub max_unpaid_places: i64,
}

impl Client {
    /// Counts in the database, so every replica agrees and a lapsed hold stops counting by itself.
    /// It takes no lock: holds in flight together can pass the cap by their own size.
    pub(super) async fn answer_for(&self, tx: &mut Tx, cart: &Cart, terms: &Terms) -> Result<()> {
        let now = tx.now;
        let elsewhere: Option<i64> = tx
            .sql(
                "SELECT CAST(COALESCE(sum(places), 0) AS BIGINT) FROM carts
                 WHERE client = $1 AND id <> $2 AND CASE WHEN order_id IS NULL THEN expires_at > $3
                   ELSE (SELECT status = 'pending' AND expires_at > $3 FROM orders WHERE id = order_id) END
                   AND expires_at > $4",
            )
            .bind(&self.pseudonym)
            .bind(&cart.id)
            .bind(now)
            .bind(now.plus_seconds(-terms.payment_seconds))
            .value()
            .await?;
        let cap = self.max_unpaid_places.max(terms.max_seats_per_cart);
        if elsewhere.unwrap_or(0) + cart.items.len() as i64 > cap {
            let advice =
                format!("This address may hold {cap} places unpaid. Pay for some or release them.");
            return Err(Code::RateLimited.because(advice));
        }
        Ok(())
    }
}
