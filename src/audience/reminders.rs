//! Reminding ticket holders the day before.

use super::holders::holders;
use crate::clock::Time;
use crate::context::Ctx;
use crate::orders::tasks::{News, tell_buyers};
use crate::problem::Result;

const AHEAD_SECONDS: i64 = 24 * 3600;
/// After an outage, or when reminders are turned on, those nearer than this are left.
const TOO_LATE_SECONDS: i64 = 3 * 3600;

pub async fn queue_reminders(ctx: &Ctx) -> Result<()> {
    if ctx.mailer.is_none() {
        return Ok(());
    }
    let now = ctx.db.clock.now();
    let due: Vec<(String, Time)> = (ctx.db.read().await?)
        .sql(
            "SELECT id, starts_at FROM shows
             WHERE starts_at > $1 AND starts_at <= $2 AND status IN ('on_sale', 'closed')
               AND (SELECT send_reminders FROM profile)
               AND NOT EXISTS (SELECT 1 FROM reminders
                               WHERE show_id = shows.id AND reminders.starts_at = shows.starts_at)",
        )
        .bind(now.plus_seconds(TOO_LATE_SECONDS))
        .bind(now.plus_seconds(AHEAD_SECONDS))
        .all()
        .await?;
    for (show_id, starts_at) in due {
        let context = ctx.clone();
        ctx.db
            .write("queue_reminders", async move |tx| {
                // Insert-if-absent: of two replicas, the one that adds the row queues the mail.
                let claim = tx.sql("INSERT INTO reminders VALUES ($1, $2) ON CONFLICT DO NOTHING");
                if claim.bind(&show_id).bind(starts_at).run().await? == 0 {
                    return Ok(());
                }
                let (order_ids, _) = holders(tx, &show_id).await?;
                tell_buyers(tx, &context, order_ids, News::Reminder { show_id, starts_at }).await
            })
            .await?;
    }
    Ok(())
}
