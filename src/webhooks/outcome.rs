//! What an attempt's outcome means for its delivery, and for its webhook.

use super::webhook::Webhook;
use crate::clock::{Moment, Time};

/// With the delays below, about three days.
const MAX_ATTEMPTS: i64 = 18;
const MAX_DELAY_SECONDS: i64 = 8 * 3600;
/// A webhook is turned off when a delivery is given up and nothing has succeeded for this long.
const DEAD_SECONDS: i64 = 2 * 86_400;
const GONE: i64 = 410;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outcome {
    /// `None` if there was no answer.
    pub status: Option<i64>,
    /// `None` for a success.
    pub error: Option<String>,
    pub retry_after_seconds: i64,
}

impl Outcome {
    /// Three seconds, and three times as long after each failure. The jitter spreads out what one
    /// outage failed together.
    pub fn next_attempt(&self, attempts: i64, at: &Moment) -> Option<Time> {
        if self.error.is_none() || attempts >= MAX_ATTEMPTS {
            return None;
        }
        let backoff = 3_i64.pow(attempts as u32).min(MAX_DELAY_SECONDS);
        let jittered = at.random.within(backoff * 900..=backoff * 1100);
        let asked = self.retry_after_seconds.min(MAX_DELAY_SECONDS) * 1000;
        Some(Time::from_unix_millis(at.now.unix_millis() + jittered.max(asked)))
    }
}

impl Webhook {
    /// For attempts that were made side by side, each with its number.
    pub fn note<'o>(&mut self, ended: impl Iterator<Item = (i64, &'o Outcome)>, now: Time) {
        let (attempts, outcomes): (Vec<_>, Vec<_>) = ended.unzip();
        let Some(last) = outcomes.last() else { return };
        let gone = outcomes.iter().find(|outcome| outcome.status == Some(GONE));
        if gone.is_none() && outcomes.iter().any(|outcome| outcome.error.is_none()) {
            return self.forget_failures();
        }
        let since = *self.failing_since.get_or_insert(now);
        self.last_error.clone_from(&gone.unwrap_or(last).error);
        let is_given_up = attempts.iter().any(|&attempt| attempt >= MAX_ATTEMPTS);
        self.enabled = gone.is_none() && !(is_given_up && since.plus_seconds(DEAD_SECONDS) <= now);
    }
}
