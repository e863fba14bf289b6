//! Every difference between the SQL that we write and the SQL that SQLite runs.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// SQLite has one writer, which already excludes everyone that these would.
const ROW_LOCKS: [&str; 6] = [
    "SKIP LOCKED",
    "FOR KEY SHARE",
    "FOR UPDATE OF carts",
    "FOR UPDATE",
    "FOR NO KEY UPDATE",
    "FOR SHARE",
];

pub(super) fn for_sqlite(sql: &'static str) -> Arc<str> {
    thread_local!(static KNOWN: RefCell<HashMap<*const str, Arc<str>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| known.entry(sql).or_insert_with(|| translate(sql).into()).clone())
}

fn translate(sql: &str) -> String {
    let mut sql = ROW_LOCKS.iter().fold(sql.to_owned(), |sql, lock| sql.replace(lock, ""));
    sql = sql.replace("= ANY(ARRAY(", "IN (SELECT * FROM (");
    // SQLite plans a statement afresh whenever a bare parameter here gets a new value. The plus
    // changes no value, text included, and hides the parameter from the planner.
    sql = sql.replace("= $", "= +$").replace("LIMIT $", "LIMIT +$");
    // A list is bound as an array on PostgreSQL and as JSON on SQLite.
    sql = sql.replace("unnest(", "json_each(").replace("jsonb_array_elements_text(", "json_each(");
    while let Some((before, rest)) = sql.split_once("= ANY(") {
        sql = format!("{before}IN (SELECT value FROM json_each({}", rest.replacen(')', "))", 1));
    }
    sql
}

/// The parameters of a many-row insert. SQLite looks numbered ones up by a linear search.
pub(super) fn values(is_sqlite: bool, rows: usize, columns: usize) -> String {
    let mark = |index: usize| if is_sqlite { "?".to_owned() } else { format!("${}", index + 1) };
    let marks: Vec<_> = (0..rows * columns).map(mark).collect();
    marks.chunks(columns).map(|row| format!("({})", row.join(", "))).collect::<Vec<_>>().join(", ")
}

#[test]
fn locks_go_and_lists_become_json() {
    assert_eq!(
        translate("SELECT 1 WHERE a = ANY($1) AND b = ANY($2) FOR UPDATE SKIP LOCKED").trim(),
        "SELECT 1 WHERE a IN (SELECT value FROM json_each($1)) AND b IN (SELECT value FROM json_each($2))"
    );
}
