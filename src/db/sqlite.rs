//! SQLite: a pool of readers and one writer, where waiting writes share a commit.

use std::panic::AssertUnwindSafe;
use std::path::Path;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePool, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Executor};
use tokio::sync::{mpsc, oneshot};

use super::conn::{Conn, Link, Tx};
use super::error::{cannot_migrate, cannot_open, overloaded};
use super::{Open, PATIENCE, Work};
use crate::clock::Clock;
use crate::problem::{Code, Problem, Result};

pub const READERS: usize = 8;
pub const WRITES_AT_ONCE: usize = 256;
const MAX_WRITES_PER_COMMIT: usize = 64;

pub(super) struct Sqlite {
    readers: SqlitePool,
    queue: mpsc::Sender<Write>,
}

type Write = Box<dyn for<'tx> FnOnce(&'tx mut Tx) -> BoxFuture<'tx, Finished> + Send>;

/// A write that has run, and whose caller is waiting for the commit.
struct Finished {
    failure: Option<Problem>,
    answer: Box<dyn FnOnce(Result<()>) + Send>,
}

impl Sqlite {
    pub async fn open(url: &str, open: Open, clock: Clock) -> Result<Sqlite> {
        let options = (url.parse::<SqliteConnectOptions>().map_err(cannot_open)?)
            .create_if_missing(open == Open::AndMigrate)
            .synchronous(SqliteSynchronous::Full)
            .foreign_keys(true)
            .busy_timeout(PATIENCE)
            // Savepoints, `IN` lists and `RETURNING` would each touch a temporary file.
            .pragma("temp_store", "MEMORY")
            .statement_cache_capacity(256)
            .disable_statement_logging();
        let mut writer = options.connect().await.map_err(cannot_open)?;
        if open == Open::AndMigrate {
            writer.execute("PRAGMA journal_mode = WAL").await.map_err(cannot_open)?;
            let migrations = sqlx::migrate!("migrations/sqlite");
            migrations.run_direct(None, &mut writer, false).await.map_err(cannot_migrate)?;
        }
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS as u32)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false)
            .connect_lazy_with(options.read_only(true));

        let (queue, waiting) = mpsc::channel(3 * WRITES_AT_ONCE);
        let tx = Tx(Conn::new(Link::Sqlite(Box::new(Box::new(writer))), clock.now()));
        // On a thread of its own, the writer never waits behind the requests that wait for it.
        let runtime = tokio::runtime::Handle::current();
        std::thread::Builder::new()
            .name("sqlite-writer".into())
            .spawn(move || runtime.block_on(write_batches(tx, waiting, clock)))
            .map_err(Problem::internal)?;
        Ok(Sqlite { readers, queue })
    }

    pub async fn write<T, F>(&self, work: F) -> Result<T>
    where
        F: for<'tx> Work<'tx, T> + Send + 'static,
        T: Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let write: Write = Box::new(move |tx| {
            Box::pin(async move {
                let result = (AssertUnwindSafe(work(tx)).catch_unwind().await)
                    .unwrap_or_else(|_| Err(Problem::internal("a write panicked")));
                Finished {
                    failure: result.as_ref().err().cloned(),
                    // A refusal waits too: it may rest on a write that the commit then loses.
                    answer: Box::new(move |commit| drop(sender.send(commit.and(result)))),
                }
            })
        });
        self.queue.try_send(write).map_err(|_| overloaded())?;
        // The write is dropped unrun when another process keeps the file locked.
        receiver.await.map_err(|_| overloaded())?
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
        let _ = self.write(async |_: &mut Tx| Ok(())).await;
        self.readers.close().await;
    }
}

async fn write_batches(mut tx: Tx, mut waiting: mpsc::Receiver<Write>, clock: Clock) {
    while let Some(first) = waiting.recv().await {
        let mut outcome = tx.sql("BEGIN IMMEDIATE; SAVEPOINT write").run().await.map(drop);
        let mut answers = Vec::new();
        let mut next = outcome.is_ok().then_some(first);
        while let Some(write) = next.take() {
            tx.now = clock.now();
            let Finished { failure, answer } = write(&mut tx).await;
            answers.push(answer);
            outcome = match failure {
                None => tx.sql("RELEASE write; SAVEPOINT write").run().await.map(drop),
                // A full disk ends the whole transaction, and the savepoint with it.
                Some(cause) => tx.sql("ROLLBACK TO write").run().await.map(drop).or(Err(cause)),
            };
            if outcome.is_ok() && answers.len() < MAX_WRITES_PER_COMMIT {
                next = waiting.try_recv().ok();
            }
        }
        if outcome.is_ok() {
            outcome = tx.sql("COMMIT").run().await.map(drop);
        }
        if outcome.is_err() {
            // This fails where SQLite has already rolled back.
            let _ = tx.sql("ROLLBACK").run().await;
        }
        for answer in answers {
            answer(outcome.clone());
        }
    }
}
