//! A PostgreSQL connection on loan from the pool.
//!
//! sqlx pings a connection that comes back, and waits for the answer without limit. Connections that
//! had gone silent would so fill the pool for good.

use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{Executor, PgConnection, PgPool, Postgres};

use super::deadline::{ANSWER, within};

/// A false alarm costs only a new connection.
pub(super) const PING: Duration = Duration::from_secs(1);

pub(super) struct Pooled {
    conn: Option<PoolConnection<Postgres>>,
    in_transaction: bool,
}

impl Pooled {
    pub async fn acquire(pool: &PgPool) -> sqlx::Result<Pooled> {
        Ok(Pooled { conn: Some(pool.acquire().await?), in_transaction: false })
    }

    pub async fn begin(pool: &PgPool, statement: &'static str) -> sqlx::Result<Pooled> {
        let mut pooled = Pooled::acquire(pool).await?;
        pooled.in_transaction = true;
        within(ANSWER, pooled.conn().execute(statement)).await?;
        Ok(pooled)
    }

    pub async fn commit(mut self) -> sqlx::Result<()> {
        within(ANSWER, self.conn().execute("COMMIT")).await?;
        self.in_transaction = false;
        Ok(())
    }

    pub fn conn(&mut self) -> &mut PgConnection {
        self.conn.as_mut().expect("only dropping takes it")
    }
}

impl Drop for Pooled {
    fn drop(&mut self) {
        let (Some(mut conn), in_transaction) = (self.conn.take(), self.in_transaction) else {
            return;
        };
        tokio::spawn(async move {
            if in_transaction && within(PING, conn.execute("ROLLBACK")).await.is_err() {
                return drop(conn.detach());
            }
            // Giving up drops the connection, which closes it and frees its place.
            let _ = tokio::time::timeout(PING, conn.return_to_pool()).await;
        });
    }
}
