//! Two buyers want the same two seats, and each has the one that the other needs next.

use serde_json::json;

use super::story::{Act, Story};
use super::waiting::{process_id, until_waiting};
use crate::db::Session;
use crate::lab::Lab;
use crate::problem::{Code, Result};

const SETUP: &[&str] =
    &["CREATE TABLE {table} (id BIGINT PRIMARY KEY)", "INSERT INTO {table} VALUES (1), (2)"];

pub async fn act(lab: &Lab, in_order: bool) -> Result<Act> {
    let (mut ada, mut ben) = (lab.reset(SETUP).await?, lab.session().await?);
    let bens_process = [process_id(&mut ben).await?];
    let mut bens_seats = [2, 1];
    if in_order {
        bens_seats.sort();
    }

    let story = Story::begin();
    ada.begin().await?;
    ben.begin().await?;
    lock(&mut ada, "Ada", 1, &story).await?;
    let adas_turn = async {
        until_waiting(&mut ada, &bens_process, |waiting| waiting == 1).await?;
        story.tell("PostgreSQL shows Ben waiting.");
        finish(&mut ada, "Ada", &[2], &story).await
    };
    let committed = tokio::try_join!(adas_turn, finish(&mut ben, "Ben", &bens_seats, &story))?;

    let deadlocks = u32::from(!committed.0) + u32::from(!committed.1);
    let figures = json!({ "deadlocks": deadlocks, "total_ms": story.elapsed_ms() });
    let title =
        if in_order { "lock seats in order of id" } else { "lock seats as they were picked" };
    Ok(story.end(title, deadlocks > 0, figures))
}

async fn lock(db: &mut Session, name: &str, seat: i64, story: &Story) -> Result<()> {
    story.tell(format!("{name} asks for seat {seat}."));
    db.sql("SELECT id FROM {table} WHERE id = $1 FOR UPDATE").bind(seat).run().await?;
    story.tell(format!("{name} has locked seat {seat}."));
    Ok(())
}

/// Returns whether the transaction lived to commit.
async fn finish(db: &mut Session, name: &str, seats: &[i64], story: &Story) -> Result<bool> {
    for &seat in seats {
        match lock(db, name, seat, story).await {
            Err(problem) if problem.code == Code::Contended => {
                story.tell(format!("PostgreSQL finds a deadlock and aborts {name}."));
                return db.commit_if(false).await;
            }
            other => other?,
        }
    }
    story.tell(format!("{name} commits."));
    db.commit_if(true).await
}
