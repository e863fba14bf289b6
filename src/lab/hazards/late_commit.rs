//! A reader follows a table by its serial ids, and a sale that drew a low one commits last.

use serde_json::json;

use super::story::{Act, Story};
use crate::db::Session;
use crate::lab::Lab;
use crate::problem::Result;

const TABLE: &str = "CREATE TABLE {table} (id BIGSERIAL PRIMARY KEY, position BIGINT UNIQUE)";
const SELL: &str = "INSERT INTO {table} DEFAULT VALUES RETURNING id";
/// Only one session runs this. The service makes sure of that with a lock.
const NUMBER: &str = "
    UPDATE {table} SET position = next FROM (
      SELECT id AS waiting, (SELECT count(position) FROM {table}) + row_number() OVER (ORDER BY id) AS next
      FROM {table} WHERE position IS NULL) AS committed
    WHERE id = waiting";

struct Reader {
    db: Session,
    by_position: bool,
    cursor: i64,
    seen: usize,
}

pub async fn act(lab: &Lab, by_position: bool) -> Result<Act> {
    let mut reader = Reader { db: lab.reset(&[TABLE]).await?, by_position, cursor: 0, seen: 0 };
    let (mut slow, mut quick) = (lab.session().await?, lab.session().await?);
    let story = Story::begin();

    slow.begin().await?;
    let (id,): (i64,) = slow.sql(SELL).one().await?;
    story.tell(format!("A slow sale draws id {id}, and has yet to commit."));
    let (id,): (i64,) = quick.sql(SELL).one().await?;
    story.tell(format!("A quick sale draws id {id}, and commits."));
    reader.read_on(&story).await?;
    slow.commit().await?;
    story.tell("The slow sale commits.");
    reader.read_on(&story).await?;

    story.tell(format!("Sales that the reader has seen: {} of 2.", reader.seen));
    let title =
        if by_position { "number the rows after their commit" } else { "follow the serial id" };
    Ok(story.end(title, reader.seen != 2, json!({ "seen": reader.seen })))
}

impl Reader {
    async fn read_on(&mut self, story: &Story) -> Result<()> {
        let (column, sql) = if self.by_position {
            self.db.sql(NUMBER).run().await?;
            ("position", "SELECT id, position FROM {table} WHERE position > $1 ORDER BY position")
        } else {
            ("id", "SELECT id, id FROM {table} WHERE id > $1 ORDER BY id")
        };
        let rows: Vec<(i64, i64)> = self.db.sql(sql).bind(self.cursor).all().await?;
        let (ids, cursors): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        story
            .tell(format!("The reader asks for {column} > {}, and gets ids {ids:?}.", self.cursor));
        self.seen += ids.len();
        self.cursor = cursors.last().copied().unwrap_or(self.cursor);
        Ok(())
    }
}
