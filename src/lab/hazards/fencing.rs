//! A lock must expire, or a dead holder would keep it. A holder that only paused does not know.

use std::time::Duration;

use serde_json::json;

use super::story::{Act, Story};
use crate::db::Session;
use crate::lab::Lab;
use crate::lab::locks::Lock;
use crate::lab::redis::{KEY_SECONDS, Redis};
use crate::problem::Result;

const SHORT_LIFE: Duration = Duration::from_millis(300);
const LONG_LIFE: Duration = Duration::from_secs(30);

const SETUP: &[&str] = &[
    "CREATE TABLE {table} (holder TEXT, fence BIGINT NOT NULL)",
    "INSERT INTO {table} VALUES (NULL, 0)",
];

pub async fn act(lab: &Lab, fenced: bool) -> Result<Act> {
    let (ada, ben) = (lab.reset(SETUP).await?, lab.session().await?);
    let mut redis = lab.redis().await?;
    let story = Story::begin();
    let mut ada = Buyer { name: "Ada", db: ada, token: None, story: &story };
    let mut ben = Buyer { name: "Ben", db: ben, token: None, story: &story };

    let adas_lock = ada.lock(&mut redis, SHORT_LIFE, fenced).await?;
    let free_for_ada = ada.finds_seat_free().await?;
    story.tell("Ada's process pauses. Ben asks for the lock.");
    let bens_lock = ben.lock(&mut redis, LONG_LIFE, fenced).await?;
    let ben_booked = ben.finds_seat_free().await? && ben.book().await?;
    story.tell("Ada wakes, and carries on as if she had the lock.");
    let ada_booked = free_for_ada && ada.book().await?;
    for (name, lock) in [("Ada", adas_lock), ("Ben", bens_lock)] {
        story.tell(match lock.release(&mut redis).await? {
            true => format!("{name} releases the lock."),
            false => format!("{name}'s release frees nothing: the lock has another owner."),
        });
    }

    let promises = u32::from(ada_booked) + u32::from(ben_booked);
    story.tell(format!("Buyers who were told that the seat is theirs: {promises}."));
    let title = if fenced { "the row refuses an older token" } else { "trust the lock" };
    Ok(story.end(title, promises != 1, json!({ "promises": promises })))
}

struct Buyer<'a> {
    name: &'static str,
    db: Session,
    token: Option<i64>,
    story: &'a Story,
}

impl Buyer<'_> {
    async fn lock(&mut self, redis: &mut Redis, life: Duration, fenced: bool) -> Result<Lock> {
        let (key, counter) = (redis.key("seat"), redis.key("fence"));
        let lock = Lock::acquire(redis, vec![key], life).await?;
        let (name, tries) = (self.name, lock.refusals + 1);
        self.story.tell(format!("{name} gets the lock for {life:?}, on try {tries}."));
        if fenced {
            let mut next = redis::pipe();
            next.atomic().incr(&counter, 1).expire(&counter, KEY_SECONDS as i64).ignore();
            let (token,): (i64,) = next.query_async(redis.first()).await?;
            self.story.tell(format!("{name} draws fencing token {token}."));
            self.token = Some(token);
        }
        Ok(lock)
    }

    /// The read raises the fence, or an old holder could still write between it and the booking.
    async fn finds_seat_free(&mut self) -> Result<bool> {
        let read = match self.token {
            None => self.db.sql("SELECT holder FROM {table}"),
            Some(token) => {
                let sql = "UPDATE {table} SET fence = $1 WHERE fence < $1 RETURNING holder";
                self.db.sql(sql).bind(token)
            }
        };
        let free = read.value::<Option<String>>().await? == Some(None);
        let state = if free { "free" } else { "taken" };
        self.story.tell(format!("{} reads that the seat is {state}.", self.name));
        Ok(free)
    }

    async fn book(&mut self) -> Result<bool> {
        let name = self.name;
        let write = match self.token {
            None => self.db.sql("UPDATE {table} SET holder = $1").bind(name),
            Some(token) => self
                .db
                .sql("UPDATE {table} SET holder = $1 WHERE fence = $2")
                .bind(name)
                .bind(token),
        };
        let booked = write.run().await? == 1;
        self.story.tell(match booked {
            true => format!("{name} writes, and is told that the seat is booked."),
            false => format!("{name}'s write changes nothing: the row has seen a newer token."),
        });
        Ok(booked)
    }
}
