//! Two clerks read the same count, and each writes back what they worked out from it.

use serde_json::json;

use super::story::{Act, Story};
use crate::db::Session;
use crate::lab::Lab;
use crate::problem::Result;

const SETUP: &[&str] = &[
    "CREATE TABLE {table} (places BIGINT NOT NULL, version BIGINT NOT NULL)",
    "INSERT INTO {table} VALUES (100, 1)",
];

pub async fn act(lab: &Lab, check_version: bool) -> Result<Act> {
    let (ada, ben) = (lab.reset(SETUP).await?, lab.session().await?);
    let story = Story::begin();
    let mut ada = Clerk { name: "Ada", sells: 4, db: ada, story: &story, check_version };
    let mut ben = Clerk { name: "Ben", sells: 2, db: ben, story: &story, check_version };

    let (seen_by_ada, seen_by_ben) = (ada.read().await?, ben.read().await?);
    let expected = seen_by_ada.places - ada.sells - ben.sells;
    ada.sell(seen_by_ada).await?;
    ben.sell(seen_by_ben).await?;

    let stored = ada.read().await?.places;
    story.tell(format!("{expected} places are really left, and the row says {stored}."));
    let title = if check_version { "write only WHERE version = …" } else { "read, then write" };
    Ok(story.end(title, stored != expected, json!({ "expected": expected, "stored": stored })))
}

#[derive(sqlx::FromRow)]
struct Count {
    places: i64,
    version: i64,
}

struct Clerk<'a> {
    name: &'static str,
    sells: i64,
    db: Session,
    story: &'a Story,
    check_version: bool,
}

impl Clerk<'_> {
    async fn read(&mut self) -> Result<Count> {
        let count: Count = self.db.sql("SELECT * FROM {table}").one().await?;
        let Count { places, version } = count;
        self.story.tell(format!("{} reads {places} places, at version {version}.", self.name));
        Ok(count)
    }

    async fn sell(&mut self, mut seen: Count) -> Result<()> {
        let (name, sells) = (self.name, self.sells);
        loop {
            let left = seen.places - sells;
            let update = if self.check_version {
                let sql =
                    "UPDATE {table} SET places = $1, version = version + 1 WHERE version = $2";
                self.db.sql(sql).bind(left).bind(seen.version)
            } else {
                self.db.sql("UPDATE {table} SET places = $1, version = version + 1").bind(left)
            };
            if update.run().await? == 1 {
                self.story.tell(format!("{name} sells {sells} and writes {left}."));
                return Ok(());
            }
            self.story.tell(format!("{name} tries to write {left}, but the version has moved."));
            seen = self.read().await?;
        }
    }
}
