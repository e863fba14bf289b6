//! A payment and its retry both look for the key first. A row that is not there cannot be locked.

use serde_json::json;

use super::story::{Act, Story};
use crate::lab::Lab;
use crate::problem::Result;

pub async fn act(lab: &Lab, unique: bool) -> Result<Act> {
    let (title, table, insert) = if unique {
        (
            "a unique key, and INSERT … ON CONFLICT DO NOTHING",
            "CREATE TABLE {table} (key TEXT PRIMARY KEY)",
            "INSERT INTO {table} VALUES ('pay-1') ON CONFLICT DO NOTHING",
        )
    } else {
        (
            "look for the key, then insert it",
            "CREATE TABLE {table} (key TEXT)",
            "INSERT INTO {table} VALUES ('pay-1')",
        )
    };
    let mut requests =
        [("The payment", lab.reset(&[table]).await?), ("Its retry", lab.session().await?)];
    // A write transaction on SQLite locks the whole file, absent rows included. The hazard there
    // is a look that is taken outside one.
    let in_transaction = lab.is_postgres();
    let how = if in_transaction { "with FOR UPDATE" } else { "outside a transaction" };

    let story = Story::begin();
    let mut found_nothing = Vec::new();
    for (name, db) in &mut requests {
        if in_transaction {
            db.begin().await?;
        }
        let look = db.sql("SELECT key FROM {table} WHERE key = 'pay-1' FOR UPDATE");
        let rows = look.column::<String>().await?.len();
        story.tell(format!("{name} looks for the key {how}, and finds {rows} rows."));
        if rows == 0 {
            found_nothing.push((name, db));
        }
    }
    for (name, db) in found_nothing {
        story.tell(match db.sql(insert).run().await? {
            0 => format!("{name} inserts nothing, so it knows that it is a duplicate."),
            _ => format!("{name} inserts the key, and charges the card."),
        });
        if in_transaction {
            db.commit().await?;
        }
    }

    let (charges,): (i64,) = requests[0].1.sql("SELECT count(*) FROM {table}").one().await?;
    story.tell(format!("Charges for the one payment: {charges}."));
    Ok(story.end(title, charges != 1, json!({ "charges": charges })))
}
