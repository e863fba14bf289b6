//! Calls to the outside world: recorded with their cause, made after it, retried until they work.
//!
//! A task can run more than once, since its server may die between doing it and saying so.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::db::{Json, Tx};
use crate::problem::Result;

pub trait Task: Serialize + DeserializeOwned + Send + Sync + 'static {
    const KIND: &str;

    /// The order or show that staff should look at if this fails.
    fn subject(&self) -> &str;
}

pub async fn enqueue<T: Task>(tx: &mut Tx, task: T) -> Result<()> {
    enqueue_all(tx, &[task]).await
}

pub async fn enqueue_all<T: Task>(tx: &mut Tx, tasks: &[T]) -> Result<()> {
    let (now, random) = (tx.now, tx.random.clone());
    let insert = "INSERT INTO jobs (id, kind, subject, task, run_at, created_at) VALUES {rows}";
    tx.rows(insert, tasks)
        .column(|_| random.id("job"))
        .column(|_| T::KIND)
        .column(|task| task.subject())
        .column(Json)
        .column(|_| now)
        .column(|_| now)
        .run()
        .await
}

/// Drops the jobs of one kind about `subject`.
pub async fn discard<T: Task>(tx: &mut Tx, subject: &str) -> Result<()> {
    let delete = tx.sql("DELETE FROM jobs WHERE kind = $1 AND subject = $2");
    delete.bind(T::KIND).bind(subject).run().await.map(drop)
}
