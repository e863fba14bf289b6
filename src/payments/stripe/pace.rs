//! Keeps our calls below Stripe's rate limits, with room left for the buyers who are paying.

use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use super::endpoint::Endpoint;

const MAX_WAIT: Duration = Duration::from_secs(5);
/// Turns that went unused this recently can still be had, so that a few calls need not wait.
const BURST: Duration = Duration::from_millis(150);

pub struct Pace {
    unhurried: [Turns; Endpoint::COUNT],
    by_endpoint: [Turns; Endpoint::COUNT],
    overall: Turns,
}

impl Pace {
    /// Stripe allows `rate` calls a second to each endpoint, and four times that in all. We use
    /// four fifths of it, and half of that for calls that nobody is waiting for.
    pub fn new(rate: NonZeroU32) -> Pace {
        let gap = Duration::from_secs(1) * 5 / 4 / rate.get();
        Pace {
            unhurried: std::array::from_fn(|_| Turns::every(gap * 2)),
            by_endpoint: std::array::from_fn(|_| Turns::every(gap)),
            overall: Turns::every(gap / 4),
        }
    }

    /// Returns how long it waited, or `None` if the turn is too far off.
    pub async fn wait(&self, endpoint: Endpoint, unhurried: bool) -> Option<Duration> {
        let (asked, index) = (Instant::now(), endpoint as usize);
        let first = unhurried.then(|| &self.unhurried[index]);
        for turns in first.into_iter().chain([&self.by_endpoint[index], &self.overall]) {
            let turn = turns.take(asked + MAX_WAIT)?;
            if turn > Instant::now() {
                tokio::time::sleep_until(turn).await;
            }
        }
        Some(asked.elapsed())
    }
}

/// Evenly spaced moments, handed out in the order of asking.
struct Turns {
    gap: Duration,
    next: Mutex<Instant>,
}

impl Turns {
    fn every(gap: Duration) -> Turns {
        Turns { gap, next: Mutex::new(Instant::now()) }
    }

    fn take(&self, latest: Instant) -> Option<Instant> {
        let mut next = self.next.lock().expect("nothing panics under this lock");
        let turn = (*next).max(Instant::now() - BURST);
        (turn <= latest).then(|| *next = turn + self.gap).map(|()| turn)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::{join, join_all};

    use super::*;

    const RATE: NonZeroU32 = NonZeroU32::new(25).unwrap();

    #[tokio::test(start_paused = true)]
    async fn no_second_has_more_than_the_rate_and_no_wait_is_endless() {
        let pace = Pace::new(RATE);
        tokio::time::advance(Duration::from_secs(60)).await;
        let waits = join_all((0..500).map(|_| pace.wait(Endpoint::OpenSession, false))).await;
        let waits: Vec<_> = waits.into_iter().flatten().collect();
        assert_eq!(waits.len(), 104);
        assert!(waits.windows(26).all(|calls| calls[25] - calls[0] > Duration::from_secs(1)));
    }

    #[tokio::test(start_paused = true)]
    async fn a_buyer_does_not_queue_behind_refunds() {
        let pace = Pace::new(RATE);
        let refunds = join_all((0..40).map(|_| pace.wait(Endpoint::ListRefunds, true)));
        let (refunds, buyer) = join(refunds, pace.wait(Endpoint::ListRefunds, false)).await;
        assert!(refunds[39].unwrap() >= Duration::from_millis(3900));
        assert!(buyer.unwrap() <= Duration::from_millis(100));
    }
}
