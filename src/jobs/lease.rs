//! Leader election: a lease that runs out, and a fencing token for the leader that overslept.

use crate::db::{Db, Tx};
use crate::problem::{Code, Result};

pub const LEASE_SECONDS: i64 = 10;

/// Proof of having been elected. It may be stale by the time that it is used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fence(i64);

/// Takes the lease if it has run out, or renews it if `candidate` has it. The token rises with
/// every new term.
pub async fn acquire(db: &Db, candidate: &str) -> Result<Option<Fence>> {
    let candidate = candidate.to_owned();
    db.write("stand_for_leader", async move |tx| {
        let now = tx.now;
        let token = tx
            .sql(
                "INSERT INTO leases (name, holder, fencing_token, expires_at)
                 VALUES ('leader', $1, 1, $3)
                 ON CONFLICT (name) DO UPDATE SET holder = $1, expires_at = $3,
                   fencing_token = leases.fencing_token + CASE WHEN leases.expires_at <= $2 THEN 1 ELSE 0 END
                 WHERE leases.holder = $1 OR leases.expires_at <= $2
                 RETURNING fencing_token",
            )
            .bind(candidate)
            .bind(now)
            .bind(now.plus_seconds(LEASE_SECONDS))
            .value()
            .await?;
        Ok(token.map(Fence))
    })
    .await
}

/// Lets the next leader start without waiting for the lease to run out.
pub async fn resign(db: &Db, candidate: &str) -> Result<()> {
    let candidate = candidate.to_owned();
    db.write("resign", async move |tx| {
        tx.sql("UPDATE leases SET expires_at = 0 WHERE holder = $1").bind(candidate).run().await
    })
    .await
    .map(drop)
}

impl Fence {
    /// The first step of every periodic write. The shared lock keeps the lease from passing on
    /// between this check and the commit.
    pub async fn check(self, tx: &mut Tx) -> Result<()> {
        let now = tx.now;
        tx.sql(
            "SELECT fencing_token FROM leases
             WHERE name = 'leader' AND fencing_token = $1 AND expires_at > $2 FOR SHARE",
        )
        .bind(self.0)
        .bind(now)
        .value::<i64>()
        .await?
        .map(drop)
        .ok_or_else(|| Code::WrongState.because("this process is no longer the leader"))
    }
}
