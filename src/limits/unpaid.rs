//! The cap on the places that one address may hold unpaid, in carts and in orders. Each counts for
//! the show where it has most, so a subscriber's two seats are two, however many dates they have.

use crate::carts::{Cart, Client};
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Code, Result};
use crate::shows::Terms;

/// Counts in the database, so every replica agrees and a lapsed hold stops counting by itself.
/// It takes no lock: holds in flight together can pass the cap by their own size.
pub async fn enforce_cap(tx: &mut Tx, client: &Client, cart: &Cart, terms: &Terms) -> Result<()> {
    let now = tx.now;
    let cap = client.max_unpaid_places.max(terms.max_seats_per_cart);
    let enough_lapse_at: Option<Time> = tx
        .sql(
            "WITH others AS (
               SELECT places, CASE WHEN order_id IS NULL THEN expires_at ELSE
                 (SELECT expires_at FROM orders WHERE id = order_id AND status = 'pending') END AS deadline
               FROM carts WHERE client = $1 AND id <> $2 AND expires_at > $4),
             unpaid AS (
               SELECT deadline, sum(places) OVER (ORDER BY deadline DESC) AS lasting
               FROM others WHERE deadline > $3)
             SELECT deadline FROM unpaid WHERE lasting > $5 ORDER BY deadline DESC LIMIT 1",
        )
        .bind(&client.pseudonym)
        .bind(&cart.id)
        .bind(now)
        .bind(now.plus_seconds(-terms.payment_seconds))
        .bind(cap - cart.most_places_in_a_show())
        .value()
        .await?;
    let Some(at) = enough_lapse_at else { return Ok(()) };
    let advice = format!(
        "Buyers at this address may hold {cap} places unpaid. There is room again as soon as some \
         are paid for or released."
    );
    Err(Code::RateLimited.because(advice).retry_after(now.until(at)))
}
