//! What queries run on.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;

use super::deadline::{ANSWER, BULK_ANSWER};
use super::dialect;
use super::link::Link;
use super::query::Query;
use crate::clock::{Moment, Time};
use crate::problem::Result;
use crate::random::Random;

const ROWS_PER_INSERT: usize = 200;

pub struct Conn {
    pub(super) link: Link,
    /// The one instant at which this read or write judges every deadline.
    pub now: Time,
    pub random: Random,
    patience: Duration,
    turn: Option<OwnedSemaphorePermit>,
}

impl Conn {
    pub(super) fn new(link: Link, now: Time) -> Conn {
        Conn { link, now, random: Random::system(), patience: ANSWER, turn: None }
    }

    pub(super) fn during(mut self, turn: OwnedSemaphorePermit) -> Conn {
        self.turn.replace(turn);
        self
    }

    pub fn moment(&self) -> Moment {
        Moment { now: self.now, random: self.random.clone() }
    }

    /// Gives each later statement minutes rather than seconds.
    pub fn expect_bulk_work(&mut self) {
        self.patience = BULK_ANSWER;
    }

    /// Starts a query, written once in PostgreSQL's dialect.
    pub fn sql(&mut self, sql: &'static str) -> Query<'_> {
        Query::new(&mut self.link, sql.into(), self.patience)
    }
}

/// A write in progress. A function that takes one can be called only inside `Db::write`.
pub struct Tx(pub(super) Conn);

impl Tx {
    /// For a rule about rows that may not exist yet, and so cannot be locked. It lasts until the commit.
    pub async fn lock_name(&mut self, name: &str) -> Result<()> {
        if matches!(self.link, Link::Sqlite(_)) {
            return Ok(());
        }
        let lock = self.sql("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))");
        lock.bind(name).run().await.map(drop)
    }

    /// Runs `sql` for many rows at a time. `{rows}` stands for their values, which `bind` gives.
    pub async fn insert_rows<R: Sync>(
        &mut self,
        sql: &'static str,
        rows: &[R],
        bind: impl for<'c> Fn(Query<'c>, &R) -> Query<'c> + Send,
    ) -> Result<()> {
        let columns = sql.split(')').next().unwrap_or_default().matches(',').count() + 1;
        let is_sqlite = matches!(self.link, Link::Sqlite(_));
        for chunk in rows.chunks(ROWS_PER_INSERT) {
            let values = dialect::values(is_sqlite, chunk.len(), columns);
            let sql = sql.replace("{rows}", &values);
            let query = Query::new(&mut self.0.link, sql.into(), self.0.patience);
            chunk.iter().fold(query, &bind).run().await?;
        }
        Ok(())
    }
}

impl Deref for Tx {
    type Target = Conn;

    fn deref(&self) -> &Conn {
        &self.0
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Conn {
        &mut self.0
    }
}
