//! The background work of `serve`. It tidies up and calls out; no invariant waits for it.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, join_all};

use crate::carts::{self, Cart};
use crate::context::Ctx;
use crate::db::{Db, Tx};
use crate::http::idempotency;
use crate::jobs::lease::{self, Fence};
use crate::jobs::worker::{Worker, logged};
use crate::management;
use crate::problem::Result;
use crate::seats::{HallCache, quota};
use crate::{
    audience, events, letters, orders, payments, queue, renewals, waiting, waitlist, webhooks,
};

/// Well within the lease, which this also renews.
const POLL_LEASE: Duration = Duration::from_secs(2);
const OFTEN: Duration = Duration::from_millis(200);
const ROWS_PER_CHORE: i64 = 500;
const ROUNDS_PER_TURN: usize = 20;

/// Returns how many rows it dealt with.
type Chore = for<'tx> fn(&'tx mut Tx) -> BoxFuture<'tx, Result<u64>>;

const CHORES: [Chore; 10] = [
    |tx| Box::pin(idempotency::prune(tx, ROWS_PER_CHORE)),
    |tx| Box::pin(Cart::prune(tx, ROWS_PER_CHORE)),
    |tx| Box::pin(orders::mark_expired(tx, ROWS_PER_CHORE)),
    |tx| Box::pin(payments::queue_due_payments(tx, ROWS_PER_CHORE)),
    |tx| Box::pin(quota::reclaim_lapsed(tx)),
    |tx| Box::pin(events::log::prune(tx, ROWS_PER_CHORE)),
    |tx| Box::pin(webhooks::prune(tx, ROWS_PER_CHORE)),
    |tx| Box::pin(letters::Ration::prune(tx, ROWS_PER_CHORE)),
    |tx| Box::pin(queue::prune(tx)),
    |tx| Box::pin(waitlist::prune(tx, ROWS_PER_CHORE)),
];

fn workers() -> [Worker; 8] {
    [
        Worker::new(management::wind_up_show),
        Worker::new(payments::settle_payment),
        Worker::new(payments::send_refund),
        Worker::new(orders::return_deposits),
        Worker::new(renewals::make_offers),
        Worker::new(letters::send_mail),
        Worker::new(letters::send_bulk_mail),
        Worker::new(letters::write_to_entry),
    ]
}

/// Runs until shutdown, and finishes what it has in hand.
pub async fn run(ctx: &Ctx) {
    let jobs = join_all(workers().map(|worker| worker.run(ctx)));
    let events = often(ctx, || events::log::catch_up(&ctx.db));
    let queues = often(ctx, || queue::advance_all(&ctx.db));
    // In a fixed order, so that a seeded test can be replayed.
    tokio::join!(biased; jobs, events, queues, webhooks::sender::run(ctx), lead(ctx));
}

/// Runs every job and delivery that is due, and those that they queue, for callers that move the clock themselves.
pub async fn run_due_jobs(ctx: &Ctx) {
    logged(queue::advance_all(&ctx.db).await);
    look_round_once(ctx).await;
    run_due_jobs_of(ctx, |_| true).await;
    logged(events::log::catch_up(&ctx.db).await);
    webhooks::sender::run_due(ctx).await;
}

pub async fn run_due_jobs_of(ctx: &Ctx, is_wanted: impl Fn(&str) -> bool) {
    loop {
        let mut ran = 0;
        for worker in workers() {
            if is_wanted(worker.kind) {
                ran += worker.run_due(ctx).await;
            }
        }
        if ran == 0 {
            break;
        }
    }
}

pub async fn look_round_once(ctx: &Ctx) {
    look_round(ctx, &HallCache::new(ctx.db.clone())).await;
}

/// For what every replica does.
async fn often<T, F: Future<Output = Result<T>>>(ctx: &Ctx, work: impl Fn() -> F) {
    while !ctx.shutdown.is_cancelled() {
        logged(work().await);
        ctx.shutdown.run_until_cancelled(tokio::time::sleep(OFTEN)).await;
    }
}

async fn lead(ctx: &Ctx) {
    let (me, halls) = (ctx.db.random.id("replica"), HallCache::new(ctx.db.clone()));
    while !ctx.shutdown.is_cancelled() {
        if let Some(Some(fence)) = logged(lease::acquire(&ctx.db, &me).await) {
            logged(do_chores(&ctx.db, fence).await);
            look_round(ctx, &halls).await;
        }
        ctx.shutdown.run_until_cancelled(tokio::time::sleep(POLL_LEASE)).await;
    }
    logged(lease::resign(&ctx.db, &me).await);
}

/// What is safe for any number to do at once, and left to the leader because one is enough.
async fn look_round(ctx: &Ctx, halls: &Arc<HallCache>) {
    logged(audience::queue_reminders(ctx).await);
    logged(carts::make_due_offers(ctx, halls).await);
    logged(waiting::take_samples(&ctx.db).await);
}

/// The leader's periodic work. Each chore has short transactions of its own, so that none waits for a
/// lock while it has another chore's.
pub async fn do_chores(db: &Db, fence: Fence) -> Result<()> {
    for chore in CHORES {
        for _ in 0..ROUNDS_PER_TURN {
            let round = async move |tx: &mut Tx| {
                fence.check(tx).await?;
                chore(tx).await
            };
            if db.write("do_chores", round).await? < ROWS_PER_CHORE as u64 {
                break;
            }
        }
    }
    Ok(())
}
