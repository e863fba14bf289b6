//! What has happened in a play, for people to read.

use std::fmt::Write;

const FIRST_WORDS: usize = 4;
const LAST_WORDS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub actor: usize,
    /// Only a statement has one.
    pub connection: Option<usize>,
    pub what: String,
    pub result: String,
}

impl Step {
    pub fn of(actor: usize, what: String) -> Step {
        Step { actor, connection: None, what, result: String::new() }
    }

    pub fn has_failed(&self) -> bool {
        self.result.starts_with("ERROR")
    }
}

/// Without its columns, and if need be without its middle, as its locks come last.
fn shortened(sql: &str) -> String {
    let mut words = Vec::from_iter(sql.split_whitespace().take_while(|&word| word != "RETURNING"));
    let mut depth = 0;
    let outer_from = words.iter().position(|word| {
        depth += word.matches('(').count() as i32 - word.matches(')').count() as i32;
        depth == 0 && *word == "FROM"
    });
    match (words[0], outer_from) {
        ("INSERT", _) => words.truncate(3),
        ("SELECT", Some(from @ 3..)) => drop(words.splice(1..from, ["…"])),
        _ => {}
    }
    if words.len() > FIRST_WORDS + LAST_WORDS + 1 {
        words.splice(FIRST_WORDS..words.len() - LAST_WORDS, ["…"]);
    }
    words.join(" ")
}

pub fn list(steps: &[Step], who: impl Fn(&Step) -> String) -> String {
    let width = steps.iter().map(|step| who(step).len()).max().unwrap_or(0);
    let mut text = String::new();
    for step in steps {
        let what = if step.connection.is_some() { &shortened(&step.what) } else { &step.what };
        let is_news = !step.what.starts_with(&step.result);
        let result = if is_news { format!("  → {}", step.result) } else { String::new() };
        writeln!(text, "{:width$}  {what}{result}", who(step)).unwrap();
    }
    text
}
