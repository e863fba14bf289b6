//! What queries run on.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use sqlx::{AssertSqlSafe, SqlSafeStr};
use tokio::sync::OwnedSemaphorePermit;

use super::deadline::{ANSWER, BULK_ANSWER};
use super::dialect;
use super::link::Link;
use super::query::{Query, Values};
use crate::clock::{Moment, Time};
use crate::problem::Result;
use crate::random::Random;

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

    /// For a snapshot that reads whole tables. A scan that is forbidden but cannot be avoided dwarfs every other
    /// cost, and PostgreSQL then joins at random. Plans outlive the snapshot, so this is not for a server.
    pub async fn expect_full_scans(&mut self) -> Result<()> {
        if self.is_postgres() {
            self.sql("SET LOCAL enable_seqscan = on").run().await?;
        }
        Ok(())
    }

    /// Starts a query, written once in PostgreSQL's dialect.
    pub fn sql(&mut self, sql: &'static str) -> Query<'_> {
        if self.is_postgres() {
            return Query::new(
                &mut self.link,
                sql.into_sql_str(),
                Values::default(),
                self.patience,
            );
        }
        self.translated(dialect::for_sqlite(sql), Values::default())
    }

    pub(super) fn translated(&mut self, sql: Arc<str>, values: Values) -> Query<'_> {
        Query::new(&mut self.link, AssertSqlSafe(sql).into_sql_str(), values, self.patience)
    }

    pub(super) fn is_postgres(&self) -> bool {
        !matches!(self.link, Link::Sqlite(_))
    }
}

/// A write in progress. A function that takes one can be called only inside `Db::write`.
pub struct Tx {
    pub(super) conn: Conn,
    /// By a batch of several requests, none of which may keep the others waiting.
    pub is_shared: bool,
    /// It is to be rolled back, although its work returns no error.
    pub(super) is_discarded: bool,
}

impl Tx {
    pub(super) fn new(conn: Conn) -> Tx {
        Tx { conn, is_shared: false, is_discarded: false }
    }

    /// For a rule about rows that may not exist yet, and so cannot be locked. It lasts until the commit.
    pub async fn lock_name(&mut self, name: &str) -> Result<()> {
        self.lock_names(vec![name.to_owned()]).await
    }

    /// In their order, whatever order they are given in.
    pub async fn lock_names(&mut self, mut names: Vec<String>) -> Result<()> {
        if names.is_empty() || !self.is_postgres() {
            return Ok(());
        }
        names.sort_unstable();
        let lock = self
            .sql("SELECT pg_advisory_xact_lock(hashtextextended(name, 0)) FROM unnest($1) AS name");
        lock.bind_list(&names).run().await.map(drop)
    }
}

impl Deref for Tx {
    type Target = Conn;

    fn deref(&self) -> &Conn {
        &self.conn
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Conn {
        &mut self.conn
    }
}
