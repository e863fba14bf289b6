//! Bounded decrement, for things that are all alike: standing places and uses of a code.
//!
//! A counter cannot lapse by the clock as a seat does. So each holder's share is a row with a
//! deadline, and a decrement that falls short first takes back the shares that have lapsed.
//! Deleting a share is what returns it, so it is returned once.

use std::ops::RangeInclusive;

use crate::clock::Time;
use crate::db::Tx;
use crate::problem::Result;

pub const MAX_USES: i64 = 1_000_000_000;

/// What a buyer could have now: the counter plus the lapsed shares. `$1` is the time.
#[macro_export]
macro_rules! quota_remaining {
    () => {
        "quotas.remaining + CAST(COALESCE((SELECT sum(quantity) FROM quota_holds
           WHERE quota_id = quotas.id AND held_until <= $1), 0) AS BIGINT)"
    };
}

pub async fn create(tx: &mut Tx, ids: &[&str], capacity: i64) -> Result<()> {
    let insert = "INSERT INTO quotas (id, capacity, remaining) VALUES {rows}";
    tx.insert_rows(insert, ids, |query, id| query.bind(*id).bind(capacity).bind(capacity)).await
}

/// Takes as many as it can within `wanted`, and returns how many: 0 if not even the fewest.
pub async fn take(
    tx: &mut Tx,
    id: &str,
    holder: &str,
    wanted: RangeInclusive<i64>,
    until: Time,
) -> Result<i64> {
    let mut quantity = *wanted.end();
    if !decrement(tx, id, quantity).await? {
        quantity = quantity.min(reclaim(tx, id).await?);
        if quantity < *wanted.start() || !decrement(tx, id, quantity).await? {
            return Ok(0);
        }
    }
    tx.sql(
        "INSERT INTO quota_holds (quota_id, holder, quantity, held_until) VALUES ($1, $2, $3, $4)
         ON CONFLICT (quota_id, holder)
         DO UPDATE SET quantity = quota_holds.quantity + $3, held_until = $4",
    )
    .bind(id)
    .bind(holder)
    .bind(quantity)
    .bind(until)
    .run()
    .await?;
    Ok(quantity)
}

/// The bound is the precondition.
async fn decrement(tx: &mut Tx, id: &str, quantity: i64) -> Result<bool> {
    let update =
        tx.sql("UPDATE quotas SET remaining = remaining - $2 WHERE id = $1 AND remaining >= $2");
    Ok(update.bind(id).bind(quantity).run().await? == 1)
}

/// Returns the lapsed shares to the counter, which stays locked, and gives its new value.
pub async fn reclaim(tx: &mut Tx, id: &str) -> Result<i64> {
    let now = tx.now;
    let remaining = lock(tx, id).await?;
    let lapsed: Vec<i64> = tx
        .sql("DELETE FROM quota_holds WHERE quota_id = $1 AND held_until <= $2 RETURNING quantity")
        .bind(id)
        .bind(now)
        .column()
        .await?;
    let lapsed: i64 = lapsed.iter().sum();
    decrement(tx, id, -lapsed).await?;
    Ok(remaining + lapsed)
}

/// Does nothing if the share has lapsed and been reclaimed.
pub async fn give_back(tx: &mut Tx, id: &str, holder: &str, quantity: i64) -> Result<()> {
    lock(tx, id).await?;
    let shrunk = tx
        .sql(
            "UPDATE quota_holds SET quantity = quantity - $3
             WHERE quota_id = $1 AND holder = $2 AND quantity >= $3",
        )
        .bind(id)
        .bind(holder)
        .bind(quantity)
        .run()
        .await?;
    if shrunk == 1 {
        decrement(tx, id, -quantity).await?;
    }
    Ok(())
}

/// Returns the size of the share: 0 if it has been reclaimed.
pub async fn hand_over(tx: &mut Tx, id: &str, from: &str, to: &str, until: Time) -> Result<i64> {
    lock(tx, id).await?;
    let share = tx
        .sql(
            "UPDATE quota_holds SET holder = $3, held_until = $4
             WHERE quota_id = $1 AND holder = $2 RETURNING quantity",
        )
        .bind(id)
        .bind(from)
        .bind(to)
        .bind(until)
        .value()
        .await?;
    Ok(share.unwrap_or(0))
}

/// False if more than `capacity` is in use.
pub async fn resize(tx: &mut Tx, id: &str, capacity: i64) -> Result<bool> {
    reclaim(tx, id).await?;
    let update = tx.sql(
        "UPDATE quotas SET remaining = remaining + $2 - capacity, capacity = $2
         WHERE id = $1 AND capacity - remaining <= $2",
    );
    Ok(update.bind(id).bind(capacity).run().await? == 1)
}

/// Tidies up after holders that never came back, and returns how many counters had any.
pub async fn reclaim_lapsed(tx: &mut Tx) -> Result<u64> {
    let now = tx.now;
    let lapsed = tx.sql(
        "SELECT id FROM quotas WHERE remaining < capacity AND EXISTS
           (SELECT 1 FROM quota_holds WHERE quota_id = quotas.id AND held_until <= $1)
         ORDER BY id LIMIT 20",
    );
    let ids: Vec<String> = lapsed.bind(now).column().await?;
    for id in &ids {
        reclaim(tx, id).await?;
    }
    Ok(ids.len() as u64)
}

/// Nobody touches a share without this. A holder that had its share and then wanted the counter
/// would deadlock with a rival that had the counter and was reclaiming the share.
pub(super) async fn lock(tx: &mut Tx, id: &str) -> Result<i64> {
    let query = tx.sql("SELECT remaining FROM quotas WHERE id = $1 FOR NO KEY UPDATE");
    Ok(query.bind(id).value().await?.unwrap_or(0))
}
