//! Sends each webhook's deliveries from a task of its own, so that a slow receiver delays only itself.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::courier::{Courier, TIMEOUT};
use super::deliveries::{self, Claimed};
use super::outcome::Outcome;
use super::webhook::Webhook;
use crate::context::Ctx;
use crate::db::{Db, Tx};
use crate::events::log;
use crate::jobs::worker::logged;
use crate::problem::{Code, Result};

/// For each webhook, in each process.
const REQUESTS_AT_ONCE: usize = 16;
const EVENTS_PER_ROUND: i64 = 200;
const POLL: Duration = Duration::from_millis(200);
/// How long an ended attempt waits for others to share its write.
const LINGER: Duration = Duration::from_millis(10);
const CLAIM_SECONDS: i64 = 2 * TIMEOUT.as_secs() as i64;

/// Runs until shutdown, and finishes what it has in hand.
pub async fn run(ctx: &Ctx) {
    let courier = Arc::new(Courier::new(&ctx.settings.webhook_network));
    let mut senders = HashMap::<String, JoinHandle<_>>::new();
    while !ctx.shutdown.is_cancelled() {
        senders.retain(|_, sender| !sender.is_finished());
        for id in logged(with_work(&ctx.db).await).unwrap_or_default() {
            let sender = send_due(ctx.clone(), courier.clone(), id.clone());
            senders.entry(id).or_insert_with(|| tokio::spawn(sender));
        }
        ctx.shutdown.run_until_cancelled(sleep(POLL)).await;
    }
    join_all(senders.into_values()).await;
}

/// Sends all that is due, for callers that move the clock themselves.
pub async fn run_due(ctx: &Ctx) {
    let courier = Arc::new(Courier::new(&ctx.settings.webhook_network));
    let ids = logged(with_work(&ctx.db).await).unwrap_or_default();
    join_all(ids.into_iter().map(|id| send_due(ctx.clone(), courier.clone(), id))).await;
}

async fn with_work(db: &Db) -> Result<Vec<String>> {
    let mut conn = db.read().await?;
    let query = conn.sql(
        "SELECT id FROM webhooks WHERE enabled AND (position < (SELECT last_position FROM event_counter)
           OR EXISTS (SELECT 1 FROM deliveries WHERE webhook_id = webhooks.id AND run_at <= $1))",
    );
    query.bind(db.clock.now()).column().await
}

/// Each attempt that ends makes room for the next, so one that hangs holds up no other.
async fn send_due(ctx: Ctx, courier: Arc<Courier>, id: String) {
    let (mut sending, mut ended) = (JoinSet::new(), Vec::new());
    loop {
        let room = if ctx.shutdown.is_cancelled() { 0 } else { REQUESTS_AT_ONCE - sending.len() };
        let id = id.clone();
        let round = async move |tx: &mut Tx| round(tx, &id, &ended, room).await;
        let round = ctx.db.write("send_webhooks", round).await;
        let is_deleted = round.as_ref().is_err_and(|problem| problem.code == Code::NotFound);
        // After a failed write, whatever was claimed comes due again.
        let round = if is_deleted { None } else { logged(round) };
        let Some(Round { webhook, claimed, is_behind }) = round else { return };
        // A receiver that refuses at once would be asked thousands of times a second.
        let must_slow_down = webhook.failing_since.is_some() && claimed.len() == room;
        for delivery in claimed {
            let (courier, webhook, now) = (courier.clone(), webhook.clone(), ctx.db.clock.now());
            sending.spawn(async move {
                let outcome = courier.send(&webhook, &delivery, now).await;
                (delivery, outcome)
            });
        }
        if sending.is_empty() && !is_behind {
            return;
        }
        if must_slow_down {
            sleep(POLL).await;
        }
        ended = next_to_end(&mut sending).await;
    }
}

async fn next_to_end<T: 'static>(sending: &mut JoinSet<T>) -> Vec<T> {
    let Ok(Some(first)) = timeout(POLL, sending.join_next()).await else { return Vec::new() };
    let (mut ended, enough) = (Vec::from_iter(first), Instant::now() + LINGER);
    while let Ok(Some(next)) = timeout_at(enough, sending.join_next()).await {
        ended.extend(next);
    }
    ended
}

struct Round {
    webhook: Arc<Webhook>,
    claimed: Vec<Claimed>,
    /// The log has more events for it to look at.
    is_behind: bool,
}

/// Records what has ended, reads on in the log, and claims up to `room`. The cursor moves in the
/// transaction that queues its events, so each is queued exactly once.
async fn round(tx: &mut Tx, id: &str, ended: &[(Claimed, Outcome)], room: usize) -> Result<Round> {
    let mut webhook = Webhook::lock(tx, id).await?;
    let (view, position) = (webhook.view(), webhook.position);
    deliveries::settle(tx, id, ended).await?;
    let (mut claimed, mut is_behind) = (Vec::new(), false);
    if webhook.enabled {
        webhook.note(ended.iter().map(|(delivery, outcome)| (delivery.attempts, outcome)), tx.now);
    }
    if webhook.enabled && room > 0 {
        let mut events = log::read_after(tx, position, EVENTS_PER_ROUND).await?;
        is_behind = events.len() as i64 == EVENTS_PER_ROUND;
        webhook.position = events.last().map_or(position, |event| event.position);
        events.retain(|event| webhook.wants(event));
        deliveries::queue(tx, id, &events).await?;
        claimed = deliveries::claim(tx, id, room, tx.now.plus_seconds(CLAIM_SECONDS)).await?;
    }
    let looks_different = webhook.view() != view;
    if looks_different || webhook.position != position {
        webhook.version += i64::from(looks_different);
        webhook.put(tx).await?;
    }
    Ok(Round { webhook: Arc::new(webhook), claimed, is_behind })
}
