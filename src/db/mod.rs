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
mod verdict;
mod work;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

pub use batch::Gathering;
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
use verdict::Next;
use work::{Attempt, Outcome, Work};

const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(1))
    .with_max_delay(Duration::from_millis(100))
    .with_max_times(20)
    .with_jitter();

/// How often a request's batch may be undone for others before it goes alone.
const TRIES_TOGETHER: usize = 2;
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

    /// Like `write`, but in one transaction with the like requests that wait under the same `key`.
    pub async fn write_together<Q: BatchedWrite>(
        &self,
        key: &str,
        request: Arc<Q>,
    ) -> Result<Q::Answer> {
        for _ in 0..TRIES_TOGETHER {
            let (db, _place) = (self.clone(), self.writes.place()?);
            let trip = move |requests, prepared| db.clone().write_batch(requests, prepared).boxed();
            match self.batched_writes.ask(key, request.clone(), trip).await? {
                Next::Answer(answer) => return Ok(answer),
                Next::Again => continue,
                Next::Alone => break,
            }
        }
        self.write_alone(request).await
    }

    /// As a batch of one.
    pub async fn write_alone<Q: BatchedWrite>(&self, request: Arc<Q>) -> Result<Q::Answer> {
        let batch = self.clone().write_batch(vec![request], CancellationToken::new());
        let batch = tokio::spawn(Lane::current().carry(batch).in_current_span());
        match batch.await.map_err(Problem::internal)??.remove(0)? {
            Next::Answer(answer) => Ok(answer),
            Next::Again | Next::Alone => Err(Problem::internal("a lone request got no verdict")),
        }
    }

    /// An error is everybody's: after a commit that fails, nobody knows whether it is safe to go again.
    async fn write_batch<Q: BatchedWrite>(
        self,
        requests: Vec<Arc<Q>>,
        prepared: CancellationToken,
    ) -> Result<Vec<Result<Next<Q::Answer>>>> {
        let (is_shared, metrics) = (requests.len() > 1, self.metrics.clone());
        metrics.count_batch(Q::NAME, requests.len());
        let work = async move |tx: &mut Tx| {
            // The next is prepared while this one commits. SQLite's one writer cannot, so there it grows.
            let _when_decided = tx.is_postgres().then(|| prepared.drop_guard());
            verdict::decide(tx, requests, &metrics).await
        };
        let attempt = work::erase(work, self.random.clone());
        self.when_its_turn(Q::NAME, attempt, is_shared).await?.await.map(work::restore)
    }

    /// For tests. No batch of writes leaves until this is dropped.
    pub async fn gather(&self) -> Gathering {
        self.batched_writes.gather().await
    }

    /// For reads. `trip` gets a key and its questions, and returns an answer to each, in their order.
    pub fn batch<Q, Trip>(&self, trip: fn(Db, String, Vec<Q>) -> Trip) -> BatchedRead<Q, Trip> {
        BatchedRead { db: self.clone(), trip }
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

pub struct BatchedRead<Q, Trip> {
    db: Db,
    trip: fn(Db, String, Vec<Q>) -> Trip,
}

impl<Q: Send + 'static, A: Send + 'static, Trip> BatchedRead<Q, Trip>
where
    Trip: Future<Output = Result<Vec<Result<A>>>> + Send + 'static,
{
    pub async fn ask(&self, key: &str, question: Q) -> Result<A> {
        let _place = self.db.writes.place()?;
        let (db, read, its_key) = (self.db.clone(), self.trip, key.to_owned());
        // One read serves everyone, so it must not wait behind them.
        let trip = move |all, _| Lane::Paying.carry(read(db.clone(), its_key.clone(), all)).boxed();
        self.db.batched_reads.ask(key, question, trip).await
    }
}
