//! The cap on the places that one address may hold unpaid, in carts and in orders. Each counts for
//! the show where it has most, so a subscriber's two seats are two, however many dates they have.

use std::collections::HashMap;

use crate::carts::{Cart, Client};
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Code, Result};
use crate::shows::Terms;

/// Holds in flight together can pass the server's cap by their own size. A show's own is a few seats,
/// so it is worth a lock.
pub async fn enforce_caps(
    tx: &mut Tx,
    carts: &[(&Client, &Cart)],
    dates: &[Terms],
) -> Result<Vec<Result<()>>> {
    let addresses = Vec::from_iter(carts.iter().map(|(client, _)| &*client.pseudonym));
    if dates.iter().any(|terms| terms.max_unpaid_per_address.is_some()) {
        tx.lock_names(addresses.iter().map(|address| format!("address {address}")).collect())
            .await?;
    }
    // Nearly every address is under its caps even if all that it has had lately is unpaid.
    let longest = dates.iter().map(|terms| terms.payment_seconds).max().unwrap_or(0);
    let since = tx.now.plus_seconds(-longest);
    let lately = tx.sql(
        "SELECT client, CAST(sum(places) AS BIGINT) FROM carts
         WHERE client = ANY($1) AND expires_at > $2 GROUP BY client",
    );
    let lately =
        HashMap::<String, i64>::from_iter(lately.bind_list(&addresses).bind(since).all().await?);

    let mut outcomes = Vec::new();
    for (client, cart) in carts {
        let of_shows = dates
            .iter()
            .filter_map(|it| Some((it, it.max_unpaid_per_address?, Some(&*it.show_id))));
        let of_server =
            (&dates[0], client.max_unpaid_places.max(dates[0].max_seats_per_cart), None);
        let (caps, mut outcome) = (Vec::from_iter(of_shows.chain([of_server])), Ok(()));
        for (terms, cap, only_show) in caps {
            if outcome.is_ok() && lately.get(&client.pseudonym).is_some_and(|&places| places > cap)
            {
                outcome = ensure_within(tx, client, cart, terms, cap, only_show).await;
            }
        }
        outcomes.push(outcome);
    }
    Ok(outcomes)
}

/// Counts in the database, so every replica agrees and a lapsed hold stops counting by itself.
async fn ensure_within(
    tx: &mut Tx,
    client: &Client,
    cart: &Cart,
    terms: &Terms,
    cap: i64,
    only_show: Option<&str>,
) -> Result<()> {
    let now = tx.now;
    let own = only_show
        .map_or(cart.most_places_in_a_show(), |id| cart.places_by_show().remove(id).unwrap_or(0));
    let enough_lapse_at: Option<Time> = tx
        .sql(
            "WITH others AS (
               SELECT places, CASE WHEN order_id IS NULL THEN expires_at ELSE
                 (SELECT expires_at FROM orders WHERE id = order_id AND status = 'pending') END AS deadline
               FROM carts WHERE client = $1 AND id <> $2 AND expires_at > $4 AND (show_id = COALESCE($6, show_id)
                 OR $6 IN (SELECT value FROM jsonb_array_elements_text(other_show_ids) AS value))),
             unpaid AS (
               SELECT deadline, sum(places) OVER (ORDER BY deadline DESC) AS lasting
               FROM others WHERE deadline > $3)
             SELECT deadline FROM unpaid WHERE lasting > $5 ORDER BY deadline DESC LIMIT 1",
        )
        .bind(&client.pseudonym)
        .bind(&cart.id)
        .bind(now)
        .bind(now.plus_seconds(-terms.payment_seconds))
        .bind(cap - own)
        .bind(only_show)
        .value()
        .await?;
    let Some(at) = enough_lapse_at else { return Ok(()) };
    let advice = format!(
        "Buyers at this address may hold {cap} places unpaid. There is room again as soon as some \
         are paid for or released."
    );
    Err(Code::RateLimited.because(advice).retry_after(now.until(at)))
}
