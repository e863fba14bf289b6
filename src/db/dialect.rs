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

/// How a statement gets many rows. Each form is one more statement to keep prepared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// For PostgreSQL: an array for each column.
    Arrays,
    /// The same without the arrays, which would cost a single row more than it does itself.
    OneRow,
    /// For SQLite, which has no arrays: this many rows, of which those left unbound are dropped.
    Padded(usize),
}

pub(super) fn for_sqlite(sql: &'static str) -> Arc<str> {
    remembered(sql, None, || translate(sql))
}

pub(super) fn with_rows(sql: &'static str, form: Form, columns: usize) -> Arc<str> {
    remembered(sql, Some(form), || {
        let list = |of: fn(usize) -> String| Vec::from_iter((1..=columns).map(of)).join(", ");
        let (sql, rows) = match form {
            Form::Arrays => {
                (sql.to_owned(), format!("SELECT {}", list(|it| format!("unnest(${it})"))))
            }
            Form::OneRow => (sql.to_owned(), format!("VALUES ({})", list(|it| format!("${it}")))),
            Form::Padded(count) => {
                // Not numbered, as SQLite looks those up by a linear search.
                let rows = vec![format!("({})", list(|_| "?".to_owned())); count].join(", ");
                (translate(sql), format!("SELECT * FROM (VALUES {rows}) WHERE column1 IS NOT NULL"))
            }
        };
        sql.replace("VALUES {rows}", &rows)
    })
}

fn remembered(sql: &'static str, form: Option<Form>, make: impl FnOnce() -> String) -> Arc<str> {
    type Known = HashMap<(*const str, Option<Form>), Arc<str>>;
    thread_local!(static KNOWN: RefCell<Known> = RefCell::default());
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
    let forms = [Form::Arrays, Form::OneRow, Form::Padded(2)];
    assert_eq!(
        forms.map(|form| with_rows("VALUES {rows}", form, 2).to_string()),
        [
            "SELECT unnest($1), unnest($2)",
            "VALUES ($1, $2)",
            "SELECT * FROM (VALUES (?, ?), (?, ?)) WHERE column1 IS NOT NULL"
        ]
    );
}
