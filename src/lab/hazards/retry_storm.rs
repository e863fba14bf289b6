//! Fifty writers each add one to the same row. Every success spoils all the attempts in flight.

use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::json;

use super::story::{Act, Story};
use crate::db::Session;
use crate::lab::Lab;
use crate::lab::backoff::back_off;
use crate::problem::Result;

const WRITERS: u32 = 50;
/// Between a read and its write.
const WORK: Duration = Duration::from_millis(10);
const FIRST_BACKOFF: Duration = Duration::from_millis(20);
/// If all who are left try once for each success, a writer averages 25 attempts.
const STORM_ATTEMPTS: u32 = 10 * WRITERS;

const SETUP: &[&str] = &[
    "CREATE TABLE {table} (sold BIGINT NOT NULL, version BIGINT NOT NULL)",
    "INSERT INTO {table} VALUES (0, 0)",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Writers {
    RetryAtOnce,
    BackOff,
    AddInPlace,
}

pub async fn act(lab: &Lab, writers: Writers) -> Result<Act> {
    let mut judge = lab.reset(SETUP).await?;
    let mut sessions = Vec::new();
    for _ in 0..WRITERS {
        sessions.push(lab.session().await?);
    }

    let story = Story::begin();
    story.tell(format!("{WRITERS} writers start together, each to add 1 to the same row."));
    let each = try_join_all(sessions.iter_mut().map(|db| add_one(db, writers))).await?;
    let (attempts, most) = (each.iter().sum::<u32>(), each.into_iter().max().unwrap_or_default());
    let total_ms = story.elapsed_ms();
    let (sold,): (i64,) = judge.sql("SELECT sold FROM {table}").one().await?;
    story.tell(format!("The row says {sold}, after {attempts} attempts."));
    let mean = f64::from(attempts) / f64::from(WRITERS);
    story.tell(format!("That is {mean:.1} for each writer, and {most} for the unluckiest."));

    let title = match writers {
        Writers::RetryAtOnce => "check the version, and retry at once",
        Writers::BackOff => "wait a random, growing time before each retry",
        Writers::AddInPlace => "do not read first (SET sold = sold + 1)",
    };
    let figures =
        json!({ "sold": sold, "attempts": attempts, "most_attempts": most, "total_ms": total_ms });
    Ok(story.end(title, attempts > STORM_ATTEMPTS || sold != i64::from(WRITERS), figures))
}

/// Returns how many attempts it took.
async fn add_one(db: &mut Session, writers: Writers) -> Result<u32> {
    if writers == Writers::AddInPlace {
        db.begin().await?;
        db.sql("UPDATE {table} SET sold = sold + 1").run().await?;
        return db.commit().await.map(|()| 1);
    }
    let mut failures = 0;
    while !read_and_swap(db).await? {
        if writers == Writers::BackOff {
            back_off(FIRST_BACKOFF, failures).await;
        }
        failures += 1;
    }
    Ok(failures + 1)
}

async fn read_and_swap(db: &mut Session) -> Result<bool> {
    let (sold, version): (i64, i64) = db.sql("SELECT sold, version FROM {table}").one().await?;
    tokio::time::sleep(WORK).await;
    db.begin().await?;
    let swap = db.sql("UPDATE {table} SET sold = $1, version = version + 1 WHERE version = $2");
    let changed = swap.bind(sold + 1).bind(version).run().await?;
    db.commit_if(changed == 1).await
}
