//! One bare connection, for the lab: nothing is retried, batched or migrated.

use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Executor};
use tokio::sync::{Mutex, MutexGuard};

use super::error::cannot_open;
use super::link::Link;
use super::{PATIENCE, Query, dialect};
use crate::problem::{Code, Result};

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
        let link = match url.split_once(':') {
            Some(("sqlite", _)) => sqlite(url).await,
            Some(("postgres" | "postgresql", _)) => postgres(url).await,
            _ => {
                let advice = "--database-url must start with sqlite:// or postgres://";
                return Err(Code::DatabaseUnavailable.because(advice));
            }
        };
        Ok(Session { link: link.map_err(cannot_open)?, table: table.to_owned(), turn: None })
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
        Query::new(&mut self.link, sql.into())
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

async fn sqlite(url: &str) -> sqlx::Result<Link> {
    let options = (url.parse::<SqliteConnectOptions>()?)
        .create_if_missing(true)
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(PATIENCE)
        .pragma("temp_store", "MEMORY");
    let mut conn = options.connect().await?;
    // The journal mode stays with the file, so one that is already in use keeps its own.
    if sqlx::query_scalar::<_, i64>("PRAGMA page_count").fetch_one(&mut conn).await? == 0 {
        conn.execute("PRAGMA journal_mode = WAL").await?;
    }
    Ok(Link::Sqlite(Box::new(Box::new(conn))))
}

async fn postgres(url: &str) -> sqlx::Result<Link> {
    let options = url.parse::<PgConnectOptions>()?;
    let conn = tokio::time::timeout(PATIENCE, options.connect()).await;
    let mut conn = conn.unwrap_or(Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into())))?;
    conn.execute(POSTGRES_SETTINGS).await?;
    Ok(Link::Postgres(Box::new(Box::new(conn))))
}
