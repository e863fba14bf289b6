//! Like requests that wait at the same time share one trip to the database.
//!
//! Nothing waits for a batch to fill. A lone request goes at once, and those that arrive while it is
//! away go together next, so every answer comes from a trip that began after its question.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

use super::lanes::{Lanes, admitted};
use crate::problem::{Problem, Result};

type Waiting<Q, A> = (String, Q, oneshot::Sender<Result<A>>);

pub struct Batch<Q, A> {
    queue: mpsc::UnboundedSender<Waiting<Q, A>>,
    /// Bounds the queue: whoever asks takes a place in their lane.
    lanes: Arc<Lanes>,
}

impl<Q: Send + 'static, A: Send + 'static> Batch<Q, A> {
    pub(super) fn new<Trip>(
        lanes: Arc<Lanes>,
        trip: impl Fn(String, Vec<Q>) -> Trip + Send + Sync + 'static,
    ) -> Self
    where
        Trip: Future<Output = Result<Vec<Result<A>>>> + Send + 'static,
    {
        let (queue, mut waiting) = mpsc::unbounded_channel::<Waiting<Q, A>>();
        tokio::spawn(async move {
            let mut arrived = Vec::new();
            while waiting.recv_many(&mut arrived, usize::MAX).await > 0 {
                let mut groups = HashMap::<_, (Vec<_>, Vec<_>)>::new();
                for (key, question, asker) in arrived.drain(..) {
                    groups.entry(key).or_default().extend([(question, asker)]);
                }
                // As tasks, so that a panic ends one trip and not this loop.
                let mut trips = JoinSet::new();
                for (key, (questions, askers)) in groups {
                    trips.spawn(tell(askers, admitted(trip(key, questions))));
                }
                while trips.join_next().await.is_some() {}
            }
        });
        Batch { queue, lanes }
    }

    /// Only questions with the same `key` share a trip.
    pub async fn ask(&self, key: &str, question: Q) -> Result<A> {
        let _place = self.lanes.place()?;
        let (asker, answer) = oneshot::channel();
        self.queue.send((key.to_owned(), question, asker)).map_err(Problem::internal)?;
        answer.await.map_err(Problem::internal)?
    }
}

async fn tell<A>(
    askers: Vec<oneshot::Sender<Result<A>>>,
    trip: impl Future<Output = Result<Vec<Result<A>>>>,
) {
    let answers =
        trip.await.unwrap_or_else(|cause| askers.iter().map(|_| Err(cause.clone())).collect());
    for (asker, answer) in askers.into_iter().zip(answers) {
        let _ = asker.send(answer);
    }
}
