//! Ways to book four seats, all or none. Each returns what the buyer is told, and says yes only
//! after one durable commit in the database.

use std::time::Duration;

use clap::ValueEnum;
use redis::cmd;

use super::client::{Client, PARTY, Seat, Seats, all_free};
use crate::lab::backoff::back_off;
use crate::lab::locks::Lock;
use crate::lab::redis::KEY_SECONDS;
use crate::problem::Result;

/// A seat's version moves only when it is sold, so a higher limit would never be reached.
const FAILURES_BEFORE_LOCKING: u32 = 1;
const FIRST_BACKOFF: Duration = Duration::from_millis(4);
const LOCK_LIFE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Strategy {
    /// Read, then write: the control, which oversells
    Unguarded,
    /// SELECT … FOR UPDATE, then write
    Pessimistic,
    /// Read versions, write if they are unchanged, retry at once
    VersionCas,
    /// The same, with jittered backoff before a retry
    VersionCasBackoff,
    /// One UPDATE of the seats that are free: what the service does
    StateCas,
    /// version-cas, then pessimistic after a failure
    Hybrid,
    /// SET NX PX around the read and the write; by majority on several servers
    RedisLock,
    /// WATCH, MULTI and EXEC choose the winner, who then writes
    RedisWatch,
}

impl Strategy {
    pub fn name(self) -> String {
        self.to_possible_value().expect("none is skipped").get_name().to_owned()
    }

    pub fn needs_redis(self) -> bool {
        matches!(self, Strategy::RedisLock | Strategy::RedisWatch)
    }

    pub(super) async fn book(self, client: &mut Client, seats: &Seats) -> Result<bool> {
        match self {
            Strategy::Unguarded => unguarded(client, seats).await,
            Strategy::Pessimistic => pessimistic(client, seats).await,
            Strategy::VersionCas => version_cas(client, seats, None).await,
            Strategy::VersionCasBackoff => version_cas(client, seats, Some(FIRST_BACKOFF)).await,
            Strategy::StateCas => state_cas(client, seats).await,
            Strategy::Hybrid => hybrid(client, seats).await,
            Strategy::RedisLock => redis_lock(client, seats).await,
            Strategy::RedisWatch => redis_watch(client, seats).await,
        }
    }
}

/// A rival can book between the read and the write.
async fn unguarded(client: &mut Client, seats: &Seats) -> Result<bool> {
    let free = all_free(&client.read(seats).await?);
    if free {
        client.write_and_commit(seats).await?;
    }
    Ok(free)
}

/// Rivals wait from the read until the commit.
async fn pessimistic(client: &mut Client, seats: &Seats) -> Result<bool> {
    client.db.begin().await?;
    let lock = client.db.sql("SELECT * FROM {table} WHERE id = ANY($1) ORDER BY id FOR UPDATE");
    let free = all_free(&lock.bind_list(seats).all::<Seat>().await?);
    if free {
        client.write(seats).await?;
    }
    client.db.commit_if(free).await
}

/// The write fails if a rival came between, and the next read finds out what the rival did.
async fn version_cas(
    client: &mut Client,
    seats: &Seats,
    backoff: Option<Duration>,
) -> Result<bool> {
    let mut failures = 0;
    loop {
        let seen = client.read(seats).await?;
        if !all_free(&seen) || client.swap(seats, &seen).await? {
            return Ok(all_free(&seen));
        }
        if let Some(first) = backoff {
            back_off(first, failures).await;
        }
        failures += 1;
        client.retries += 1;
    }
}

/// The condition is the very thing that the buyer cares about, so a failure is the answer.
async fn state_cas(client: &mut Client, seats: &Seats) -> Result<bool> {
    client.db.begin().await?;
    let take = client.db.sql(
        "UPDATE {table} SET holder = $2, version = version + 1 WHERE id = ANY(ARRAY(
           SELECT id FROM {table} WHERE id = ANY($1) AND holder IS NULL ORDER BY id FOR UPDATE))",
    );
    let won = take.bind_list(seats).bind(client.id).run().await?;
    client.db.commit_if(won == PARTY as u64).await
}

/// Locks only once there is proof of a rival.
async fn hybrid(client: &mut Client, seats: &Seats) -> Result<bool> {
    for _ in 0..FAILURES_BEFORE_LOCKING {
        let seen = client.read(seats).await?;
        if !all_free(&seen) || client.swap(seats, &seen).await? {
            return Ok(all_free(&seen));
        }
        client.retries += 1;
    }
    pessimistic(client, seats).await
}

/// Safe only while no holder outlives its lock: see the `fencing` hazard.
async fn redis_lock(client: &mut Client, seats: &Seats) -> Result<bool> {
    let keys = client.keys(seats);
    let lock = Lock::acquire(&mut client.redis, keys, LOCK_LIFE).await?;
    client.retries += u64::from(lock.refusals);
    let booked = unguarded(client, seats).await;
    lock.release(&mut client.redis).await?;
    booked
}

/// `EXEC` does nothing if a watched key has changed. Safe only while Redis forgets nothing.
async fn redis_watch(client: &mut Client, seats: &Seats) -> Result<bool> {
    let keys = client.keys(seats);
    let (mut look, mut claim) = (redis::pipe(), redis::pipe());
    look.cmd("WATCH").arg(&keys).ignore().exists(&keys);
    for key in &keys {
        claim.atomic().set_ex(key, client.id, KEY_SECONDS);
    }
    while look.query_async::<(usize,)>(client.redis.first()).await? == (0,) {
        if claim.query_async::<Option<()>>(client.redis.first()).await?.is_some() {
            return client.write_and_commit(seats).await.map(|()| true);
        }
        client.retries += 1;
    }
    cmd("UNWATCH").exec_async(client.redis.first()).await?;
    Ok(false)
}
