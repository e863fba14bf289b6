//! Asks PostgreSQL who is waiting for a lock, so that a scene need not guess by sleeping.

use std::time::{Duration, Instant};

use crate::db::Session;
use crate::problem::{Code, Result};

const PATIENCE: Duration = Duration::from_secs(20);

pub async fn process_id(session: &mut Session) -> Result<i32> {
    Ok(session.sql("SELECT pg_backend_pid()").one::<(i32,)>().await?.0)
}

/// Returns how many of `processes` wait for a lock, as soon as that is `enough`.
pub async fn until_waiting(
    session: &mut Session,
    processes: &[i32],
    enough: impl Fn(usize) -> bool,
) -> Result<usize> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        let sql = "SELECT pid FROM unnest($1) AS pid WHERE pg_blocking_pids(pid) <> '{}'";
        let waiting = session.sql(sql).bind_list(processes).column::<i32>().await?.len();
        if enough(waiting) {
            return Ok(waiting);
        }
        tokio::time::sleep(Duration::from_millis(2)).await;
    }
    let advice = "PostgreSQL shows no wait for the lock; connect directly, not through a pooler";
    Err(Code::WrongState.because(advice))
}
