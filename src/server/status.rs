//! Routes about the server itself.

use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::auth::Staff;
use crate::books::Method;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{Db, Recent};
use crate::http::{Reply, Routes};
use crate::jobs::Backlog;
use crate::problem::Result;

/// However many ask whether we are ready, the database is asked at most this often.
const READY_FOR: Duration = Duration::from_millis(250);
/// The other metrics matter most while the database is in trouble.
const BACKLOG_TIMEOUT: Duration = Duration::from_secs(2);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_shop))
        .routes(routes!(check_alive))
        .routes(routes!(check_ready))
        .routes(routes!(get_metrics))
        .layer(Extension(Recent::<()>::lasting(READY_FOR)))
}

#[derive(Serialize, ToSchema)]
struct Shop {
    /// The methods that buyers can pay by.
    payment_methods: Vec<Method>,
    sends_mail: bool,
    demo: bool,
    /// Where the public finds the shop, without a final slash. Null unless `--public-url` says.
    public_url: Option<String>,
    /// The server's clock, for countdowns that do not trust the device's.
    now: Time,
}

/// See what this server offers
#[utoipa::path(get, path = "/v1/shop", tag = "Server", security(()),
    responses((status = 200, description = "What a front end needs to know", body = Shop)))]
async fn get_shop(State(ctx): State<Ctx>) -> Reply {
    Reply::ok(&Shop {
        payment_methods: Method::offered_to_buyers(&ctx),
        sends_mail: ctx.mailer.is_some(),
        public_url: ctx.settings.public_url.is_some().then(|| ctx.public_url.clone()),
        demo: ctx.settings.demo,
        now: ctx.db.clock.now(),
    })
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// Check that the process is alive
#[utoipa::path(get, path = "/healthz", tag = "Server", security(()),
    responses((status = 200, description = "Alive", body = Health)))]
async fn check_alive() -> Reply {
    Reply::ok(&Health { status: "ok" })
}

/// Check that the database answers
#[utoipa::path(get, path = "/readyz", tag = "Server", security(()),
    responses((status = 200, description = "Ready", body = Health)))]
async fn check_ready(
    State(ctx): State<Ctx>,
    Extension(ready): Extension<Recent<()>>,
) -> Result<Reply> {
    let ask = async { ctx.db.read().await?.sql("SELECT name FROM secrets").run().await.map(drop) };
    ready.or_read(ask).await?;
    Ok(check_alive().await)
}

/// Read this process's metrics, for Prometheus
///
/// With `Accept: text/plain` and nothing else, the same text comes as that type.
#[utoipa::path(get, path = "/metrics", tag = "Server", security(("bearer" = ["door"]), ("bearer" = ["viewer"])),
    responses((status = 200, description = "OpenMetrics text",
        content((String = "application/openmetrics-text"), (String = "text/plain")))))]
async fn get_metrics(State(ctx): State<Ctx>, _: Staff, headers: HeaderMap) -> impl IntoResponse {
    measure_backlog(&ctx.db).await;
    // A scraper that lists `text/plain;version=0.0.4` means Prometheus's older format.
    let media = match headers.get(header::ACCEPT) {
        Some(accept) if accept == "text/plain" => "text/plain; charset=utf-8",
        _ => "application/openmetrics-text; version=1.0.0; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media), (header::VARY, "accept")], ctx.db.render_metrics())
}

async fn measure_backlog(db: &Db) {
    let backlog = tokio::time::timeout(BACKLOG_TIMEOUT, Backlog::read(db)).await;
    let (metrics, now) = (&db.metrics, db.clock.now());
    let gauges = [&metrics.jobs_waiting, &metrics.jobs_waiting_seconds, &metrics.jobs_failed];
    gauges.iter().for_each(|gauge| gauge.clear());
    let Ok(Ok(backlog)) = backlog else { return };
    for jobs in backlog.items {
        let seconds = now.unix_seconds() - jobs.waiting_since.unwrap_or(now).unix_seconds();
        for (gauge, value) in gauges.iter().zip([jobs.waiting, seconds, jobs.failed]) {
            gauge.get_or_create(&[("kind", jobs.kind.clone())]).set(value);
        }
    }
}
