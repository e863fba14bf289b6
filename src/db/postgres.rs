//! PostgreSQL: a transaction per write, at read committed.

use sqlx::postgres::{PgConnectOptions, PgPool, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor, PgConnection};

use super::Open;
use super::conn::{Conn, Tx};
use super::deadline::{MIGRATION, PATIENCE, within};
use super::error::{cannot_migrate, cannot_open};
use super::link::Link;
use super::pooled::{PING, Pooled};
use super::work::{Attempt, Outcome};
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

fn options(url: &str) -> Result<PgConnectOptions> {
    let options = url.parse::<PgConnectOptions>().map_err(cannot_open)?;
    // PgBouncer refuses that parameter, and our numbers travel in binary, where it means nothing.
    Ok(options.extra_float_digits(None).disable_statement_logging())
}

/// One connection outside the pool, which would keep trying and then report a timeout instead of
/// the cause.
pub(super) async fn connect(url: &str) -> Result<PgConnection> {
    within(PATIENCE, options(url)?.connect()).await.map_err(cannot_open)
}

impl Postgres {
    pub async fn open(url: &str, open: Open, connections: u32) -> Result<Postgres> {
        let mut first = connect(url).await?;
        if open == Open::AndMigrate {
            let migrations = sqlx::migrate!("migrations/postgres");
            within(MIGRATION, migrations.run_direct(None, &mut first, false))
                .await
                .map_err(cannot_migrate)?;
        }
        first.close().await?;

        let pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(PATIENCE)
            // The pool pings a connection when it comes back, so only a rested one needs another.
            .test_before_acquire(false)
            .before_acquire(|conn, state| {
                Box::pin(async move {
                    Ok(state.idle_for.as_millis() < 100 || within(PING, conn.ping()).await.is_ok())
                })
            })
            .after_connect(|conn, _| Box::pin(async { conn.execute(SESSION).await.map(drop) }));
        Ok(Postgres(pool.connect_lazy_with(options(url)?)))
    }

    pub async fn write(&self, clock: &Clock, attempt: &Attempt) -> Result<Outcome> {
        let link = Link::PostgresPooled(Pooled::begin(&self.0, "BEGIN").await?);
        let mut tx = Tx(Conn::new(link, clock.now()));
        // On an error the transaction is dropped, which rolls it back.
        let value = attempt(&mut tx).await?;
        if let Link::PostgresPooled(transaction) = tx.0.link {
            transaction.commit().await?;
        }
        Ok(value)
    }

    pub async fn reader(&self, snapshot: bool) -> Result<Link> {
        Ok(Link::PostgresPooled(if snapshot {
            Pooled::begin(&self.0, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?
        } else {
            Pooled::acquire(&self.0).await?
        }))
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
