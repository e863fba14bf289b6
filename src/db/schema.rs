//! Keeps the commands that do not migrate away from a schema that they were not written for.

use super::Conn;
use crate::problem::{Code, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Schema {
    MissingOrOld,
    Current,
    TooNew,
}

impl Schema {
    pub const TOO_NEW: &str =
        "a newer boxoffice has used this database; run that version or a later one";

    pub(super) async fn of(conn: &mut Conn) -> Result<Schema> {
        let applied = conn.sql("SELECT version FROM _sqlx_migrations").column::<i64>().await;
        let applied = match applied {
            // The table is missing.
            Err(problem) if problem.code == Code::Internal => Vec::new(),
            other => other?,
        };
        // Both databases' migrations have the same numbers.
        let known = sqlx::migrate!("migrations/sqlite");
        Ok(if !applied.iter().all(|&version| known.version_exists(version)) {
            Schema::TooNew
        } else if applied.len() < known.iter().count() {
            Schema::MissingOrOld
        } else {
            Schema::Current
        })
    }

    pub(super) fn ensure_current(self) -> Result<()> {
        Err(Code::DatabaseUnavailable.because(match self {
            Schema::Current => return Ok(()),
            Schema::TooNew => Schema::TOO_NEW,
            Schema::MissingOrOld => {
                "this database's schema is missing or old; check --database-url, or run `boxoffice serve` once"
            }
        }))
    }
}
