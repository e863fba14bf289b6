//! PostgreSQL's connections, and one on loan.
//!
//! sqlx's own pool pings every connection that comes back, which is a round trip for each use, and
//! waits for that answer without limit. Here only one that has rested or is in doubt has to answer.

use std::io::ErrorKind::{ConnectionRefused, ConnectionReset, UnexpectedEof};
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use deadpool::managed::{self, Metrics, Object, PoolError, QueueMode, RecycleError, RecycleResult};
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor, PgConnection};

use super::deadline::{ANSWER, PATIENCE, within};

/// A false alarm costs only a new connection.
const PING: Duration = Duration::from_secs(1);
const RESTED: Duration = Duration::from_millis(100);
/// By then a router may have forgotten it.
const MAX_REST: Duration = Duration::from_secs(600);
const MAX_AGE: Duration = Duration::from_secs(1800);
const RECONNECTS: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(10))
    .with_max_delay(Duration::from_secs(1))
    .without_max_times();

pub(super) struct Pool(managed::Pool<Connector>);

struct Connector {
    options: PgConnectOptions,
    settings: &'static str,
}

impl managed::Manager for Connector {
    type Type = PgConnection;
    type Error = sqlx::Error;

    async fn create(&self) -> sqlx::Result<PgConnection> {
        let mut conn = (|| self.options.connect()).retry(RECONNECTS).when(will_pass).await?;
        conn.execute(self.settings).await?;
        Ok(conn)
    }

    async fn recycle(&self, conn: &mut PgConnection, its: &Metrics) -> RecycleResult<sqlx::Error> {
        if its.age() > MAX_AGE || its.last_used() > MAX_REST {
            return Err(RecycleError::message("too old"));
        }
        if its.last_used() > RESTED {
            within(PING, conn.ping()).await?;
        }
        Ok(())
    }
}

/// The server is down, starting or full, or a proxy hangs up as it has no primary to lead to.
fn will_pass(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Io(error) => {
            matches!(error.kind(), ConnectionRefused | ConnectionReset | UnexpectedEof)
        }
        sqlx::Error::Database(error) => matches!(error.code().as_deref(), Some("57P03" | "53300")),
        _ => false,
    }
}

impl Pool {
    pub fn new(options: PgConnectOptions, settings: &'static str, size: u32) -> Pool {
        let pool = managed::Pool::builder(Connector { options, settings }).max_size(size as usize);
        // The one that was used last needs no ping, and has its statements prepared.
        Pool(pool.queue_mode(QueueMode::Lifo).build().expect("only timeouts need a runtime"))
    }

    pub async fn acquire(&self) -> sqlx::Result<Pooled> {
        match tokio::time::timeout(PATIENCE, self.0.get()).await {
            Ok(Ok(conn)) => {
                Ok(Pooled { conn: Some(conn), in_transaction: false, is_in_doubt: false })
            }
            Ok(Err(PoolError::Backend(error))) => Err(error),
            Ok(Err(_)) => Err(sqlx::Error::PoolClosed),
            Err(_) => Err(sqlx::Error::PoolTimedOut),
        }
    }

    pub async fn begin(&self, statement: &'static str) -> sqlx::Result<Pooled> {
        let mut pooled = self.acquire().await?;
        pooled.in_transaction = true;
        within(ANSWER, pooled.parts().0.execute(statement)).await?;
        Ok(pooled)
    }

    /// Waits for those on loan.
    pub async fn close(&self) {
        self.0.close();
        while self.0.status().size > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}

pub(super) struct Pooled {
    conn: Option<Object<Connector>>,
    in_transaction: bool,
    /// Its last statement failed, or was given up.
    is_in_doubt: bool,
}

impl Pooled {
    pub fn parts(&mut self) -> (&mut PgConnection, &mut bool) {
        (self.conn.as_mut().expect("only its end takes it"), &mut self.is_in_doubt)
    }

    pub async fn commit(mut self) -> sqlx::Result<()> {
        // PostgreSQL would roll back, and not call that an error.
        if self.is_in_doubt {
            return Err(sqlx::Error::Protocol("a failed statement was overlooked".into()));
        }
        within(ANSWER, self.parts().0.execute("COMMIT")).await?;
        self.in_transaction = false;
        Ok(())
    }

    pub async fn roll_back(mut self) {
        give_back(self.conn.take().expect("only its end takes it"), true).await;
    }
}

impl Drop for Pooled {
    fn drop(&mut self) {
        if let Some(conn) = self.conn.take().filter(|_| self.in_transaction || self.is_in_doubt) {
            tokio::spawn(give_back(conn, self.in_transaction));
        }
    }
}

/// Closes it instead, unless it answers.
async fn give_back(mut conn: Object<Connector>, in_transaction: bool) {
    let answer = match in_transaction {
        true => within(PING, conn.execute("ROLLBACK")).await.map(drop),
        false => within(PING, conn.ping()).await,
    };
    if answer.is_err() {
        drop(Object::take(conn));
    }
}
