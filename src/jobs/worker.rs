//! Runs the jobs of one kind. Each kind has its own worker, so that a slow mail server delays no
//! refund.
//!
//! Claiming a job moves its `run_at` ahead, and the run keeps moving it. The job so comes due again
//! only when its server has died.

use std::sync::Arc;
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use futures_util::future::BoxFuture;
use serde_json::Value;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::outbox::Task;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{Db, Json};
use crate::problem::{Code, Problem, Result};
use crate::random::Random;

const JOBS_AT_ONCE: usize = 8;
const POLL: Duration = Duration::from_millis(200);
const RUN_TIMEOUT: Duration = Duration::from_secs(600);
const RENEW_EVERY: Duration = Duration::from_secs(10);
/// A minute for a rival's clock to be ahead, and time for a renewal to fail.
const CLAIM_SECONDS: i64 = 90;
/// A run that cannot say that it is over will be repeated, so it tries for a while.
const FINISH_RETRIES: ConstantBuilder =
    ConstantBuilder::new().with_delay(Duration::from_secs(2)).with_max_times(10);
const MAX_ATTEMPTS: i64 = 20;
const MAX_DELAY_SECONDS: i64 = 3600;

#[derive(Clone)]
pub struct Worker {
    pub kind: &'static str,
    run: Arc<dyn Fn(Ctx, Value) -> BoxFuture<'static, Result<()>> + Send + Sync>,
}

#[derive(Clone, sqlx::FromRow)]
struct Claimed {
    id: String,
    claim: String,
    task: Json<Value>,
    attempts: i64,
}

impl Worker {
    /// If `run` fails with a 4xx, trying again would not help, and the job waits for staff.
    pub fn new<T: Task, F>(run: fn(Ctx, T) -> F) -> Worker
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let run = move |ctx, task| -> BoxFuture<'static, Result<()>> {
            Box::pin(async move {
                run(ctx, serde_json::from_value(task).map_err(Problem::internal)?).await
            })
        };
        Worker { kind: T::KIND, run: Arc::new(run) }
    }

    /// Runs until shutdown, and finishes what it has in hand.
    pub async fn run(self, ctx: &Ctx) {
        while !ctx.shutdown.is_cancelled() {
            self.run_due(ctx).await;
            ctx.shutdown.run_until_cancelled(sleep(POLL)).await;
        }
    }

    /// Runs jobs until none is due, and returns how many. Each that ends makes room for the next.
    pub async fn run_due(&self, ctx: &Ctx) -> usize {
        let (mut running, mut started) = (JoinSet::new(), 0);
        loop {
            let room = JOBS_AT_ONCE - running.len();
            if room > 0 && !ctx.shutdown.is_cancelled() {
                for job in logged(self.claim(&ctx.db, room).await).unwrap_or_default() {
                    running.spawn(self.clone().attempt(ctx.clone(), job));
                    started += 1;
                }
            }
            if let Ok(None) = timeout(POLL, running.join_next()).await {
                return started;
            }
            while running.try_join_next().is_some() {}
        }
    }

    async fn claim(&self, db: &Db, most: usize) -> Result<Vec<Claimed>> {
        let due: Option<String> = (db.read().await?)
            .sql("SELECT id FROM jobs WHERE kind = $1 AND run_at <= $2 LIMIT 1")
            .bind(self.kind)
            .bind(db.clock.now())
            .value()
            .await?;
        if due.is_none() {
            return Ok(Vec::new());
        }
        let kind = self.kind;
        db.write("claim_jobs", async move |tx| {
            let now = tx.now;
            let claim = tx.random.id("run");
            // Any job will do, so one that another replica is claiming is skipped.
            tx.sql(
                "WITH due AS MATERIALIZED (
                   SELECT id FROM jobs WHERE kind = $1 AND run_at <= $2
                   ORDER BY run_at LIMIT $3 FOR UPDATE SKIP LOCKED)
                 UPDATE jobs SET run_at = $4, claim = $5, attempts = attempts + 1
                 WHERE id IN (SELECT id FROM due) RETURNING id, claim, task, attempts",
            )
            .bind(kind)
            .bind(now)
            .bind(most as i64)
            .bind(now.plus_seconds(CLAIM_SECONDS))
            .bind(claim)
            .all()
            .await
        })
        .await
    }

    async fn attempt(self, ctx: Ctx, job: Claimed) {
        let work = async {
            let run = timeout(RUN_TIMEOUT, (self.run)(ctx.clone(), job.task.0.clone())).await;
            let too_slow = |_| Err(Code::ProviderUnavailable.because("no answer in time"));
            let failure = run.unwrap_or_else(too_slow).err();
            if failure.is_some() {
                // The error may quote a buyer's address, so it stays in the row, where erasing finds it.
                let (id, attempts) = (&job.id, job.attempts);
                tracing::warn!(
                    job = id,
                    kind = self.kind,
                    attempts,
                    "job failed; see GET /v1/jobs"
                );
            }
            let finish = || job.clone().finish(&ctx.db, failure.clone());
            logged(finish.retry(FINISH_RETRIES).await);
        };
        let keep_claim = async {
            loop {
                sleep(RENEW_EVERY).await;
                logged(job.clone().renew(&ctx.db).await);
            }
        };
        // Unbiased, tokio would draw the order, and a seeded test could not be replayed.
        tokio::select! { biased; () = work => {}, () = keep_claim => {} }
    }
}

impl Claimed {
    async fn renew(self, db: &Db) -> Result<u64> {
        db.write("renew_claim", async move |tx| {
            let until = tx.now.plus_seconds(CLAIM_SECONDS);
            let update = tx.sql("UPDATE jobs SET run_at = $3 WHERE id = $1 AND claim = $2");
            update.bind(self.id).bind(self.claim).bind(until).run().await
        })
        .await
    }

    async fn finish(self, db: &Db, failure: Option<Problem>) -> Result<u64> {
        db.write("finish_job", async move |tx| {
            let Some(failure) = failure else {
                return tx.sql("DELETE FROM jobs WHERE id = $1").bind(self.id).run().await;
            };
            let gives_up = self.attempts >= MAX_ATTEMPTS || failure.code.status().is_client_error();
            let run_at = (!gives_up).then(|| next_attempt(tx.now, &tx.random, self.attempts));
            // A run that was paused past its claim must not free the job under its successor.
            tx.sql(
                "UPDATE jobs SET run_at = $3, last_error = $4, claim = NULL
                 WHERE id = $1 AND claim = $2",
            )
            .bind(self.id)
            .bind(self.claim)
            .bind(run_at)
            .bind(failure.to_string().replace('\0', ""))
            .run()
            .await
        })
        .await
    }
}

/// Doubles from a second to an hour. The jitter spreads out jobs that one outage failed together.
fn next_attempt(now: Time, random: &Random, attempts: i64) -> Time {
    let ceiling_millis = (1 << (attempts - 1)).min(MAX_DELAY_SECONDS) * 1000;
    let delay_millis = random.within(ceiling_millis / 2..=ceiling_millis);
    Time::from_unix_millis(now.unix_millis() + delay_millis)
}

pub fn logged<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| tracing::warn!(%error, "background work failed; it will be retried"))
        .ok()
}
