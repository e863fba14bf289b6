//! A queue's row. Whoever has its lock may draw and move the mark, so no replica is waited for.

use super::line::Queue;
use crate::clock::Time;
use crate::db::{Conn, Db, Tx};
use crate::problem::Result;
use crate::shows::{Show, Terms};
use crate::terms_columns;

/// After its show, a draw can be checked for this long.
const KEPT_SECONDS: i64 = 90 * 86_400;

#[derive(sqlx::FromRow)]
struct QueueWithTerms {
    #[sqlx(flatten)]
    queue: Queue,
    #[sqlx(flatten)]
    terms: Terms,
}

impl Queue {
    pub async fn find(conn: &mut Conn, show_id: &str) -> Result<Option<Queue>> {
        conn.sql("SELECT * FROM queues WHERE show_id = $1").bind(show_id).optional().await
    }

    /// The first to come makes the seed.
    pub(super) async fn lock(tx: &mut Tx, show_id: &str) -> Result<Queue> {
        let seed = tx.random.secret();
        let lock = tx.sql(
            "INSERT INTO queues (show_id, seed) VALUES ($1, $2)
             ON CONFLICT (show_id) DO UPDATE SET entries = queues.entries RETURNING *",
        );
        lock.bind(show_id).bind(seed).one().await
    }

    /// `admitted_before` is the mark as it was locked.
    pub(super) async fn save(&self, tx: &mut Tx, admitted_before: i64) -> Result<()> {
        tx.sql(
            "UPDATE queues SET entries = $2, drawn = $3, admitted_through = $4, per_minute = $5,
               credit = $6, moved_at = $7, seed = $8, clear_at = $9
             WHERE show_id = $1",
        )
        .bind(&self.show_id)
        .bind(self.entries)
        .bind(self.drawn)
        .bind(self.admitted_through)
        .bind(self.per_minute)
        .bind(self.credit)
        .bind(self.moved_at)
        .bind(&self.seed)
        .bind(self.clear_at)
        .run()
        .await?;
        if self.admitted_through > admitted_before {
            let end_of_second =
                Time::from_unix_millis((self.moved_at.unix_millis() + 999) / 1000 * 1000);
            let insert = tx.sql(
                "INSERT INTO queue_turns (show_id, began_at, position) VALUES ($1, $2, $3)
                 ON CONFLICT DO NOTHING",
            );
            insert.bind(&self.show_id).bind(end_of_second).bind(admitted_before + 1).run().await?;
        }
        Ok(())
    }
}

pub(super) async fn advance(db: &Db, show_id: String) -> Result<()> {
    db.write("advance_queue", async move |tx| {
        let mut queue = Queue::lock(tx, &show_id).await?;
        let admitted_before = queue.admitted_through;
        queue.advance(&Terms::load(tx, &show_id).await?, tx.moment());
        queue.save(tx, admitted_before).await
    })
    .await
}

/// Periodic, on every replica. A queue moves by the time that has passed, so two that both move it
/// let in no more than one would.
pub async fn advance_all(db: &Db) -> Result<()> {
    let now = db.clock.now();
    let mut conn = db.read().await?;
    let queues = conn.sql(concat!(
        "SELECT queues.*, ",
        terms_columns!(),
        " FROM queues JOIN shows ON shows.id = queues.show_id
         WHERE per_minute > 0 OR (queue_per_minute IS NOT NULL AND COALESCE(sales_end, starts_at) > $1)"
    ));
    let queues: Vec<QueueWithTerms> = queues.bind(now).all().await?;
    drop(conn);
    for due in queues.into_iter().filter(|it| it.queue.is_due(&it.terms, now)) {
        advance(db, due.queue.show_id).await?;
    }
    Ok(())
}

/// Before an edit of the show, as a later start or a longer turn would otherwise bring them back.
pub async fn forget_ended_turns(tx: &mut Tx, before: &Show) -> Result<()> {
    let cutoff = tx.now.plus_seconds(-before.queue_turn_seconds);
    if before.sales_start > Some(cutoff) {
        return Ok(());
    }
    let delete = tx.sql("DELETE FROM queue_turns WHERE show_id = $1 AND began_at <= $2");
    delete.bind(&before.id).bind(cutoff).run().await.map(drop)
}

/// One at a time, as each takes its addresses and passes with it. Returns how many went.
pub async fn prune(tx: &mut Tx) -> Result<u64> {
    let cutoff = tx.now.plus_seconds(-KEPT_SECONDS);
    tx.expect_bulk_work();
    let delete = tx.sql(
        "DELETE FROM queues WHERE show_id IN (SELECT id FROM queues JOIN shows ON id = show_id
           WHERE starts_at < $1 AND COALESCE(sales_end, starts_at) < $1 LIMIT 1)",
    );
    delete.bind(cutoff).run().await
}
