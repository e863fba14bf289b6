//! What the drivers' errors mean for a caller.

use sqlx::migrate::MigrateError;

use super::schema::Schema;
use crate::problem::{Code, Problem};

pub(super) const POOLER_ADVICE: &str = "a pooler shares PostgreSQL's sessions between connections; \
    set PgBouncer's pool_mode to session, or connect directly";

impl From<sqlx::Error> for Problem {
    fn from(error: sqlx::Error) -> Problem {
        if is_shared_session(&error) {
            return unavailable().caused_by(POOLER_ADVICE);
        }
        let problem = match classify(&error) {
            Code::Contended => contended(),
            Code::Overloaded => overloaded(),
            Code::DatabaseUnavailable => unavailable(),
            _ => return Problem::internal(error),
        };
        problem.caused_by(error)
    }
}

/// A prepared statement that is there already, or missing.
fn is_shared_session(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(code.as_deref(), Some("42P05" | "26000"))
}

fn classify(error: &sqlx::Error) -> Code {
    let database = match error {
        sqlx::Error::Database(database) => database,
        sqlx::Error::PoolTimedOut => return Code::Overloaded,
        sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::PoolClosed => {
            return Code::DatabaseUnavailable;
        }
        _ => return Code::Internal,
    };
    let code = database.code().unwrap_or_default();
    if database.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
        // The low byte of an extended result code is its kind.
        return match code.parse::<u32>().unwrap_or_default() & 0xff {
            5 | 6 => Code::Overloaded,                     // busy, locked
            8 | 10 | 13 | 14 => Code::DatabaseUnavailable, // read-only, I/O, full, cannot open
            _ => Code::Internal,
        };
    }
    match (&*code, code.get(..2)) {
        ("40001" | "40P01", _) => Code::Contended, // serialization failure, deadlock
        ("55P03", _) => Code::Overloaded,          // lock timeout
        // Connection, standby or idle transaction, resources, shutdown, I/O.
        (_, Some("08" | "53" | "57" | "58")) | ("25006" | "25P03", _) => Code::DatabaseUnavailable,
        _ => Code::Internal,
    }
}

/// Makes `Db::write` start over.
pub fn contended() -> Problem {
    Code::Contended.because("Other requests kept changing the same data. Try again.")
}

pub(super) fn overloaded() -> Problem {
    Code::Overloaded.because("The database is busy. Try again in a moment.")
}

fn unavailable() -> Problem {
    Code::DatabaseUnavailable
        .because("The database cannot be used just now. Send the same request again.")
}

pub(super) fn unknown_kind() -> Problem {
    Code::DatabaseUnavailable.because("--database-url must start with sqlite:// or postgres://")
}

pub(super) fn cannot_open(error: sqlx::Error) -> Problem {
    Code::DatabaseUnavailable
        .because(format!("cannot open the database ({error}); check --database-url"))
}

pub(super) fn cannot_migrate(error: MigrateError) -> Problem {
    Code::DatabaseUnavailable.because(match error {
        MigrateError::VersionMissing(_) => Schema::TOO_NEW.to_owned(),
        MigrateError::Execute(error) if is_shared_session(&error) => POOLER_ADVICE.to_owned(),
        error => format!("cannot bring the database's schema up to date: {error}"),
    })
}
