//! The background work of `serve`. It tidies up and calls out; no invariant waits for it.

use std::time::Duration;

use futures_util::future::{join, join_all};

use crate::carts::Cart;
use crate::context::Ctx;
use crate::db::{Db, Tx};
use crate::http::idempotency;
use crate::jobs::lease::{self, Fence};
use crate::jobs::outbox::Worker;
use crate::management;
use crate::orders::{self, Order};
use crate::problem::Result;
use crate::seats::quota;

const POLL_JOBS: Duration = Duration::from_millis(200);
/// Well within the lease, which this also renews.
const POLL_LEASE: Duration = Duration::from_secs(2);
const ROWS_PER_CHORE: i64 = 500;
const ROUNDS_PER_TURN: usize = 20;

fn workers() -> [Worker; 4] {
    [
        Worker::new(management::wind_up_show),
        Worker::new(orders::settle_payment),
        Worker::new(orders::send_refund),
        Worker::new(orders::send_mail),
    ]
}

/// Runs until shutdown, and finishes what it has in hand.
pub async fn run(ctx: &Ctx) {
    let work = |worker: Worker| async move {
        while !ctx.shutdown.is_cancelled() {
            if logged(worker.run_due(ctx).await).unwrap_or(0) == 0 {
                rest(ctx, POLL_JOBS).await;
            }
        }
    };
    join(join_all(workers().map(work)), lead(ctx)).await;
}

/// Runs every job that is due, and those that they queue, for callers that move the clock themselves.
pub async fn run_due_jobs(ctx: &Ctx) -> Result<()> {
    loop {
        let mut ran = 0;
        for worker in workers() {
            ran += worker.run_due(ctx).await?;
        }
        if ran == 0 {
            return Ok(());
        }
    }
}

async fn lead(ctx: &Ctx) {
    let me = crate::ids::new_id("replica");
    while !ctx.shutdown.is_cancelled() {
        if let Some(Some(fence)) = logged(lease::stand(&ctx.db, &me).await) {
            logged(do_chores(&ctx.db, fence).await);
        }
        rest(ctx, POLL_LEASE).await;
    }
    logged(lease::resign(&ctx.db, &me).await);
}

/// The leader's periodic work, in short transactions that each check the fencing token.
pub async fn do_chores(db: &Db, fence: Fence) -> Result<()> {
    for _ in 0..ROUNDS_PER_TURN {
        let round = async move |tx: &mut Tx| {
            fence.check(tx).await?;
            Ok([
                idempotency::prune(tx, ROWS_PER_CHORE).await?,
                Cart::prune(tx, ROWS_PER_CHORE).await?,
                Order::mark_expired(tx, ROWS_PER_CHORE).await?,
                orders::queue_due_payments(tx, ROWS_PER_CHORE).await?,
                quota::reclaim_lapsed(tx).await?,
            ])
        };
        if db.write("do_chores", round).await?.iter().all(|&rows| rows < ROWS_PER_CHORE as u64) {
            break;
        }
    }
    Ok(())
}

async fn rest(ctx: &Ctx, time: Duration) {
    ctx.shutdown.run_until_cancelled(tokio::time::sleep(time)).await;
}

fn logged<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| tracing::warn!(%error, "background work failed; it will be retried"))
        .ok()
}
