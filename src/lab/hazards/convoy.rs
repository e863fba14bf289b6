//! Every sale locks its show, so that it is not cancelled meanwhile. One sale is slow.

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::sleep;

use super::story::{Act, Story};
use super::waiting::{process_id, until_waiting};
use crate::db::Session;
use crate::lab::Lab;
use crate::problem::Result;

const QUICK_SALES: usize = 8;
const QUICK_WORK: Duration = Duration::from_millis(20);
const SLOW_WORK: Duration = Duration::from_millis(500);

const SETUP: &[&str] = &["CREATE TABLE {table} (id BIGINT)", "INSERT INTO {table} VALUES (1)"];

pub async fn act(lab: &Lab, shared: bool) -> Result<Act> {
    let (title, lock) = if shared {
        ("sales share the lock (FOR SHARE)", "SELECT id FROM {table} FOR SHARE")
    } else {
        ("each sale excludes the others (FOR UPDATE)", "SELECT id FROM {table} FOR UPDATE")
    };
    let mut slow = lab.reset(SETUP).await?;
    let mut quick = try_join_all((0..QUICK_SALES).map(|_| lab.session())).await?;
    let processes = try_join_all(quick.iter_mut().map(process_id)).await?;

    let story = Story::begin();
    let done = Cell::new(0);
    slow.begin().await?;
    slow.sql(lock).run().await?;
    story
        .tell(format!("A slow sale locks the show. {QUICK_SALES} sales of {QUICK_WORK:?} arrive."));
    let slow_sale = async {
        sleep(SLOW_WORK).await;
        let settled = |waiting| waiting + done.get() == QUICK_SALES;
        let queued = until_waiting(&mut slow, &processes, settled).await?;
        story.tell(format!("The slow sale commits, with {queued} waiting behind it."));
        slow.commit().await.map(|()| queued)
    };
    let quick_sale = async |db: &mut Session| -> Result<u64> {
        db.begin().await?;
        let asked_ms = story.elapsed_ms();
        db.sql(lock).run().await?;
        let waited_ms = story.elapsed_ms() - asked_ms;
        sleep(QUICK_WORK).await;
        db.commit().await?;
        done.set(done.get() + 1);
        story.tell(format!("A quick sale commits. It waited {waited_ms} ms for the lock."));
        Ok(waited_ms)
    };
    let quick_sales = try_join_all(quick.iter_mut().map(quick_sale));
    let (queued, waits) = tokio::try_join!(slow_sale, quick_sales)?;

    let figures = json!({ "queued": queued, "longest_wait_ms": waits.iter().max() });
    Ok(story.end(title, queued > 0, figures))
}
