//! How many places each hall has left, without counting a whole season's seats for each visitor.
//!
//! No counter is kept, as every sale would queue for its row. But a hall changes in only four ways: a
//! cart takes places, a hold ends, an order changes, or the plan does. Each leaves a trace that is
//! cheap to look for, so only the halls with a trace are counted again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tokio::sync::Mutex;

use super::Listing;
use crate::clock::Time;
use crate::db::{Conn, Db};
use crate::problem::Result;
use crate::quota_remaining;
use crate::shows::Show;

/// However many read the programme, a hall is looked at once in this time.
const FRESH_SECONDS: i64 = 5;
const KEPT_SECONDS: i64 = 30 * 86_400;

/// A category's seats, or one standing area.
#[derive(sqlx::FromRow)]
pub struct Stock {
    show_id: String,
    pub category: String,
    pub capacity: i64,
    pub available: i64,
    pub held: i64,
}

/// The plan's version and the position of the show's last event.
type Stamp = (Option<i64>, Option<i64>);

struct Count {
    stock: Vec<Stock>,
    /// `None` if the hall could change and keep its stamp.
    holds_while: Option<Stamp>,
    checked_at: Time,
}

/// By show. Whoever has the lock counts for all who wait.
#[derive(Clone, Default)]
pub struct Counts(Arc<Mutex<HashMap<String, Count>>>);

impl Counts {
    pub async fn list(&self, db: &Db, shows: Vec<Show>) -> Result<Vec<Listing>> {
        let mut counts = self.0.lock().await;
        let fresh_since = db.clock.now().plus_seconds(-FRESH_SECONDS);
        let is_stale = |id: &&str| counts.get(*id).is_none_or(|it| it.checked_at <= fresh_since);
        let stale: Vec<_> = shows.iter().map(|show| &*show.id).filter(is_stale).collect();
        if !stale.is_empty() {
            refresh(&mut db.snapshot().await?, &mut counts, &stale).await?;
        }
        let listing = |show: Show| {
            let stock = counts.get(&show.id).map_or(&[][..], |count| &count.stock);
            Listing::new(show, stock)
        };
        Ok(shows.into_iter().map(listing).collect())
    }
}

/// On one snapshot, so that a stamp belongs to its count.
async fn refresh(conn: &mut Conn, counts: &mut HashMap<String, Count>, ids: &[&str]) -> Result<()> {
    let (checked_at, mut changed) = (conn.now, HashMap::new());
    for (id, stamp) in stamps(conn, ids).await? {
        match counts.get_mut(&id) {
            Some(count) if stamp.is_some() && count.holds_while == stamp => {
                count.checked_at = checked_at;
            }
            _ => {
                _ = changed.insert(id, Count { stock: Vec::new(), holds_while: stamp, checked_at })
            }
        }
    }
    for stock in count(conn, &Vec::from_iter(changed.keys().map(String::as_str))).await? {
        if let Some(count) = changed.get_mut(&stock.show_id) {
            count.holds_while.take_if(|_| stock.held > 0);
            count.stock.push(stock);
        }
    }
    counts.extend(changed);
    counts.retain(|_, count| count.checked_at > checked_at.plus_seconds(-KEPT_SECONDS));
    Ok(())
}

/// A show has none while it has a live cart, or an event that waits for its position.
async fn stamps(conn: &mut Conn, ids: &[&str]) -> Result<Vec<(String, Option<Stamp>)>> {
    let now = conn.now;
    let busy = conn.sql(
        "SELECT show_id FROM carts WHERE expires_at > $1 AND order_id IS NULL
         UNION SELECT value FROM carts, jsonb_array_elements_text(other_show_ids) AS value
           WHERE expires_at > $1 AND order_id IS NULL
         UNION SELECT value FROM new_events, jsonb_array_elements_text(show_ids) AS value",
    );
    let busy: HashSet<String> = HashSet::from_iter(busy.bind(now).column().await?);
    let stamps = conn.sql(
        "SELECT wanted.id, (SELECT version FROM plans WHERE show_id = wanted.id),
           (SELECT max(position) FROM event_shows WHERE show_id = wanted.id)
         FROM shows AS wanted WHERE wanted.id = ANY($1)",
    );
    let stamps: Vec<(String, Option<i64>, Option<i64>)> = stamps.bind_list(ids).all().await?;
    let unless_busy = |(id, plan, event): (String, _, _)| {
        let stamp = (!busy.contains(&id)).then_some((plan, event));
        (id, stamp)
    };
    Ok(stamps.into_iter().map(unless_busy).collect())
}

async fn count(conn: &mut Conn, ids: &[&str]) -> Result<Vec<Stock>> {
    let now = conn.now;
    let query = conn.sql(concat!(
        "SELECT show_id, category, count(*) AS capacity,
           count(*) FILTER (WHERE held_until <= $1) AS available,
           count(*) FILTER (WHERE held_until > $1 AND held_until < $3) AS held
         FROM seats WHERE show_id = ANY($2) AND (NOT blocked OR held_until = $3)
         GROUP BY show_id, category
         UNION ALL SELECT show_id, category, quotas.capacity, ",
        quota_remaining!(),
        ", (SELECT CAST(COALESCE(sum(quantity), 0) AS BIGINT) FROM quota_holds
            WHERE quota_id = quotas.id AND held_until > $1 AND held_until < $3)
         FROM areas JOIN quotas ON quotas.id = quota_id WHERE show_id = ANY($2)"
    ));
    query.bind(now).bind_list(ids).bind(Time::FOREVER).all().await
}

impl Listing {
    /// Counted afresh.
    pub async fn count(conn: &mut Conn, show_id: &str) -> Result<Listing> {
        Ok(Listing::new(Show::load(conn, show_id).await?, &count(conn, &[show_id]).await?))
    }
}
