//! Like requests that wait at the same time share one trip to the database.
//!
//! Nothing waits for a batch to fill. A lone request goes at once, and those that arrive while it is
//! away go together next, so every answer comes from a trip that began after its question.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::future::{BoxFuture, join};
use tokio::sync::{OwnedRwLockWriteGuard, RwLock, oneshot};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::lanes::{Lane, admitted};
use crate::problem::{Problem, Result};

/// So many need not wait for the trip before them. More in one would save little.
const ENOUGH: usize = 32;
const MOST: usize = 128;
const MOST_YIELDS: usize = 4;
/// The longest that a trip keeps the next from leaving, should it be slow or wait for a lock.
const HEAD_START: Duration = Duration::from_millis(25);

/// An answer to each question, in their order, or one error for all.
pub(super) type Answers<A> = BoxFuture<'static, Result<Vec<Result<A>>>>;
/// It may cancel the token to let the next trip leave before it is back.
type Trip<Q, A> = Arc<dyn Fn(Vec<Q>, CancellationToken) -> Answers<A> + Send + Sync>;
type Asker<A> = oneshot::Sender<Result<A>>;
/// The kind of trip, and who may share one.
type Key = (TypeId, Lane, String);

struct Queue<Q, A> {
    waiting: Vec<(Q, Asker<A>)>,
    may_leave: CancellationToken,
}

impl<Q, A> Queue<Q, A> {
    fn leave_if_enough(&self) {
        if self.waiting.len() >= ENOUGH {
            self.may_leave.cancel();
        }
    }
}

#[derive(Default)]
pub(super) struct Queues {
    /// Has a key for as long as one of its trips keeps the next from leaving.
    by_key: Mutex<HashMap<Key, Box<dyn Any + Send>>>,
    departures: Arc<RwLock<()>>,
    arrivals: AtomicUsize,
}

impl Queues {
    /// Only questions with the same `key` and lane share a trip, or wait for each other's.
    pub async fn ask<Q, A, F>(self: &Arc<Self>, key: &str, question: Q, trip: F) -> Result<A>
    where
        Q: Send + 'static,
        A: Send + 'static,
        F: Fn(Vec<Q>, CancellationToken) -> Answers<A> + Send + Sync + 'static,
    {
        let (key, (asker, answer)) =
            ((TypeId::of::<F>(), Lane::current(), key.to_owned()), oneshot::channel());
        let start = |key: &Key| -> Box<dyn Any + Send> {
            self.clone().send_next(key.clone(), Arc::new(trip));
            Box::new(Queue::<Q, A> { waiting: Vec::new(), may_leave: CancellationToken::new() })
        };
        {
            let mut all = self.by_key();
            let queue = typed(all.entry(key).or_insert_with_key(start));
            queue.waiting.push((question, asker));
            queue.leave_if_enough();
        }
        self.arrivals.fetch_add(1, Relaxed);
        answer.await.map_err(Problem::internal)?
    }

    /// Each trip is a task, which ends whether or not its askers are still there.
    fn send_next<Q: Send + 'static, A: Send + 'static>(
        self: Arc<Self>,
        key: Key,
        trip: Trip<Q, A>,
    ) {
        tokio::spawn(key.1.carry(admitted(async move {
            drop(self.departures.read().await);
            self.let_arrivals_in().await;
            let next_may_leave = CancellationToken::new();
            let (questions, askers) = self.take_group(&key, next_may_leave.clone());
            let away = tell(askers, trip(questions, next_may_leave.clone()), &next_may_leave);
            let hand_on = async {
                _ = timeout(HEAD_START, next_may_leave.cancelled()).await;
                if self.keep_if_waited_for::<Q, A>(&key) {
                    self.clone().send_next(key.clone(), trip.clone());
                }
            };
            join(away, hand_on).await;
        })));
    }

    /// A batch's answers bring their next requests in a burst. Without this, the first would leave alone
    /// while the rest lay unread in their sockets.
    async fn let_arrivals_in(&self) {
        for _ in 0..MOST_YIELDS {
            let before = self.arrivals.load(Relaxed);
            tokio::task::yield_now().await;
            if self.arrivals.load(Relaxed) == before {
                break;
            }
        }
    }

    fn take_group<Q: 'static, A: 'static>(
        &self,
        key: &Key,
        next_may_leave: CancellationToken,
    ) -> (Vec<Q>, Vec<Asker<A>>) {
        let mut all = self.by_key();
        let queue = typed(all.get_mut(key).expect("only its trip removes it"));
        let group = queue.waiting.drain(..queue.waiting.len().min(MOST)).unzip();
        queue.may_leave = next_may_leave;
        queue.leave_if_enough();
        group
    }

    fn keep_if_waited_for<Q: 'static, A: 'static>(&self, key: &Key) -> bool {
        let mut all = self.by_key();
        let is_waited_for =
            all.get_mut(key).is_some_and(|it| !typed::<Q, A>(it).waiting.is_empty());
        if !is_waited_for {
            all.remove(key);
        }
        is_waited_for
    }

    fn by_key(&self) -> MutexGuard<'_, HashMap<Key, Box<dyn Any + Send>>> {
        self.by_key.lock().expect("nothing panics under this lock")
    }

    pub async fn gather(self: &Arc<Self>) -> Gathering {
        let _stopped = self.departures.clone().write_owned().await;
        Gathering { queues: self.clone(), before: self.arrivals.load(Relaxed), _stopped }
    }
}

fn typed<Q: 'static, A: 'static>(erased: &mut Box<dyn Any + Send>) -> &mut Queue<Q, A> {
    erased.downcast_mut().expect("a kind of trip has one kind of question")
}

async fn tell<A>(askers: Vec<Asker<A>>, trip: Answers<A>, is_back: &CancellationToken) {
    let answers = Problem::for_panic(trip).await;
    let answers =
        answers.unwrap_or_else(|cause| askers.iter().map(|_| Err(cause.clone())).collect());
    is_back.cancel();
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
