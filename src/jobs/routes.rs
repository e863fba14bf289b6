//! Background work that has gone wrong or fallen behind, for staff.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::auth::Seller;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Db;
use crate::http::{List, Page, Params, Path, Reply, Routes};
use crate::problem::{Problem, Result};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_failed_jobs))
        .routes(routes!(retry_job))
        .routes(routes!(get_backlog))
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct Job {
    id: String,
    /// Such as `send_mail`, `send_bulk_mail`, `send_refund`, `settle_payment`, `make_offers` or `wind_up_show`.
    kind: String,
    /// The id of the order or show that it is about.
    subject: String,
    attempts: i64,
    #[schema(required)]
    last_error: Option<String>,
    /// The next attempt. Null once the job has given up and waits for staff.
    #[schema(required)]
    run_at: Option<Time>,
    created_at: Time,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct JobFilter {
    /// The id of an order or a show.
    subject: Option<String>,
}

/// List the background jobs that have failed and not yet succeeded
#[utoipa::path(get, path = "/v1/jobs", tag = "Staff", security(("bearer" = ["seller"])),
    params(JobFilter, Page),
    responses((status = 200, description = "Oldest first", body = List<Job>)))]
async fn list_failed_jobs(
    State(ctx): State<Ctx>,
    _: Seller,
    Params(filter): Params<JobFilter>,
    page: Page,
) -> Result<Reply> {
    let jobs: Vec<Job> = (ctx.db.read().await?)
        .sql(
            "SELECT * FROM jobs WHERE last_error IS NOT NULL AND id > $1 AND subject = COALESCE($3, subject)
             ORDER BY id LIMIT $2",
        )
        .bind(page.after::<String>()?.unwrap_or_default())
        .bind(page.rows_to_fetch())
        .bind(filter.subject)
        .all()
        .await?;
    Ok(Reply::ok(&page.list(jobs, |job| job.id.clone())))
}

/// Run a failed job again now
#[utoipa::path(post, path = "/v1/jobs/{id}/retry", tag = "Staff", security(("bearer" = ["seller"])),
    responses((status = 200, description = "The job, due now unless it is running", body = Job)))]
async fn retry_job(State(ctx): State<Ctx>, _: Seller, Path(id): Path<String>) -> Result<Reply> {
    let job: Option<Job> = (ctx.db)
        .write("retry_job", async move |tx| {
            let now = tx.now;
            // One that is running keeps its claim, or it would run twice.
            tx.sql(
                "UPDATE jobs SET attempts = 0, run_at = CASE WHEN claim IS NULL THEN $2 ELSE run_at END
                 WHERE id = $1 RETURNING *",
            )
                .bind(id)
                .bind(now)
                .optional()
                .await
        })
        .await?;
    Ok(Reply::ok(&job.ok_or_else(|| Problem::not_found("job"))?))
}

#[derive(Serialize, ToSchema)]
pub struct Backlog {
    /// Only the kinds that have jobs.
    pub items: Vec<JobsOfKind>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct JobsOfKind {
    pub kind: String,
    /// Queued or running, and never yet failed.
    pub waiting: i64,
    /// Since when the oldest of those has waited.
    #[schema(required)]
    pub waiting_since: Option<Time>,
    /// Those that `list_failed_jobs` has.
    pub failed: i64,
}

impl Backlog {
    pub async fn read(db: &Db) -> Result<Backlog> {
        let mut conn = db.read().await?;
        let query = conn.sql(
            "SELECT kind, count(*) - count(last_error) AS waiting, count(last_error) AS failed,
               min(created_at) FILTER (WHERE last_error IS NULL) AS waiting_since
             FROM jobs GROUP BY kind ORDER BY kind",
        );
        Ok(Backlog { items: query.all().await? })
    }
}

/// See how much background work is waiting
#[utoipa::path(get, path = "/v1/jobs/backlog", tag = "Staff", security(("bearer" = ["seller"])),
    responses((status = 200, description = "By kind of job", body = Backlog)))]
async fn get_backlog(State(ctx): State<Ctx>, _: Seller) -> Result<Reply> {
    Ok(Reply::ok(&Backlog::read(&ctx.db).await?))
}
