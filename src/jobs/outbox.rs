//! Calls to the outside world: recorded with their cause, made after it, retried until they work.
//!
//! A task can run more than once, since its server may die between doing it and saying so.

use std::future::Future;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, join_all};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{Json, Tx};
use crate::ids::new_id;
use crate::problem::{Code, Problem, Result};

const JOBS_AT_ONCE: i64 = 8;
const RUN_TIMEOUT: Duration = Duration::from_secs(15);
/// Longer than a run can take, so that a job comes back only when its server has died.
const CLAIM_SECONDS: i64 = 20;
const MAX_ATTEMPTS: i64 = 20;
const MAX_DELAY_SECONDS: i64 = 3600;

pub trait Task: Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: &str;

    /// The order or show that staff should look at if this fails.
    fn subject(&self) -> &str;
}

pub async fn enqueue<T: Task>(tx: &mut Tx, task: T) -> Result<()> {
    let now = tx.now;
    tx.sql(
        "INSERT INTO jobs (id, kind, subject, task, run_at, created_at) VALUES ($1, $2, $3, $4, $5, $5)",
    )
    .bind(new_id("job"))
    .bind(T::KIND)
    .bind(task.subject())
    .bind(Json(&task))
    .bind(now)
    .run()
    .await
    .map(drop)
}

/// Drops the jobs of one kind about `subject`.
pub async fn discard<T: Task>(tx: &mut Tx, subject: &str) -> Result<()> {
    let delete = tx.sql("DELETE FROM jobs WHERE kind = $1 AND subject = $2");
    delete.bind(T::KIND).bind(subject).run().await.map(drop)
}

/// Runs one kind of task. Each kind has its own, so that a slow mail server delays no refund.
#[derive(Clone)]
pub struct Worker {
    kind: &'static str,
    run: Arc<dyn Fn(Ctx, Value) -> BoxFuture<'static, Result<()>> + Send + Sync>,
}

#[derive(sqlx::FromRow)]
struct Claimed {
    id: String,
    task: Json<Value>,
    attempts: i64,
}

impl Worker {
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

    /// Runs some of the jobs that are due, and returns how many.
    pub async fn run_due(&self, ctx: &Ctx) -> Result<usize> {
        let jobs = self.claim(ctx).await?;
        let finished = join_all(jobs.into_iter().map(|job| self.attempt(ctx, job))).await;
        finished.into_iter().try_fold(0, |count, result| result.map(|()| count + 1))
    }

    async fn claim(&self, ctx: &Ctx) -> Result<Vec<Claimed>> {
        let due: Option<String> = (ctx.db.read().await?)
            .sql("SELECT id FROM jobs WHERE kind = $1 AND run_at <= $2 LIMIT 1")
            .bind(self.kind)
            .bind(ctx.db.clock.now())
            .value()
            .await?;
        if due.is_none() {
            return Ok(Vec::new());
        }
        let kind = self.kind;
        ctx.db
            .write("claim_jobs", async move |tx| {
                let now = tx.now;
                // Any job will do, so one that another replica is claiming is skipped.
                tx.sql(
                    "WITH due AS MATERIALIZED (
                       SELECT id FROM jobs WHERE kind = $1 AND run_at <= $2
                       ORDER BY run_at LIMIT $3 FOR UPDATE SKIP LOCKED)
                     UPDATE jobs SET run_at = $4, attempts = attempts + 1
                     WHERE id IN (SELECT id FROM due) RETURNING id, task, attempts",
                )
                .bind(kind)
                .bind(now)
                .bind(JOBS_AT_ONCE)
                .bind(now.plus_seconds(CLAIM_SECONDS))
                .all()
                .await
            })
            .await
    }

    async fn attempt(&self, ctx: &Ctx, job: Claimed) -> Result<()> {
        let Claimed { id, task, attempts } = job;
        let outcome = (tokio::time::timeout(RUN_TIMEOUT, (self.run)(ctx.clone(), task.0)).await)
            .unwrap_or_else(|_| Err(Code::ProviderUnavailable.because("no answer in time")));
        let error = outcome.err().map(|problem| problem.to_string().replace('\0', ""));
        if error.is_some() {
            // The error may quote a buyer's address, so it stays in the row, where erasing finds it.
            tracing::warn!(job = id, kind = self.kind, attempts, "job failed; see GET /v1/jobs");
        }
        ctx.db
            .write("finish_job", async move |tx| {
                let retry_at = next_attempt(tx.now, attempts);
                match error {
                    None => tx.sql("DELETE FROM jobs WHERE id = $1").bind(id),
                    Some(error) => tx
                        .sql("UPDATE jobs SET run_at = $2, last_error = $3 WHERE id = $1")
                        .bind(id)
                        .bind(retry_at)
                        .bind(error),
                }
                .run()
                .await
            })
            .await
            .map(drop)
    }
}

/// Doubles from a second to an hour. The jitter spreads out jobs that one outage failed together.
fn next_attempt(now: Time, attempts: i64) -> Option<Time> {
    (attempts < MAX_ATTEMPTS).then(|| {
        let ceiling_millis = (1 << (attempts - 1)).min(MAX_DELAY_SECONDS) * 1000;
        let delay_millis = rand::random_range(ceiling_millis / 2..=ceiling_millis);
        Time::from_unix_millis(now.unix_millis() + delay_millis)
    })
}
