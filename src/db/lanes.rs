//! Bounded queues in front of the database, so that a crowd cannot stand between a buyer and
//! paying, and whoever would wait too long is told so at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::overloaded;
use crate::problem::Result;

/// For each lane, how many waiting in all lanes together close it. Each takes about 25 KB.
const MAX_WAITING: [usize; 3] = [512, 768, 1024];
const MAX_WAIT: Duration = Duration::from_secs(3);

/// Each lane has a queue of its own, and a later one gets more of the database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// Browsing and new carts.
    Arriving,
    Holding,
    /// Checkout and payment, and also staff and background work.
    Paying,
}

tokio::task_local! {
    static LANE: Lane;
    static ADMITTED: ();
}

/// For work on behalf of requests that have their places, and so must not be refused for them.
pub(super) fn admitted<F: Future>(work: F) -> impl Future<Output = F::Output> {
    ADMITTED.scope((), work)
}

impl Lane {
    pub const ALL: [Lane; 3] = [Lane::Arriving, Lane::Holding, Lane::Paying];

    pub fn name(self) -> &'static str {
        ["arriving", "holding", "paying"][self as usize]
    }

    pub fn current() -> Lane {
        LANE.try_get().unwrap_or(Lane::Paying)
    }

    /// Every read and write of `request` waits in this lane.
    pub fn carry<F: Future>(self, request: F) -> impl Future<Output = F::Output> {
        LANE.scope(self, request)
    }
}

pub(super) struct Lanes([Queue; 3]);

struct Queue {
    running: Arc<Semaphore>,
    waiting: AtomicUsize,
}

/// Counts as waiting until it is dropped.
pub(super) struct Place<'l>(&'l AtomicUsize);

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Lanes {
    /// `width` is how many the database takes at once. The first two lanes never fill it.
    pub fn new(width: usize) -> Lanes {
        Lanes([width / 4, width / 2, width].map(|running| Queue {
            running: Arc::new(Semaphore::new(running.max(1))),
            waiting: AtomicUsize::new(0),
        }))
    }

    pub async fn turn(&self) -> Result<OwnedSemaphorePermit> {
        let lane = Lane::current() as usize;
        // Even with its own lane clear, whoever got through would only join those queues.
        self.ensure_room(&Lane::ALL[lane + 1..])?;
        let running = &self.0[lane].running;
        if let Ok(turn) = running.clone().try_acquire_owned() {
            return Ok(turn);
        }
        let _place = self.place()?;
        let turn = tokio::time::timeout(MAX_WAIT, running.clone().acquire_owned()).await;
        turn.ok().and_then(Result::ok).ok_or_else(overloaded)
    }

    pub fn place(&self) -> Result<Place<'_>> {
        self.ensure_room(&Lane::ALL)?;
        let waiting = &self.0[Lane::current() as usize].waiting;
        waiting.fetch_add(1, Ordering::Relaxed);
        Ok(Place(waiting))
    }

    /// Threads that look at the same instant can each add one past the limit, which does no harm.
    fn ensure_room(&self, lanes: &[Lane]) -> Result<()> {
        let waiting: usize = lanes.iter().map(|&lane| self.waiting(lane)).sum();
        let is_full = waiting >= MAX_WAITING[Lane::current() as usize];
        if is_full && ADMITTED.try_get().is_err() { Err(overloaded()) } else { Ok(()) }
    }

    pub fn waiting(&self, lane: Lane) -> usize {
        self.0[lane as usize].waiting.load(Ordering::Relaxed)
    }
}
