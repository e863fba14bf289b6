//! A rate of requests, with a burst, whose refusals say when to come back.

use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::Duration;

use governor::middleware::NoOpMiddleware;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};

use crate::clock::Clock;
use crate::problem::{Code, Problem, Result};

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();

impl governor::clock::Clock for Clock {
    type Instant = Duration;

    fn now(&self) -> Duration {
        Duration::from_millis(Clock::now(self).unix_millis().unsigned_abs())
    }
}

pub struct Bucket {
    limiter: RateLimiter<NotKeyed, InMemoryState, Clock, NoOpMiddleware<Duration>>,
    last_turn_promised: Mutex<Duration>,
}

impl Bucket {
    pub fn new(per_second: NonZeroU32, clock: &Clock) -> Bucket {
        let burst = per_second.saturating_mul(BURST_SECONDS);
        let quota = Quota::per_second(per_second).allow_burst(burst);
        let limiter = RateLimiter::direct_with_clock(quota, clock.clone());
        Bucket { limiter, last_turn_promised: Mutex::default() }
    }

    /// Each refusal names a later turn than the one before, so that a crowd that waits as told gets
    /// in. No wait is longer than the bucket takes to fill.
    pub fn take(&self) -> Result<()> {
        let Err(refusal) = self.limiter.check() else { return Ok(()) };
        let (now, quota) = (governor::clock::Clock::now(self.limiter.clock()), refusal.quota());
        let mut turn = self.last_turn_promised.lock().expect("nothing panics under this lock");
        *turn = (now.max(*turn) + quota.replenish_interval())
            .min(now + quota.burst_size_replenished_in());
        Err(too_fast().retry_after(*turn - now))
    }
}

pub fn too_fast() -> Problem {
    Code::RateLimited.because("This address is sending too many requests. Wait a moment.")
}
