//! What one address may do. All of it scales with `--rate-limit`.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use super::bucket::{Bucket, too_fast};
use crate::carts::Client;
use crate::clock::Time;
use crate::context::Context;
use crate::problem::{Code, Result};

const READS_PER_WRITE: NonZeroU32 = NonZeroU32::new(2).unwrap();
const STREAMS_PER_WRITE: usize = 4;
const UNPAID_PLACES_PER_WRITE: i64 = 4;
/// Nobody knows when a stream will close, and polling does meanwhile.
const STREAM_RETRY: Duration = Duration::from_secs(30);

pub struct Allowance {
    pub writes: Bucket,
    pub reads: Bucket,
    streams: Arc<Semaphore>,
    /// In Unix milliseconds.
    cache_closed_until: AtomicI64,
    /// Bounds what the address costs the database once it is over its limit.
    pub one_look_up_at_a_time: Mutex<()>,
    pub client: Client,
}

impl Allowance {
    pub fn new(ctx: &Context, address: IpAddr, writes_per_second: NonZeroU32) -> Allowance {
        let max_unpaid_places = i64::from(writes_per_second.get()) * UNPAID_PLACES_PER_WRITE;
        Allowance {
            writes: Bucket::new(writes_per_second, &ctx.db.clock),
            reads: Bucket::new(writes_per_second.saturating_mul(READS_PER_WRITE), &ctx.db.clock),
            streams: Arc::new(Semaphore::new(writes_per_second.get() as usize * STREAMS_PER_WRITE)),
            cache_closed_until: AtomicI64::default(),
            one_look_up_at_a_time: Mutex::default(),
            client: Client::new(
                ctx.tokens.pseudonym(address),
                max_unpaid_places,
                |tx, carts, dates| Box::pin(super::unpaid::enforce_caps(tx, carts, dates)),
            ),
        }
    }

    /// Free, unless the address has spent its reads on misses.
    pub fn cached_read(&self, now: Time) -> Result<()> {
        let is_open = now.unix_millis() >= self.cache_closed_until.load(Relaxed);
        is_open.then_some(()).ok_or_else(too_fast)
    }

    /// Only the answer shows that a cached read went to the database, so it is paid for afterwards.
    pub fn count_miss(&self, now: Time) {
        if self.reads.take().is_err() {
            self.cache_closed_until.store(now.plus_seconds(1).unix_millis(), Relaxed);
        }
    }

    pub fn stream(&self) -> Result<OwnedSemaphorePermit> {
        self.reads.take()?;
        let advice = "This address has too many streams open. Close one, or poll the availability.";
        let refusal = |_| Code::RateLimited.because(advice).retry_after(STREAM_RETRY);
        self.streams.clone().try_acquire_owned().map_err(refusal)
    }
}
