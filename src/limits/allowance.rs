//! What one address may do. All of it scales with `--rate-limit`.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use governor::middleware::NoOpMiddleware;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::carts::Client;
use crate::clock::{Clock, Time};
use crate::context::Context;
use crate::problem::{Code, Problem, Result};

const READS_PER_WRITE: NonZeroU32 = NonZeroU32::new(2).unwrap();
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
const STREAMS_PER_WRITE: usize = 4;
const UNPAID_PLACES_PER_WRITE: i64 = 4;

type Bucket = RateLimiter<NotKeyed, InMemoryState, Clock, NoOpMiddleware<Duration>>;

impl governor::clock::Clock for Clock {
    type Instant = Duration;

    fn now(&self) -> Duration {
        Duration::from_millis(Clock::now(self).unix_millis().unsigned_abs())
    }
}

pub struct Allowance {
    writes: Bucket,
    reads: Bucket,
    streams: Arc<Semaphore>,
    /// In Unix milliseconds.
    cache_closed_until: AtomicI64,
    pub client: Client,
}

impl Allowance {
    pub fn new(ctx: &Context, address: IpAddr, writes_per_second: NonZeroU32) -> Allowance {
        let bucket = |rate: NonZeroU32| {
            let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
            RateLimiter::direct_with_clock(quota, ctx.db.clock.clone())
        };
        Allowance {
            writes: bucket(writes_per_second),
            reads: bucket(writes_per_second.saturating_mul(READS_PER_WRITE)),
            streams: Arc::new(Semaphore::new(writes_per_second.get() as usize * STREAMS_PER_WRITE)),
            cache_closed_until: AtomicI64::default(),
            client: Client {
                pseudonym: ctx.tokens.pseudonym(address),
                max_unpaid_places: i64::from(writes_per_second.get()) * UNPAID_PLACES_PER_WRITE,
            },
        }
    }

    pub fn write(&self) -> Result<()> {
        self.writes.check().map_err(|_| too_fast())
    }

    pub fn read(&self) -> Result<()> {
        self.reads.check().map_err(|_| too_fast())
    }

    /// Free, unless the address has spent its reads on misses.
    pub fn cached_read(&self, now: Time) -> Result<()> {
        let is_open = now.unix_millis() >= self.cache_closed_until.load(Relaxed);
        is_open.then_some(()).ok_or_else(too_fast)
    }

    /// Only the answer shows that a cached read went to the database, so it is paid for afterwards.
    pub fn count_miss(&self, now: Time) {
        if self.read().is_err() {
            self.cache_closed_until.store(now.plus_seconds(1).unix_millis(), Relaxed);
        }
    }

    pub fn stream(&self) -> Result<OwnedSemaphorePermit> {
        self.read()?;
        let advice = "This address has too many streams open. Close one, or poll the availability.";
        self.streams.clone().try_acquire_owned().map_err(|_| Code::RateLimited.because(advice))
    }
}

fn too_fast() -> Problem {
    Code::RateLimited.because("This address is sending too many requests. Wait a moment.")
}
