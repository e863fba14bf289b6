//! What a scenario counts as it runs.

use std::time::Duration;

#[derive(Default)]
pub struct Tally {
    pub timed: Duration,
    pub latencies: Vec<Duration>,
    pub turned_away: u64,
    /// With `--arrivals`: how many had their first answer while more were coming, and in what time.
    pub arrived: u64,
    pub arriving: Duration,
    pub faults: Vec<String>,
}

impl Tally {
    pub fn per_second(&self) -> f64 {
        self.latencies.len() as f64 / self.timed.as_secs_f64()
    }
}
