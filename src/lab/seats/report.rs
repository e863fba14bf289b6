//! The figures of one run.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;

#[derive(Default)]
pub(super) struct Tally {
    pub timed: Duration,
    /// Whether each request was booked, and how long its buyer waited to hear.
    pub answers: Vec<(bool, Duration)>,
    pub retries: u64,
    pub deadlocks: u64,
    pub oversold: u64,
}

#[derive(Serialize)]
pub struct Run {
    pub strategy: String,
    pub clients: u32,
    /// The size of the hall.
    pub seats: u32,
    pub booked: usize,
    /// Bookings only: a refusal is cheap, and sells nothing.
    pub per_second: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub retries: u64,
    pub deadlocks: u64,
    pub oversold: u64,
}

impl Run {
    pub const HEADING: &str = "strategy             clients   seats   booked  per second   \
                               p50 ms   p99 ms  retries  deadlocks  oversold";

    pub(super) fn new(strategy: String, clients: u32, seats: u32, tally: Tally) -> Run {
        let Tally { timed, mut answers, retries, deadlocks, oversold } = tally;
        answers.sort_by_key(|&(_, wait)| wait);
        let percentile_ms = |percent: usize| {
            let answer = answers.get(answers.len() * percent / 100);
            answer.map_or(0.0, |(_, wait)| wait.as_micros() as f64 / 1000.0)
        };
        let (p50_ms, p99_ms) = (percentile_ms(50), percentile_ms(99));
        let booked = answers.iter().filter(|(booked, _)| *booked).count();
        let per_second = (booked as f64 / timed.as_secs_f64() * 10.0).round() / 10.0;
        Run {
            strategy,
            clients,
            seats,
            booked,
            per_second,
            p50_ms,
            p99_ms,
            retries,
            deadlocks,
            oversold,
        }
    }
}

/// A line under `HEADING`.
impl Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:20} {:7} {:7} {:8}", self.strategy, self.clients, self.seats, self.booked)?;
        write!(f, " {:11.0} {:8.1} {:8.1}", self.per_second, self.p50_ms, self.p99_ms)?;
        write!(f, " {:8} {:10} {:9}", self.retries, self.deadlocks, self.oversold)
    }
}
