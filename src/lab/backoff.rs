//! Exponential backoff with full jitter.

use std::time::Duration;

const MOST_DOUBLINGS: u32 = 7;

/// Sleeps for a random part of a limit that starts at `first` and doubles with each failure.
pub async fn back_off(first: Duration, earlier_failures: u32) {
    let limit = first * 2u32.pow(earlier_failures.min(MOST_DOUBLINGS));
    tokio::time::sleep(limit.mul_f64(rand::random())).await;
}
