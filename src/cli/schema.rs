//! Keeps the commands that do not migrate away from a schema that they were not written for.

use crate::db::{Db, Open};
use crate::problem::{Code, Result};
use crate::settings::DatabaseSettings;

/// Opens a database that is exactly as new as this binary, and changes nothing in it.
pub async fn open_current(settings: &DatabaseSettings) -> Result<Db> {
    let db = settings.open(Open::Existing).await?;
    let mut conn = db.read().await?;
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
        return Ok(db);
    };
    Err(Code::DatabaseUnavailable.because(advice))
}
