//! Like requests that wait at the same time share one trip to the database.
//!
//! Nothing waits for a batch to fill. A lone request goes at once, and those that arrive while it is
//! away go together next, so every answer comes from a trip that began after its question.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use futures_util::future::BoxFuture;
use tokio::sync::oneshot;

use super::lanes::{Lanes, admitted};
use crate::problem::{Problem, Result};

type Asker<A> = oneshot::Sender<Result<A>>;
type Group<Q, A> = (Vec<Q>, Vec<Asker<A>>);
type Trip<Q, A> =
    dyn Fn(String, Vec<Q>) -> BoxFuture<'static, Result<Vec<Result<A>>>> + Send + Sync;

pub struct Batch<Q, A> {
    trips: Arc<Trips<Q, A>>,
    /// Bounds the queue: whoever asks takes a place in their lane.
    lanes: Arc<Lanes>,
}

struct Trips<Q, A> {
    /// Has a key for as long as one of its trips is away.
    waiting: Mutex<HashMap<String, Group<Q, A>>>,
    trip: Box<Trip<Q, A>>,
}

impl<Q: Send + 'static, A: Send + 'static> Batch<Q, A> {
    pub(super) fn new(lanes: Arc<Lanes>, trip: Box<Trip<Q, A>>) -> Self {
        Batch { trips: Arc::new(Trips { waiting: Mutex::default(), trip }), lanes }
    }

    /// Only questions with the same `key` share a trip, or wait for each other's.
    pub async fn ask(&self, key: &str, question: Q) -> Result<A> {
        let _place = self.lanes.place()?;
        let (asker, answer) = oneshot::channel();
        {
            let mut waiting = self.trips.waiting();
            if !waiting.contains_key(key) {
                tokio::spawn(self.trips.clone().run(key.to_owned()));
            }
            waiting.entry(key.to_owned()).or_default().extend([(question, asker)]);
        }
        answer.await.map_err(Problem::internal)?
    }
}

impl<Q: Send + 'static, A: Send + 'static> Trips<Q, A> {
    async fn run(self: Arc<Self>, key: String) {
        while let Some((questions, askers)) = self.next_group(&key) {
            // As a task, so that a panic ends one trip and not this loop.
            let _ = tokio::spawn(tell(askers, admitted((self.trip)(key.clone(), questions)))).await;
        }
    }

    fn next_group(&self, key: &str) -> Option<Group<Q, A>> {
        let mut waiting = self.waiting();
        let group = std::mem::take(waiting.get_mut(key)?);
        if group.0.is_empty() {
            waiting.remove(key);
            return None;
        }
        Some(group)
    }

    fn waiting(&self) -> MutexGuard<'_, HashMap<String, Group<Q, A>>> {
        self.waiting.lock().expect("nothing panics under this lock")
    }
}

async fn tell<A>(askers: Vec<Asker<A>>, trip: impl Future<Output = Result<Vec<Result<A>>>>) {
    let answers =
        trip.await.unwrap_or_else(|cause| askers.iter().map(|_| Err(cause.clone())).collect());
    for (asker, answer) in askers.into_iter().zip(answers) {
        let _ = asker.send(answer);
    }
}
