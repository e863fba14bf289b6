//! Bounded decrement, for things that are all alike: standing places and uses of a code.
//!
//! A counter cannot lapse by the clock as a seat does. So each holder's share is a row with a
//! deadline, and a decrement that falls short first takes back the shares that have lapsed.
//! Deleting a share is what returns it, so it is returned once.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::clock::Time;
use crate::db::{Json, Tx};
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
    tx.rows(insert, ids).column(|id| *id).column(|_| capacity).column(|_| capacity).run().await
}

pub struct Share<'h> {
    pub holder: &'h str,
    /// As many as there are, within this.
    pub wanted: RangeInclusive<i64>,
    pub until: Time,
}

pub async fn take(tx: &mut Tx, id: &str, share: Share<'_>) -> Result<i64> {
    Ok(take_each(tx, id, &[share]).await?[0])
}

/// Returns how many each got: 0 if not even its fewest. While there are enough, one update serves
/// them all. After that the counter is locked, and they are served in turn.
pub async fn take_each(tx: &mut Tx, id: &str, shares: &[Share<'_>]) -> Result<Vec<i64>> {
    let mut given = Vec::from_iter(shares.iter().map(|share| *share.wanted.end()));
    if !decrement(tx, id, given.iter().sum()).await? {
        let mut left = reclaim(tx, id).await?;
        for (share, given) in shares.iter().zip(&mut given) {
            *given = if left < *share.wanted.start() { 0 } else { left.min(*given) };
            left -= *given;
        }
        if !decrement(tx, id, given.iter().sum()).await? {
            return Ok(vec![0; shares.len()]);
        }
    }
    let served = Vec::from_iter(shares.iter().zip(&given).filter(|(_, given)| **given > 0));
    tx.rows(
        "INSERT INTO quota_holds (quota_id, holder, quantity, held_until) VALUES {rows}
         ON CONFLICT (quota_id, holder) DO UPDATE
           SET quantity = quota_holds.quantity + excluded.quantity, held_until = excluded.held_until",
        &served,
    )
    .column(|_| id)
    .column(|(share, _)| share.holder)
    .column(|(_, given)| **given)
    .column(|(share, _)| share.until)
    .run()
    .await?;
    Ok(given)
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

/// By each old holder: the new one, and the deadline in Unix milliseconds.
#[derive(Default)]
pub(super) struct Heirs<'h> {
    pub holders: BTreeMap<&'h str, Option<&'h str>>,
    pub deadlines: BTreeMap<&'h str, i64>,
}

/// Returns the size of each share that had not been reclaimed, by its new holder.
pub(super) async fn hand_over(
    tx: &mut Tx,
    id: &str,
    from: &[&str],
    heirs: &Heirs<'_>,
) -> Result<BTreeMap<String, i64>> {
    lock(tx, id).await?;
    let update = tx.sql(
        "UPDATE quota_holds SET holder = $3 ->> holder, held_until = CAST($4 ->> holder AS BIGINT)
         WHERE quota_id = $1 AND holder = ANY($2) RETURNING holder, quantity",
    );
    let update = update.bind(id).bind_list(from).bind(Json(&heirs.holders));
    Ok(BTreeMap::from_iter(update.bind(Json(&heirs.deadlines)).all().await?))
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
