//! Like requests that wait at the same time share one trip to the database.
//!
//! Nothing waits for a batch to fill. A lone request goes at once, and those that arrive while it is
//! away go together next, so every answer comes from a trip that began after its question.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::{OwnedRwLockWriteGuard, RwLock, oneshot};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::lanes::{Lane, admitted};
use crate::problem::{Problem, Result};

const FULL: usize = 128;
/// The longest that a trip keeps the next from leaving, should it be slow or wait for a lock.
const HEAD_START: Duration = Duration::from_millis(25);

/// An answer to each question, in their order, or one error for all.
pub(super) type Answers<A> = BoxFuture<'static, Result<Vec<Result<A>>>>;
type Asker<A> = oneshot::Sender<Result<A>>;
type Queue<Q, A> = Vec<(Q, Asker<A>)>;
/// The kind of trip, and who may share one.
type Key = (TypeId, Lane, String);

#[derive(Default)]
pub(super) struct Queues {
    /// Has a key for as long as one of its trips keeps the next from leaving.
    waiting: Mutex<HashMap<Key, Box<dyn Any + Send>>>,
    departures: Arc<RwLock<()>>,
    arrivals: AtomicUsize,
}

impl Queues {
    /// Only questions with the same `key` and lane share a trip, or wait for each other's. A trip may
    /// cancel its token to let the next leave before it is back.
    pub async fn ask<Q, A, Trip>(self: &Arc<Self>, key: &str, question: Q, trip: Trip) -> Result<A>
    where
        Q: Send + 'static,
        A: Send + 'static,
        Trip: Fn(Vec<Q>, CancellationToken) -> Answers<A> + Send + 'static,
    {
        let (key, (asker, answer)) =
            ((TypeId::of::<Trip>(), Lane::current(), key.to_owned()), oneshot::channel());
        let start = |key: &Key| -> Box<dyn Any + Send> {
            tokio::spawn(self.clone().run(key.clone(), trip));
            Box::new(Queue::<Q, A>::new())
        };
        queue(self.waiting().entry(key).or_insert_with_key(start)).push((question, asker));
        self.arrivals.fetch_add(1, Relaxed);
        answer.await.map_err(Problem::internal)?
    }

    async fn run<Q: 'static, A: Send + 'static>(
        self: Arc<Self>,
        key: Key,
        trip: impl Fn(Vec<Q>, CancellationToken) -> Answers<A>,
    ) {
        loop {
            let open = self.departures.read().await;
            let next_may_leave = CancellationToken::new();
            let (away, is_full) = {
                let Some((questions, askers)) = self.next_group(&key) else { return };
                let (is_full, answers) =
                    (askers.len() == FULL, trip(questions, next_may_leave.clone()));
                // As a task, so that a panic ends one trip and not this loop.
                (tokio::spawn(tell(askers, key.1.carry(admitted(answers)))), is_full)
            };
            drop(open);
            if !is_full {
                _ = timeout(HEAD_START, next_may_leave.run_until_cancelled(away)).await;
            }
        }
    }

    fn next_group<Q: 'static, A: 'static>(&self, key: &Key) -> Option<(Vec<Q>, Vec<Asker<A>>)> {
        let mut waiting = self.waiting();
        let queue = queue(waiting.get_mut(key)?);
        if queue.is_empty() {
            waiting.remove(key);
            return None;
        }
        Some(queue.drain(..queue.len().min(FULL)).unzip())
    }

    fn waiting(&self) -> MutexGuard<'_, HashMap<Key, Box<dyn Any + Send>>> {
        self.waiting.lock().expect("nothing panics under this lock")
    }

    pub async fn gather(self: &Arc<Self>) -> Gathering {
        let _stopped = self.departures.clone().write_owned().await;
        Gathering { queues: self.clone(), before: self.arrivals.load(Relaxed), _stopped }
    }
}

fn queue<Q: 'static, A: 'static>(erased: &mut Box<dyn Any + Send>) -> &mut Queue<Q, A> {
    erased.downcast_mut().expect("a kind of trip has one kind of question")
}

async fn tell<A>(askers: Vec<Asker<A>>, trip: impl Future<Output = Result<Vec<Result<A>>>>) {
    let answers =
        trip.await.unwrap_or_else(|cause| askers.iter().map(|_| Err(cause.clone())).collect());
    for (asker, answer) in askers.into_iter().zip(answers) {
        let _ = asker.send(answer);
    }
}

/// While it lives no trip leaves, so a test can choose who shares the next.
pub struct Gathering {
    queues: Arc<Queues>,
    before: usize,
    _stopped: OwnedRwLockWriteGuard<()>,
}

impl Gathering {
    /// How many have come. They are decided in that order.
    pub fn size(&self) -> usize {
        self.queues.arrivals.load(Relaxed) - self.before
    }
}
