//! Bounded queues in front of the database, so that a crowd cannot stand between a buyer and
//! paying, and whoever would wait too long is told so at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use super::error::overloaded;
use crate::problem::Result;

const MAX_WAITING: usize = 1024;
/// With this many waiting in a lane, the lanes that feed it stop.
const NEARLY_FULL: usize = MAX_WAITING * 3 / 4;
const MAX_WAIT: Duration = Duration::from_secs(3);

/// Each lane has a queue of its own, and a later one gets more of the database.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    /// Browsing and new carts.
    Arriving,
    Holding,
    /// Checkout and payment, and also staff and background work.
    Paying,
}

tokio::task_local!(static LANE: Lane);

impl Lane {
    pub const ALL: [Lane; 3] = [Lane::Arriving, Lane::Holding, Lane::Paying];

    pub fn name(self) -> &'static str {
        ["arriving", "holding", "paying"][self as usize]
    }

    fn current() -> Lane {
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
    waiting: Semaphore,
}

impl Lanes {
    /// `width` is how many the database takes at once. The first two lanes never fill it.
    pub fn new(width: usize) -> Lanes {
        Lanes([width / 4, width / 2, width].map(|running| Queue {
            running: Arc::new(Semaphore::new(running.max(1))),
            waiting: Semaphore::new(MAX_WAITING),
        }))
    }

    pub async fn turn(&self) -> Result<OwnedSemaphorePermit> {
        let turn = self.wait().await?;
        let later = &Lane::ALL[Lane::current() as usize + 1..];
        if later.iter().any(|&lane| self.waiting(lane) >= NEARLY_FULL) {
            return Err(overloaded());
        }
        Ok(turn)
    }

    async fn wait(&self) -> Result<OwnedSemaphorePermit> {
        let running = &self.queue().running;
        if let Ok(turn) = running.clone().try_acquire_owned() {
            return Ok(turn);
        }
        let _place = self.place()?;
        let turn = tokio::time::timeout(MAX_WAIT, running.clone().acquire_owned()).await;
        turn.ok().and_then(Result::ok).ok_or_else(overloaded)
    }

    /// A place among those who wait.
    pub fn place(&self) -> Result<SemaphorePermit<'_>> {
        self.queue().waiting.try_acquire().map_err(|_| overloaded())
    }

    fn queue(&self) -> &Queue {
        &self.0[Lane::current() as usize]
    }

    pub fn waiting(&self, lane: Lane) -> usize {
        MAX_WAITING - self.0[lane as usize].waiting.available_permits()
    }
}
