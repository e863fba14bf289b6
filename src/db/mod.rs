//! The only module that knows which database is underneath.

mod batch;
mod conn;
mod deadline;
mod dialect;
mod error;
pub mod inspect;
mod kind;
mod lanes;
mod link;
pub(crate) mod metrics;
#[cfg(target_os = "linux")]
mod one_core;
mod pool;
mod postgres;
mod query;
mod recent;
mod rows;
mod schema;
mod scratch;
mod session;
mod sqlite;
mod together;
mod verdict;
mod work;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use futures_util::future::BoxFuture;
use tracing::Instrument;

pub use conn::{Conn, Tx};
pub use error::contended;
pub use lanes::Lane;
pub use query::{Query, Row};
pub use recent::{Recent, RecentByKey};
pub use schema::Schema;
pub use scratch::Scratch;
pub use session::Session;
pub use sqlx::types::Json;
pub use verdict::{BatchedWrite, Member};

use crate::clock::Clock;
use crate::db::metrics::Metrics;
use crate::problem::{Code, Problem, Result};
use crate::random::Random;
use batch::Queues;
use deadline::PATIENCE;
use kind::Kind;
use lanes::Lanes;
use postgres::Postgres;
use sqlite::Sqlite;
use work::{Attempt, Outcome, Work};

const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(1))
    .with_max_delay(Duration::from_millis(100))
    .with_max_times(20);

/// Requests that are waiting for the database.
const CROWD: usize = 8;

#[derive(Clone)]
pub struct Db {
    backend: Arc<Backend>,
    writes: Arc<Lanes>,
    reads: Arc<Lanes>,
    /// When a buyer last changed a cart, in Unix milliseconds.
    last_hold: Arc<AtomicI64>,
    batched_writes: Arc<Queues>,
    batched_reads: Arc<Queues>,
    pub clock: Clock,
    pub random: Random,
    pub metrics: Arc<Metrics>,
}

enum Backend {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Open {
    /// Creates a missing SQLite file and brings the schema up to date.
    AndMigrate,
    /// Changes nothing, and refuses a schema that is older or newer than this binary.
    Existing,
}

impl Db {
    pub async fn open(url: &str, open: Open, connections: u32, clock: Clock) -> Result<Db> {
        let backend = match Kind::of(url)? {
            Kind::Sqlite => Backend::Sqlite(Sqlite::open(url, open, clock.clone()).await?),
            Kind::Postgres => Backend::Postgres(Postgres::open(url, open, connections).await?),
        };
        let (writes, reads) = match backend {
            Backend::Sqlite(_) => (
                Arc::new(Lanes::new(sqlite::WRITES_AT_ONCE)),
                Arc::new(Lanes::new(sqlite::reader_count())),
            ),
            // Reads and writes share the connections, so they share the lanes.
            Backend::Postgres(_) => {
                let lanes = Arc::new(Lanes::new(connections as usize));
                (lanes.clone(), lanes)
            }
        };
        let (backend, random) = (Arc::new(backend), Random::system());
        let (last_hold, batched_writes, batched_reads, metrics) = Default::default();
        let db = Db {
            backend,
            writes,
            reads,
            batched_writes,
            batched_reads,
            last_hold,
            clock,
            random,
            metrics,
        };
        if open == Open::Existing {
            Schema::of(&mut db.read().await?).await?.ensure_current()?;
        }
        Ok(db)
    }

    /// Runs `work` as one transaction, and returns once that is on disk. An error undoes it.
    ///
    /// Every write comes through here. `work` runs again if it loses a race that it can win next
    /// time, and runs to its end even if the caller goes away. It must not call the network.
    pub async fn write<T, F>(&self, name: &'static str, work: F) -> Result<T>
    where
        F: AsyncFnOnce(&mut Tx) -> Result<T> + for<'tx> Work<'tx, T>,
        F: Clone + Send + Sync + 'static,
        T: Send + 'static,
    {
        self.write_erased(name, work::erase(work, self.random.clone())).await.map(work::restore)
    }

    /// Boxed, as an `async fn` is compiled again wherever it is awaited.
    fn write_erased(&self, name: &'static str, attempt: Attempt) -> BoxFuture<'_, Result<Outcome>> {
        Box::pin(async move {
            let write = self.when_its_turn(name, attempt, false).await?;
            tokio::spawn(write.in_current_span()).await.map_err(Problem::internal)?
        })
    }

    /// Gives the write, ready to run.
    async fn when_its_turn(
        &self,
        name: &'static str,
        attempt: Attempt,
        is_shared: bool,
    ) -> Result<BoxFuture<'static, Result<Outcome>>> {
        let (db, asked) = (self.clone(), Instant::now());
        if Lane::current() == Lane::Holding {
            self.last_hold.store(self.clock.now().unix_millis(), Relaxed);
        }
        let turn = self.writes.turn().await?;
        Ok(Box::pin(async move {
            let transaction = || async {
                match &*db.backend {
                    Backend::Sqlite(sqlite) => sqlite.write(attempt.clone()).await,
                    Backend::Postgres(postgres) => {
                        Box::pin(postgres.write(&db.clock, &attempt, is_shared)).await
                    }
                }
            };
            let result = transaction
                .retry(RETRIES)
                .when(|problem| problem.code == Code::Contended)
                .adjust(|_, delay| delay.map(|delay| db.random.jittered(delay)))
                .notify(|_, _| db.metrics.count_retry(name))
                .await;
            drop(turn);
            db.metrics.time_write(name, asked.elapsed());
            result
        }))
    }

    /// For work that can wait, and should leave the database to buyers.
    pub fn is_selling(&self) -> bool {
        self.last_hold.load(Relaxed) > self.clock.now().plus_seconds(-1).unix_millis()
    }

    /// For work that should wait only in a rush.
    pub fn is_crowded(&self) -> bool {
        Lane::ALL.map(|lane| self.writes.waiting(lane)).iter().sum::<usize>() >= CROWD
    }

    /// A connection for reads that each stand alone. Drop it before asking for another.
    pub async fn read(&self) -> Result<Conn> {
        self.reader(false).await
    }

    /// A connection whose reads all see the same moment.
    pub async fn snapshot(&self) -> Result<Conn> {
        self.reader(true).await
    }

    /// A snapshot for sums and exports, whose statements may take minutes.
    pub async fn report(&self) -> Result<Conn> {
        let mut conn = self.snapshot().await?;
        conn.expect_bulk_work();
        Ok(conn)
    }

    fn reader(&self, snapshot: bool) -> BoxFuture<'_, Result<Conn>> {
        Box::pin(async move {
            let turn = self.reads.turn().await?;
            // Boxed, or every request would carry the drivers' large futures while it waits.
            let link = match &*self.backend {
                Backend::Sqlite(sqlite) => Box::pin(sqlite.reader(snapshot)).await?,
                Backend::Postgres(postgres) => Box::pin(postgres.reader(snapshot)).await?,
            };
            Ok(Conn::new(link, self.clock.now()).during(turn))
        })
    }

    /// The metrics, with the queues as they are now.
    pub fn render_metrics(&self) -> String {
        for lane in Lane::ALL {
            let reads = if self.is_postgres() { 0 } else { self.reads.waiting(lane) };
            self.metrics.set_queue_depth(lane.name(), self.writes.waiting(lane) + reads);
        }
        self.metrics.render()
    }

    pub fn is_postgres(&self) -> bool {
        matches!(*self.backend, Backend::Postgres(_))
    }

    /// Writes a consistent copy of a SQLite database to a new file, while writes go on.
    pub async fn backup(&self, file: &Path) -> Result<()> {
        match &*self.backend {
            Backend::Sqlite(sqlite) => sqlite.backup(file).await,
            Backend::Postgres(_) => {
                Err(Code::WrongState.because("backup copies SQLite; for PostgreSQL use pg_dump"))
            }
        }
    }

    /// Waits for the writes in flight.
    pub async fn close(&self) {
        let close = async {
            match &*self.backend {
                Backend::Sqlite(sqlite) => sqlite.close().await,
                Backend::Postgres(postgres) => postgres.close().await,
            }
        };
        let _ = tokio::time::timeout(PATIENCE, close).await;
    }
}
