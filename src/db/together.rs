//! Writing and reading in company. `batch.rs` forms the batches, and `verdict.rs` settles each member.

use std::sync::Arc;

use futures_util::FutureExt;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::batch::Gathering;
use super::verdict::{self, BatchedWrite, Next};
use super::{Db, Lane, Tx, work};
use crate::problem::{Problem, Result};

/// How often a request's batch may be undone for others before it goes alone.
const TRIES_TOGETHER: usize = 2;

impl Db {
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
