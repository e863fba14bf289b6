//! Makes a race certain on PostgreSQL, by stopping every writer at one table until all are there.
//! SQLite has a single writer, so there it does nothing.

use std::sync::Once;

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::{Database, eventually, skipped};

const WAITING: &str = "
    WITH RECURSIVE behind (pid) AS (
      SELECT pg_backend_pid()
      UNION SELECT pg_locks.pid FROM pg_locks, behind
        WHERE NOT granted AND behind.pid = ANY(pg_blocking_pids(pg_locks.pid)))
    SELECT count(*) - 1 FROM behind";

pub struct Stall(Option<PgConnection>);

impl Stall {
    /// Plain reads of `table` still pass.
    pub async fn at(database: &Database, table: &str) -> Stall {
        if !database.is_postgres() {
            static SAID: Once = Once::new();
            SAID.call_once(|| skipped("forcing a race needs PostgreSQL, in this test and others"));
            return Stall(None);
        }
        let mut conn = PgConnection::connect(&database.url).await.unwrap();
        let lock = format!("BEGIN; LOCK TABLE {table} IN EXCLUSIVE MODE");
        sqlx::raw_sql(AssertSqlSafe(lock)).execute(&mut conn).await.unwrap();
        Stall(Some(conn))
    }

    /// Returns once that many transactions wait for the table, or for each other.
    pub async fn has_stopped(&mut self, writers: i64) {
        let Some(conn) = &mut self.0 else { return };
        let all_there = async || {
            sqlx::query_scalar::<_, i64>(WAITING).fetch_one(&mut *conn).await.unwrap() >= writers
        };
        eventually("enough writers", all_there).await;
    }
}

impl Database {
    /// Runs `race`, whose `writers` all reach `table` before any gets past it.
    pub async fn collide<T>(&self, table: &str, writers: i64, race: impl Future<Output = T>) -> T {
        let mut stall = Stall::at(self, table).await;
        tokio::join!(race, async move { stall.has_stopped(writers).await }).0
    }
}
