//! PostgreSQL: a transaction per write, at read committed.

use sqlx::postgres::{PgConnectOptions, PgPool, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor};

use super::conn::{Conn, Tx};
use super::error::{cannot_migrate, cannot_open};
use super::link::Link;
use super::work::{Attempt, Outcome};
use super::{Open, PATIENCE};
use crate::clock::Clock;
use crate::problem::Result;

/// The idle limit ends the transaction, and so the locks, of a replica that has frozen. The planner
/// settings keep queries on their indexes in a sale's first minute, when the statistics still say
/// that the show has no seats and the carts would fit on a page.
const SESSION: &str = "
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '5s';
    SET idle_in_transaction_session_timeout = '10s';
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET jit = off";

pub(super) struct Postgres(PgPool);

impl Postgres {
    pub async fn open(url: &str, open: Open, connections: u32) -> Result<Postgres> {
        let options = url.parse::<PgConnectOptions>().map_err(cannot_open)?;
        let options = options.disable_statement_logging();
        // A pool would keep trying, then report a timeout instead of the cause.
        let first = tokio::time::timeout(PATIENCE, options.connect()).await;
        let first = first.unwrap_or(Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into())));
        let mut first = first.map_err(cannot_open)?;
        if open == Open::AndMigrate {
            let migrations = sqlx::migrate!("migrations/postgres");
            migrations.run_direct(None, &mut first, false).await.map_err(cannot_migrate)?;
        }
        first.close().await?;

        let pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(PATIENCE)
            // The pool pings a connection when it comes back, so only a rested one needs another.
            .test_before_acquire(false)
            .before_acquire(|conn, state| {
                Box::pin(async move {
                    Ok(state.idle_for.as_millis() < 100 || conn.ping().await.is_ok())
                })
            })
            .after_connect(|conn, _| Box::pin(async { conn.execute(SESSION).await.map(drop) }));
        Ok(Postgres(pool.connect_lazy_with(options)))
    }

    pub async fn write(&self, clock: &Clock, attempt: &Attempt) -> Result<Outcome> {
        let mut tx = Tx(Conn::new(Link::PostgresWrite(self.0.begin().await?), clock.now()));
        // On an error the transaction is dropped, which rolls it back.
        let value = attempt(&mut tx).await?;
        if let Link::PostgresWrite(transaction) = tx.0.link {
            transaction.commit().await?;
        }
        Ok(value)
    }

    pub async fn reader(&self, snapshot: bool) -> Result<Link> {
        Ok(Link::Postgres(if snapshot {
            Box::new(self.0.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?)
        } else {
            Box::new(self.0.acquire().await?)
        }))
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
