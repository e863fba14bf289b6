//! PostgreSQL: a transaction per write, at read committed.

use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};

use super::Open;
use super::conn::{Conn, Tx};
use super::deadline::{MIGRATION, PATIENCE, within};
use super::error::{cannot_migrate, cannot_open};
use super::link::Link;
use super::pool::Pool;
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

/// A batch gives up on a lock long before a request would, and its members then wait each for itself.
const BEGIN_SHARED: &str = "BEGIN; SET LOCAL lock_timeout = '200ms'";

pub(super) struct Postgres(Pool);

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

        Ok(Postgres(Pool::new(options(url)?, SESSION, connections)))
    }

    pub async fn write(
        &self,
        clock: &Clock,
        attempt: &Attempt,
        is_shared: bool,
    ) -> Result<Outcome> {
        let begin = if is_shared { BEGIN_SHARED } else { "BEGIN" };
        let link = Link::PostgresPooled(self.0.begin(begin).await?);
        let mut tx = Tx::new(Conn::new(link, clock.now()));
        let outcome = attempt(&mut tx).await;
        match tx.conn.link {
            Link::PostgresPooled(it) if outcome.is_ok() && !tx.is_discarded => it.commit().await?,
            // Before the answer, so that whoever tries again does not meet its locks.
            Link::PostgresPooled(it) => it.roll_back().await,
            _ => {}
        }
        outcome
    }

    pub async fn reader(&self, snapshot: bool) -> Result<Link> {
        Ok(Link::PostgresPooled(if snapshot {
            self.0.begin("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?
        } else {
            self.0.acquire().await?
        }))
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
