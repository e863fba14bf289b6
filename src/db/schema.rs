//! Keeps the commands that do not migrate away from a schema that they were not written for.

use super::Conn;
use crate::problem::{Code, Result};

pub(super) async fn ensure_current(conn: &mut Conn) -> Result<()> {
    let applied: Vec<i64> = match conn.sql("SELECT version FROM _sqlx_migrations").column().await {
        // The table is missing.
        Err(problem) if problem.code == Code::Internal => Vec::new(),
        other => other?,
    };
    // Both databases' migrations have the same numbers.
    let known = sqlx::migrate!("migrations/sqlite");
    let advice = if !applied.iter().all(|&version| known.version_exists(version)) {
        "a newer boxoffice has used this database; run that version or a later one"
    } else if applied.len() < known.iter().count() {
        "this database's schema is missing or old; check --database-url, or run `boxoffice serve` once"
    } else {
        return Ok(());
    };
    Err(Code::DatabaseUnavailable.because(advice))
}
