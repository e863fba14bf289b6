//! Single flight: of a crowd that needs a newer view of a hall, one loads it and the rest share it.

use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use moka::sync::Cache;
use tokio::sync::Mutex;

use super::states::{self, Reader, SharedReads};
use super::view::View;
use crate::db::{Db, Lane};
use crate::problem::{Problem, Result};

/// Leaves time for loading and sending within the half second that the API promises.
const MAX_AGE: Duration = Duration::from_millis(300);
const LARGE_HALL: usize = 5000;

#[derive(Clone)]
pub struct HallCache {
    db: Db,
    slots: Cache<String, Arc<Slot>>,
    shared_reads: Arc<SharedReads>,
}

#[derive(Default)]
struct Slot {
    latest: RwLock<Option<Arc<View>>>,
    /// Holds the last failure, and when its load began.
    loading: Mutex<Option<(Instant, Problem)>>,
    catching_up: Mutex<()>,
}

impl Slot {
    fn latest(&self) -> Option<Arc<View>> {
        self.latest.read().expect("nothing panics under this lock").clone()
    }
}

/// A cache by show that forgets the shows that nobody is looking at.
pub(super) fn by_show<T: Send + Sync + 'static>() -> Cache<String, Arc<T>> {
    Cache::builder().max_capacity(1000).time_to_idle(Duration::from_secs(120)).build()
}

impl HallCache {
    pub fn new(db: Db) -> HallCache {
        HallCache { shared_reads: db.batch(states::read_for_each).into(), db, slots: by_show() }
    }

    /// For checking what a view suggests, outside a transaction.
    pub fn reader(&self) -> Reader<'_> {
        Reader::Shared(&self.shared_reads, self.db.clock.now())
    }

    pub async fn recent(&self, show_id: &str) -> Result<Arc<View>> {
        self.view(show_id, |view, _| view.is_younger_than(MAX_AGE, self.db.clock.now())).await
    }

    /// Like `recent`, but an old view will do rather than waiting for another request's load.
    pub async fn hint(&self, show_id: &str) -> Result<Arc<View>> {
        let now = self.db.clock.now();
        self.view(show_id, |view, slot| {
            view.is_younger_than(MAX_AGE, now)
                || slot.is_some_and(|s| s.loading.try_lock().is_err())
        })
        .await
    }

    /// For choosing seats. A small hall is read afresh; a large one takes too long for that.
    pub async fn for_choosing(&self, show_id: &str, asked: Instant) -> Result<Arc<View>> {
        let now = self.db.clock.now();
        self.view(show_id, |view, _| {
            view.began_after(asked)
                || (view.hall.spots.len() > LARGE_HALL && view.is_younger_than(MAX_AGE, now))
        })
        .await
    }

    /// Lets one request at a time go ahead with a large hall's outdated view, and reads the hall
    /// after it instead of before. A crowd needs a fresh view to spread out over.
    pub async fn with_outdated<T, F: Future<Output = Result<Option<T>>>>(
        &self,
        show_id: &str,
        attempt: impl FnOnce(Arc<View>) -> F,
    ) -> Result<Option<T>> {
        let slot = self.slots.get_with_by_ref(show_id, Arc::default);
        let outdated = slot.latest().filter(|view| {
            view.hall.spots.len() > LARGE_HALL
                && !view.is_younger_than(MAX_AGE, self.db.clock.now())
        });
        let Some(view) = outdated else { return Ok(None) };
        let Ok(_alone) = slot.catching_up.try_lock() else { return Ok(None) };
        let outcome = attempt(view.clone()).await?;
        let halls = self.clone();
        tokio::spawn(async move { halls.recent(&view.show_id).await });
        Ok(outcome)
    }

    /// A view that shows everything committed before `moment`.
    pub async fn since(&self, show_id: &str, moment: Instant) -> Result<Arc<View>> {
        self.view(show_id, |view, _| view.began_after(moment)).await
    }

    async fn view(
        &self,
        show_id: &str,
        will_do: impl Fn(&View, Option<&Slot>) -> bool,
    ) -> Result<Arc<View>> {
        let asked = Instant::now();
        let slot = self.slots.get_with_by_ref(show_id, Arc::default);
        if let Some(view) = slot.latest().filter(|view| will_do(view, Some(&slot))) {
            return Ok(view);
        }
        let mut failure = slot.loading.lock().await;
        // Whoever had the lock may have done the work. However long that took, a load that began
        // after we asked is as good as our own.
        let previous = slot.latest();
        if let Some(view) = previous.as_ref().filter(|v| v.began_after(asked) || will_do(v, None)) {
            return Ok(view.clone());
        }
        if let Some((_, problem)) = failure.as_ref().filter(|(began, _)| *began >= asked) {
            return Err(problem.clone());
        }
        // One load serves everyone, so it must not wait behind them.
        let (began, load) = (Instant::now(), View::load(&self.db, show_id, previous.as_deref()));
        let loaded = Lane::Paying.carry(load).await;
        *failure = loaded.as_ref().err().map(|problem| (began, problem.clone()));
        let view = Arc::new(loaded?);
        *slot.latest.write().expect("nothing panics under this lock") = Some(view.clone());
        Ok(view)
    }
}
