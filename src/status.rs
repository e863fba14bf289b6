//! Routes about the server itself.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::auth::Door;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::{Reply, Routes};
use crate::orders::Method;
use crate::problem::Result;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_shop))
        .routes(routes!(check_alive))
        .routes(routes!(check_ready))
        .routes(routes!(get_metrics))
}

#[derive(Serialize, ToSchema)]
struct Shop {
    /// The methods that buyers can pay by.
    payment_methods: Vec<Method>,
    sends_mail: bool,
    demo: bool,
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
async fn check_ready(State(ctx): State<Ctx>) -> Result<Reply> {
    ctx.db.read().await?.sql("SELECT name FROM secrets").run().await?;
    Ok(check_alive().await)
}

/// Read this process's metrics, for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "Server", security(("bearer" = ["door"])),
    responses((status = 200, description = "OpenMetrics text",
        content_type = "application/openmetrics-text", body = String)))]
async fn get_metrics(State(ctx): State<Ctx>, _: Door) -> impl IntoResponse {
    let media = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, media)], ctx.db.render_metrics())
}
