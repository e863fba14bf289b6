//! One bare connection, for the lab: nothing is retried, batched or migrated.

use sqlx::{AssertSqlSafe, ConnectOptions, Executor, SqlSafeStr};
use tokio::sync::{Mutex, MutexGuard};

use super::deadline::{ANSWER, BULK_ANSWER, within};
use super::error::cannot_open;
use super::kind::Kind;
use super::link::Link;
use super::{Query, dialect, postgres, sqlite};
use crate::problem::Result;

/// With only index scans left, a statement meets its rows in order of id.
const POSTGRES_SETTINGS: &str = "
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '30s';
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET enable_bitmapscan = off;
    SET jit = off";

/// Writers queue here, as the service's do. SQLite itself would have them sleep and poll.
static SQLITE_WRITER: Mutex<()> = Mutex::const_new(());

pub struct Session {
    link: Link,
    table: String,
    turn: Option<MutexGuard<'static, ()>>,
}

impl Session {
    /// `{table}` in this session's queries stands for `table`.
    pub async fn open(url: &str, table: &str) -> Result<Session> {
        let link = match Kind::of(url)? {
            Kind::Sqlite => open_sqlite(url).await.map_err(cannot_open)?,
            Kind::Postgres => open_postgres(url).await?,
        };
        Ok(Session { link, table: table.to_owned(), turn: None })
    }

    pub fn is_postgres(&self) -> bool {
        !matches!(self.link, Link::Sqlite(_))
    }

    /// Outside `begin` and `commit`, each query is its own transaction.
    pub fn sql(&mut self, sql: &'static str) -> Query<'_> {
        let sql = if self.is_postgres() {
            sql.replace("{table}", &self.table)
        } else {
            dialect::for_sqlite(sql).replace("{table}", &self.table)
        };
        Query::new(
            &mut self.link,
            AssertSqlSafe(sql).into_sql_str(),
            Default::default(),
            BULK_ANSWER,
        )
    }

    /// On SQLite this locks the whole file against other writers.
    pub async fn begin(&mut self) -> Result<()> {
        if self.is_postgres() {
            return self.sql("BEGIN").run().await.map(drop);
        }
        self.turn = Some(SQLITE_WRITER.lock().await);
        self.sql("BEGIN IMMEDIATE").run().await.map(drop)
    }

    /// Commits if `keep`, or else rolls back, and returns `keep`.
    pub async fn commit_if(&mut self, keep: bool) -> Result<bool> {
        let _turn = self.turn.take();
        self.sql(if keep { "COMMIT" } else { "ROLLBACK" }).run().await?;
        Ok(keep)
    }

    pub async fn commit(&mut self) -> Result<()> {
        self.commit_if(true).await.map(drop)
    }

    pub async fn rollback(&mut self) -> Result<()> {
        self.commit_if(false).await.map(drop)
    }
}

async fn open_sqlite(url: &str) -> sqlx::Result<Link> {
    let mut conn = sqlite::options(url)?.create_if_missing(true).connect().await?;
    // The journal mode stays with the file, so one that is already in use keeps its own.
    if sqlx::query_scalar::<_, i64>("PRAGMA page_count").fetch_one(&mut conn).await? == 0 {
        conn.execute("PRAGMA journal_mode = WAL").await?;
    }
    Ok(Link::Sqlite(Box::new(Box::new(conn))))
}

async fn open_postgres(url: &str) -> Result<Link> {
    let mut conn = postgres::connect(url).await?;
    within(ANSWER, conn.execute(POSTGRES_SETTINGS)).await?;
    Ok(Link::Postgres(Box::new(conn)))
}
