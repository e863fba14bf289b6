//! Numbering after the commit.
//!
//! A serial is drawn before its transaction commits, so 8 can appear after 9, behind a reader who
//! has passed it. A counter locked until the commit would mend that, and make all sales queue for one
//! row. So a change only drops its events in `new_events`. Whoever holds the counter's lock moves
//! those that it can see to `events`, and one that commits late gets a late number.

use std::borrow::Borrow;

use super::event::{Event, NewEvent};
use crate::auth::Actor;
use crate::db::{Conn, Db, Json, Tx};
use crate::problem::Result;

pub const KEPT_DAYS: i64 = 400;
const EVENTS_PER_MOVE: i64 = 2000;
const MOVES_PER_WRITE: usize = 20;

/// Call it under the lock of what changed, so that the serials of one order are in its order.
pub async fn record(tx: &mut Tx, by: &Actor, events: &[NewEvent]) -> Result<()> {
    record_each(tx, &Vec::from_iter(events.iter().map(|event| (by, event)))).await
}

pub async fn record_each(
    tx: &mut Tx,
    events: &[(&Actor, impl Borrow<NewEvent> + Sync)],
) -> Result<()> {
    let (now, random) = (tx.now, tx.random.clone());
    tx.rows(
        "INSERT INTO new_events (id, type, created_at, actor, order_id, show_ids, details) VALUES {rows}",
        events,
    )
    .column(|_| random.id("evt"))
    .column(|(_, event)| event.borrow().r#type.name())
    .column(|_| now)
    .column(|(by, _)| Json(*by))
    .column(|(_, event)| &event.borrow().order_id)
    .column(|(_, event)| Json(&event.borrow().show_ids))
    .column(|(_, event)| Json(&event.borrow().details))
    .run()
    .await
}

/// Numbers what has been committed. Any replica may, as the lock makes them take turns.
pub async fn catch_up(db: &Db) -> Result<()> {
    let any = "SELECT serial FROM new_events ORDER BY serial LIMIT 1";
    if db.read().await?.sql(any).value::<i64>().await?.is_some() {
        db.write("number_events", async move |tx| number_all(tx).await).await?;
    }
    Ok(())
}

/// Returns the last position, which stays the last until `tx` ends.
pub async fn number_all(tx: &mut Tx) -> Result<i64> {
    let (first,) = tx.sql("SELECT last_position FROM event_counter FOR UPDATE").one().await?;
    let mut last: i64 = first;
    for _ in 0..MOVES_PER_WRITE {
        let moved = move_some(tx, last).await?;
        last += moved;
        if moved < EVENTS_PER_MOVE {
            break;
        }
    }
    if last > first {
        tx.sql("UPDATE event_counter SET last_position = $1").bind(last).run().await?;
    }
    Ok(last)
}

async fn move_some(tx: &mut Tx, last: i64) -> Result<i64> {
    // By name and not by range: a lower serial may commit between these statements.
    let waiting = tx.sql("SELECT serial FROM new_events ORDER BY serial LIMIT $1");
    let serials: Vec<i64> = waiting.bind(EVENTS_PER_MOVE).column().await?;
    let copy = tx.sql(
        "INSERT INTO events (position, id, type, created_at, actor, order_id, show_ids, details)
         SELECT $1 + row_number() OVER (ORDER BY serial), id, type, created_at, actor, order_id,
           show_ids, details
         FROM new_events WHERE serial = ANY($2)",
    );
    copy.bind(last).bind_list(&serials).run().await?;
    let index = tx.sql(
        "INSERT INTO event_shows (show_id, position) SELECT value, position
         FROM events, jsonb_array_elements_text(show_ids) AS value WHERE position > $1",
    );
    index.bind(last).run().await?;
    tx.sql("DELETE FROM new_events WHERE serial = ANY($1)").bind_list(&serials).run().await?;
    Ok(serials.len() as i64)
}

pub async fn read_after(conn: &mut Conn, position: i64, most: i64) -> Result<Vec<Event>> {
    let query = conn.sql("SELECT * FROM events WHERE position > $1 ORDER BY position LIMIT $2");
    query.bind(position).bind(most).all().await
}

/// Returns how many events went. Only the start of the log goes, so a reader whose cursor is still
/// there has missed nothing. The last old event stays, as the cursor of a reader who is up to date.
pub async fn prune(tx: &mut Tx, most: i64) -> Result<u64> {
    let cutoff = tx.now.plus_seconds(-KEPT_DAYS * 86_400);
    let first = tx.sql(
        "SELECT position FROM events WHERE position = (SELECT min(position) + 1 FROM events)
           AND created_at < $1",
    );
    if first.bind(cutoff).value::<i64>().await?.is_none() {
        return Ok(0);
    }
    let start = read_after(tx, 0, most + 1).await?;
    let old = start.iter().take_while(|event| event.created_at < cutoff);
    let Some(kept) = old.last() else { return Ok(0) };
    let unindex = tx.sql(
        "DELETE FROM event_shows WHERE (show_id, position) IN (SELECT value, position
           FROM events, jsonb_array_elements_text(show_ids) AS value WHERE position < $1)",
    );
    unindex.bind(kept.position).run().await?;
    tx.sql("DELETE FROM events WHERE position < $1").bind(kept.position).run().await
}
