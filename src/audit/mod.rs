//! Checking the invariants that a database can show.

mod books;
mod debts;
mod holds;
mod queries;
mod season;

use std::fmt::{self, Display};

pub use debts::{Debt, debts};

use crate::clock::Time;
use crate::db::Db;
use crate::problem::{Code, Result};

const MAX_ROWS_SHOWN: usize = 20;
/// Replicas' clocks differ, so a hold this close to its deadline may rightly have been taken.
const SKEW_SECONDS: i64 = 60;

#[derive(Debug)]
pub struct Violation {
    pub invariant: &'static str,
    pub rows: Vec<String>,
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "BROKEN: {} ({} rows)", self.invariant, self.rows.len())?;
        self.rows.iter().take(MAX_ROWS_SHOWN).try_for_each(|row| write!(f, "\n  {row}"))
    }
}

/// Reads one snapshot, so it can run while sales go on.
pub async fn run(db: &Db) -> Result<Vec<Violation>> {
    let mut conn = db.report().await?;
    conn.expect_full_scans().await?;
    if crate::orders::has_unfinished_upgrade(&mut conn).await? {
        let advice =
            "this database's upgrade is unfinished; run `boxoffice serve` until it is done";
        return Err(Code::DatabaseUnavailable.because(advice));
    }
    let soon = conn.now.plus_seconds(SKEW_SECONDS);
    let mut violations = Vec::new();
    for &(invariant, sql) in queried() {
        let rows = conn.sql(sql).bind(Time::FOREVER).bind(soon).column().await?;
        violations.push(Violation { invariant, rows });
    }
    let unpaid = holds::Unpaid::load(&mut conn, soon).await?;
    for &(invariant, breaches) in holds::INVARIANTS {
        violations.push(Violation { invariant, rows: breaches(&unpaid) });
    }
    violations.retain(|violation| !violation.rows.is_empty());
    Ok(violations)
}

pub fn invariants() -> impl Iterator<Item = &'static str> {
    queried().map(|&(name, _)| name).chain(holds::INVARIANTS.iter().map(|&(name, _)| name))
}

fn queried() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    queries::INVARIANTS.iter().chain(books::INVARIANTS).chain(season::INVARIANTS)
}
