//! Seeing what was sent to a webhook, and sending it again.

use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::deliveries::{self, Delivery, DeliveryStatus, TEST_TYPE};
use super::webhook::Webhook;
use crate::auth::Admin;
use crate::context::Ctx;
use crate::db::Tx;
use crate::events::{Details, Event};
use crate::http::{List, Page, Params, Path, Reply, Routes};
use crate::problem::{Code, Problem, Result};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_deliveries))
        .routes(routes!(test_webhook))
        .routes(routes!(retry_delivery))
        .routes(routes!(retry_deliveries))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct DeliveryFilter {
    status: Option<DeliveryStatus>,
}

/// With the condition of the index that has them.
macro_rules! deliveries_where {
    ($condition:literal) => {
        concat!(
            "SELECT * FROM deliveries WHERE webhook_id = $1 AND event_id < $2 AND ",
            $condition,
            " ORDER BY event_id DESC LIMIT $3"
        )
    };
}

/// List a webhook's deliveries
///
/// One that is over is kept for 30 days after its last attempt.
#[utoipa::path(get, path = "/v1/webhooks/{id}/deliveries", tag = "Events", security(("bearer" = ["admin"])),
    params(DeliveryFilter, Page),
    responses((status = 200, description = "Newest first", body = List<Delivery>)))]
async fn list_deliveries(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    Params(filter): Params<DeliveryFilter>,
    page: Page,
) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    Webhook::load(&mut conn, &id).await?;
    let query = conn.sql(match filter.status {
        None => deliveries_where!("TRUE"),
        Some(DeliveryStatus::Pending) => deliveries_where!("run_at IS NOT NULL"),
        Some(DeliveryStatus::Succeeded) => deliveries_where!("status = 'succeeded'"),
        Some(DeliveryStatus::Failed) => deliveries_where!("status = 'failed'"),
    });
    let found = query.bind(id).bind(page.before_id()?).bind(page.rows_to_fetch()).all().await?;
    Ok(Reply::ok(&page.list(found, |delivery: &Delivery| delivery.event_id.clone())))
}

/// Send a test
///
/// It looks like an event of the type `webhook.test`, is not in the feed, and is tried once.
#[utoipa::path(post, path = "/v1/webhooks/{id}/test", tag = "Events", security(("bearer" = ["admin"])),
    responses(
        (status = 202, description = "The delivery, due now", body = Delivery),
        (status = 409, description = "`wrong_state`: the webhook is off")))]
async fn test_webhook(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    Path(id): Path<String>,
) -> Result<Reply> {
    ctx.db
        .write("test_webhook", async move |tx| {
            lock_enabled(tx, &id).await?;
            let event_id = tx.random.id("evt");
            let test = Event {
                id: event_id.clone(),
                r#type: TEST_TYPE.to_owned(),
                created_at: tx.now,
                actor: staff.actor(),
                order_id: None,
                show_ids: Vec::new(),
                details: Details::default(),
                position: 0,
            };
            deliveries::queue(tx, &id, &[test]).await?;
            make_due(tx, &id, &event_id).await
        })
        .await
}

/// Send one delivery again
///
/// Its three days start afresh, also if it has succeeded.
#[utoipa::path(post, path = "/v1/webhooks/{id}/deliveries/{event_id}/retry", tag = "Events",
    security(("bearer" = ["admin"])),
    responses(
        (status = 202, description = "The delivery, due now unless it is being sent", body = Delivery),
        (status = 409, description = "`wrong_state`: the webhook is off")))]
async fn retry_delivery(
    State(ctx): State<Ctx>,
    _: Admin,
    Path((id, event_id)): Path<(String, String)>,
) -> Result<Reply> {
    ctx.db
        .write("retry_delivery", async move |tx| {
            lock_enabled(tx, &id).await?;
            make_due(tx, &id, &event_id).await
        })
        .await
}

#[derive(Serialize, ToSchema)]
struct Retried {
    /// How many deliveries are due now.
    count: u64,
}

/// Send again all that has not arrived
///
/// For a receiver that has been mended: each delivery that has failed or awaits a retry, but no test.
#[utoipa::path(post, path = "/v1/webhooks/{id}/retry", tag = "Events", security(("bearer" = ["admin"])),
    responses(
        (status = 202, description = "How many", body = Retried),
        (status = 409, description = "`wrong_state`: the webhook is off")))]
async fn retry_deliveries(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
) -> Result<Reply> {
    let retry = async move |tx: &mut Tx| {
        tx.expect_bulk_work();
        lock_enabled(tx, &id).await?;
        let now = tx.now;
        let update = tx.sql(
            "UPDATE deliveries SET status = 'pending', attempts = 0, run_at = $2
             WHERE webhook_id = $1 AND status <> 'succeeded' AND claim IS NULL AND type <> $3",
        );
        update.bind(&id).bind(now).bind(TEST_TYPE).run().await
    };
    let count = ctx.db.write("retry_deliveries", retry).await?;
    Ok(Reply::ok(&Retried { count }).with_status(StatusCode::ACCEPTED))
}

async fn lock_enabled(tx: &mut Tx, id: &str) -> Result<()> {
    let is_off = || Code::WrongState.because("This webhook is off. Set `enabled` first.");
    Webhook::lock(tx, id).await?.enabled.then_some(()).ok_or_else(is_off)
}

/// One that is being sent keeps its claim, or it would be sent twice.
async fn make_due(tx: &mut Tx, webhook_id: &str, event_id: &str) -> Result<Reply> {
    let now = tx.now;
    let update = tx.sql(
        "UPDATE deliveries SET status = 'pending', attempts = CASE WHEN claim IS NULL THEN 0 ELSE attempts END,
           run_at = CASE WHEN claim IS NULL THEN $3 ELSE run_at END
         WHERE webhook_id = $1 AND event_id = $2 RETURNING *",
    );
    let delivery = update.bind(webhook_id).bind(event_id).bind(now).optional::<Delivery>().await?;
    let delivery = delivery.ok_or_else(|| Problem::not_found("delivery"))?;
    Ok(Reply::ok(&delivery).with_status(StatusCode::ACCEPTED))
}
