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

const ROWS: &str = "VALUES {rows}";

pub(super) fn for_sqlite(sql: &'static str) -> Arc<str> {
    remembered(sql, Form::Sqlite, || translate(sql))
}

/// For PostgreSQL: an array for each column, after the statement's own parameters.
pub(super) fn with_arrays(sql: &'static str, parameters: usize, columns: usize) -> Arc<str> {
    remembered(sql, Form::Arrays, || {
        let arrays = Vec::from_iter((1..=columns).map(|index| format!("${}", parameters + index)));
        sql.replace(ROWS, &format!("SELECT * FROM unnest({})", arrays.join(", ")))
    })
}

/// For SQLite: the rows' values, and then the statement's own parameters. Only those have numbers,
/// which SQLite looks up by a linear search.
pub(super) fn with_values(sql: &'static str, rows: usize, columns: usize) -> Arc<str> {
    remembered(sql, Form::Values(rows), || {
        let renumber = |(index, piece): (usize, &str)| {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            match piece[..piece.len() - rest.len()].parse::<usize>() {
                Ok(number) if index > 0 => format!("${}{rest}", number + rows * columns),
                _ => piece.to_owned(),
            }
        };
        let sql = String::from_iter(translate(sql).split('$').enumerate().map(renumber));
        let row = format!("({})", vec!["?"; columns].join(", "));
        sql.replace(ROWS, &format!("VALUES {}", vec![row; rows].join(", ")))
    })
}

#[derive(PartialEq, Eq, Hash)]
enum Form {
    Sqlite,
    Arrays,
    Values(usize),
}

fn remembered(sql: &'static str, form: Form, make: impl FnOnce() -> String) -> Arc<str> {
    thread_local!(static KNOWN: RefCell<HashMap<(*const str, Form), Arc<str>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| known.entry((sql, form)).or_insert_with(|| make().into()).clone())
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

#[test]
fn locks_go_and_lists_become_json() {
    assert_eq!(
        translate("SELECT 1 WHERE a = ANY($1) AND b = ANY($2) FOR UPDATE SKIP LOCKED").trim(),
        "SELECT 1 WHERE a IN (SELECT value FROM json_each($1)) AND b IN (SELECT value FROM json_each($2))"
    );
}

#[test]
fn rows_become_arrays_or_values() {
    let sql = "WITH it (a, b) AS (VALUES {rows}) SELECT a FROM it WHERE b > $1";
    let rest = "SELECT a FROM it WHERE b >";
    let arrays = format!("WITH it (a, b) AS (SELECT * FROM unnest($2, $3)) {rest} $1");
    assert_eq!(*with_arrays(sql, 1, 2), arrays);
    assert_eq!(
        *with_values(sql, 2, 2),
        format!("WITH it (a, b) AS (VALUES (?, ?), (?, ?)) {rest} $5")
    );
}
