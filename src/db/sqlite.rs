//! SQLite: a pool of readers and one writer, where waiting writes share a commit.

use std::path::Path;
use std::time::{Duration, Instant};

use sqlx::sqlite::{SqliteConnectOptions, SqlitePool, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Executor, SqliteConnection};
use tokio::sync::{mpsc, oneshot};

use super::Open;
use super::conn::{Conn, Tx};
use super::deadline::PATIENCE;
use super::error::{cannot_migrate, cannot_open, overloaded};
use super::link::Link;
use super::work::{Attempt, Outcome, erase};
use crate::clock::Clock;
use crate::problem::{Code, Problem, Result};
use crate::random::Random;

pub const WRITES_AT_ONCE: usize = 256;
const MAX_WRITES_PER_COMMIT: usize = 64;
/// A batch ends once it has taken this many times as long as the last commit. A longer one would
/// save little, and keep answers waiting that the other cores could be sending.
const WORK_PER_COMMIT: u32 = 4;

/// Each is a thread, with memory of its own.
pub fn reader_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).clamp(4, 16)
}

pub(super) struct Sqlite {
    readers: SqlitePool,
    queue: mpsc::Sender<Write>,
}

type Write = (Attempt, oneshot::Sender<Result<Outcome>>);

pub(super) fn options(url: &str) -> sqlx::Result<SqliteConnectOptions> {
    Ok((url.parse::<SqliteConnectOptions>()?)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
        .pragma("fullfsync", "ON")
        .foreign_keys(true)
        .busy_timeout(PATIENCE)
        // Savepoints, `IN` lists and `RETURNING` would each touch a temporary file.
        .pragma("temp_store", "MEMORY")
        .statement_cache_capacity(256)
        .disable_statement_logging())
}

impl Sqlite {
    pub async fn open(url: &str, open: Open, clock: Clock) -> Result<Sqlite> {
        let options =
            options(url).map_err(cannot_open)?.create_if_missing(open == Open::AndMigrate);
        let readers = SqlitePoolOptions::new()
            .max_connections(reader_count() as u32)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false)
            // Every commit empties a reader's cache, so a large one would only take memory.
            .connect_lazy_with(options.clone().read_only(true).pragma("cache_size", "64"));

        let (queue, waiting) = mpsc::channel(3 * WRITES_AT_ONCE);
        let (opened, is_open) = oneshot::channel();
        let writer = async move {
            #[cfg(target_os = "linux")]
            super::one_core::stay_on_this_core();
            match connect_writer(options, open).await {
                Ok(conn) => {
                    let _ = opened.send(Ok(()));
                    let link = Link::Sqlite(Box::new(Box::new(conn)));
                    write_batches(Tx::new(Conn::new(link, clock.now())), waiting, clock).await;
                }
                Err(problem) => drop(opened.send(Err(problem))),
            }
        };
        // On a thread of its own, the writer never waits behind the requests that wait for it.
        let runtime = tokio::runtime::Handle::current();
        let thread = std::thread::Builder::new().name("sqlite-writer".into());
        thread.spawn(move || runtime.block_on(writer)).map_err(Problem::internal)?;
        is_open.await.map_err(Problem::internal)??;
        Ok(Sqlite { readers, queue })
    }

    pub async fn write(&self, attempt: Attempt) -> Result<Outcome> {
        let (caller, answer) = oneshot::channel();
        self.queue.try_send((attempt, caller)).map_err(|_| overloaded())?;
        answer.await.map_err(Problem::internal)?
    }

    pub async fn reader(&self, snapshot: bool) -> Result<Link> {
        Ok(Link::Sqlite(if snapshot {
            Box::new(self.readers.begin().await?)
        } else {
            Box::new(self.readers.acquire().await?)
        }))
    }

    pub async fn backup(&self, file: &Path) -> Result<()> {
        let copy = sqlx::query("VACUUM INTO $1").bind(file.to_string_lossy());
        copy.execute(&self.readers).await.map(drop).map_err(|error| {
            Code::DatabaseUnavailable.because(format!("cannot write {}: {error}", file.display()))
        })
    }

    pub async fn close(&self) {
        // The queue is in order, so this empty write ends after all the others.
        let _ = self.write(erase(async |_: &mut Tx| Ok(()), Random::system())).await;
        self.readers.close().await;
    }
}

async fn connect_writer(options: SqliteConnectOptions, open: Open) -> Result<SqliteConnection> {
    // A sale writes the same few pages again and again, and a checkpoint copies each once.
    let options = options.pragma("cache_size", "-6000").pragma("wal_autocheckpoint", "2000");
    let mut writer = options.connect().await.map_err(cannot_open)?;
    if open == Open::AndMigrate {
        writer.execute("PRAGMA journal_mode = WAL").await.map_err(cannot_open)?;
        let migrations = sqlx::migrate!("migrations/sqlite");
        migrations.run_direct(None, &mut writer, false).await.map_err(cannot_migrate)?;
    }
    Ok(writer)
}

async fn write_batches(mut tx: Tx, mut waiting: mpsc::Receiver<Write>, clock: Clock) {
    let mut last_commit = Duration::ZERO;
    while let Some(first) = waiting.recv().await {
        let enough = Instant::now() + last_commit * WORK_PER_COMMIT;
        let mut batch = run(&mut tx, "BEGIN IMMEDIATE; SAVEPOINT write").await;
        let mut answers = Vec::new();
        let mut next = Some(first);
        while let Some((attempt, caller)) = next.take() {
            let result = match &batch {
                Ok(()) => attempt_in_savepoint(&mut tx, &attempt, &clock).await,
                Err(cause) => Err(cause.clone()),
            };
            batch = result.as_ref().map(drop).map_err(Problem::clone);
            answers.push((caller, result.flatten()));
            if batch.is_ok() && answers.len() < MAX_WRITES_PER_COMMIT && Instant::now() < enough {
                next = waiting.try_recv().ok();
            }
        }
        if batch.is_ok() {
            let started = Instant::now();
            batch = run(&mut tx, "COMMIT").await;
            last_commit = started.elapsed();
        }
        if batch.is_err() {
            // This fails where SQLite has already rolled back.
            let _ = run(&mut tx, "ROLLBACK").await;
        }
        // A refusal has waited too: it may rest on a write that the commit then lost.
        for (caller, result) in answers {
            let _ = caller.send(batch.clone().and(result));
        }
    }
}

/// The inner error undoes this write alone. The outer one means that the batch is lost.
async fn attempt_in_savepoint(
    tx: &mut Tx,
    attempt: &Attempt,
    clock: &Clock,
) -> Result<Result<Outcome>> {
    (tx.now, tx.is_shared, tx.is_discarded) = (clock.now(), false, false);
    let result = Problem::for_panic(attempt(tx)).await;
    match result.as_ref().err().cloned() {
        None if tx.is_discarded => run(tx, "ROLLBACK TO write").await?,
        None => run(tx, "RELEASE write; SAVEPOINT write").await?,
        // A full disk ends the whole transaction, and the savepoint with it.
        Some(cause) => run(tx, "ROLLBACK TO write").await.or(Err(cause))?,
    }
    Ok(result)
}

async fn run(tx: &mut Tx, sql: &'static str) -> Result<()> {
    tx.sql(sql).run().await.map(drop)
}
