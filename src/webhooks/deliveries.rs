//! A webhook's outbox. As with a job, claiming a delivery moves its `run_at` ahead, so that it comes
//! due again if its server dies. Unlike jobs, deliveries are settled many at a time, and are kept.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::outcome::Outcome;
use crate::clock::Time;
use crate::db::Tx;
use crate::events::Event;
use crate::problem::Result;

pub const TEST_TYPE: &str = "webhook.test";
const KEPT_SECONDS: i64 = 30 * 86_400;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum DeliveryStatus {
    Pending,
    Succeeded,
    Failed,
}

/// One event on its way to one webhook.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Delivery {
    /// The `webhook-id` header.
    pub event_id: String,
    /// The event's, or `webhook.test`.
    r#type: String,
    /// `failed` once it has been given up.
    status: DeliveryStatus,
    /// Since it was queued, or last sent again.
    attempts: i64,
    #[schema(required)]
    last_attempt_at: Option<Time>,
    #[schema(required)]
    #[sqlx(rename = "run_at")]
    next_attempt_at: Option<Time>,
    /// Of the last attempt that has ended. Null if it got no answer.
    #[schema(required)]
    response_status: Option<i64>,
    /// Why that attempt failed.
    #[schema(required)]
    error: Option<String>,
    /// The request's body, as it is signed.
    payload: String,
    created_at: Time,
}

#[derive(Clone, sqlx::FromRow)]
pub struct Claimed {
    pub event_id: String,
    pub payload: String,
    r#type: String,
    claim: String,
    pub attempts: i64,
}

pub async fn queue(tx: &mut Tx, webhook_id: &str, events: &[Event]) -> Result<()> {
    let now = tx.now;
    let payload = |it: &Event| json!({ "type": it.r#type, "timestamp": it.created_at, "data": it });
    tx.rows(
        "INSERT INTO deliveries (webhook_id, event_id, type, payload, run_at, created_at) VALUES {rows}",
        events)
.column(|_| webhook_id)
.column(|event| &event.id)
.column(|event| &event.r#type)
.column(|event| payload(event).to_string())
.column(|_| now)
.column(|_| now)
.run()
.await
}

/// Oldest first. Nobody else sends them before `until`.
pub async fn claim(
    tx: &mut Tx,
    webhook_id: &str,
    most: usize,
    until: Time,
) -> Result<Vec<Claimed>> {
    let (now, claim) = (tx.now, tx.random.id("run"));
    let claim = tx
        .sql(
            "UPDATE deliveries SET run_at = $4, claim = $5, attempts = attempts + 1, last_attempt_at = $2
             WHERE webhook_id = $1 AND event_id = ANY(ARRAY(
               SELECT event_id FROM deliveries WHERE webhook_id = $1 AND run_at <= $2
               ORDER BY run_at, event_id LIMIT $3))
             RETURNING event_id, payload, type, claim, attempts",
        )
        .bind(webhook_id)
        .bind(now)
        .bind(most as i64)
        .bind(until)
        .bind(claim);
    let mut claimed: Vec<Claimed> = claim.all().await?;
    claimed.sort_by(|a, b| a.event_id.cmp(&b.event_id));
    Ok(claimed)
}

/// One statement for all the attempts that ended alike.
pub async fn settle(tx: &mut Tx, webhook_id: &str, ended: &[(Claimed, Outcome)]) -> Result<()> {
    let mut alike = BTreeMap::<_, Vec<&str>>::new();
    for (delivery, outcome) in ended {
        let key = (&delivery.claim, delivery.attempts, delivery.r#type == TEST_TYPE, outcome);
        alike.entry(key).or_default().push(&delivery.event_id);
    }
    for ((claim, attempts, is_test, outcome), event_ids) in alike {
        let run_at = outcome.next_attempt(attempts, &tx.moment()).filter(|_| !is_test);
        let status = match (run_at, &outcome.error) {
            (Some(_), _) => DeliveryStatus::Pending,
            (None, None) => DeliveryStatus::Succeeded,
            (None, Some(_)) => DeliveryStatus::Failed,
        };
        // A run that was paused past its claim must not undo what its successor did.
        tx.sql(
            "UPDATE deliveries SET status = $4, run_at = $5, response_status = $6, error = $7, claim = NULL
             WHERE webhook_id = $1 AND event_id = ANY($2) AND claim = $3",
        )
        .bind(webhook_id)
        .bind_list(&event_ids)
        .bind(claim)
        .bind(status)
        .bind(run_at)
        .bind(outcome.status)
        .bind(&outcome.error)
        .run()
        .await?;
    }
    Ok(())
}

/// Makes due each delivery that awaits a retry.
pub async fn end_backoff(tx: &mut Tx, webhook_id: &str) -> Result<()> {
    let now = tx.now;
    tx.expect_bulk_work();
    let update = tx.sql(
        "UPDATE deliveries SET run_at = $2 WHERE webhook_id = $1 AND run_at > $2 AND claim IS NULL",
    );
    update.bind(webhook_id).bind(now).run().await.map(drop)
}

/// Returns how many finished deliveries went. It skips locked rows, so it needs no webhook's lock.
pub async fn prune(tx: &mut Tx, most: i64) -> Result<u64> {
    let cutoff = tx.now.plus_seconds(-KEPT_SECONDS);
    let delete = tx.sql(
        "DELETE FROM deliveries WHERE (webhook_id, event_id) IN (
           SELECT webhook_id, event_id FROM deliveries WHERE run_at IS NULL AND last_attempt_at < $1
           LIMIT $2 FOR UPDATE SKIP LOCKED)",
    );
    delete.bind(cutoff).bind(most).run().await
}
