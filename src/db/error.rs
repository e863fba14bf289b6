//! What the drivers' errors mean for a caller.

use sqlx::migrate::MigrateError;

use crate::problem::{Code, Problem};

impl From<sqlx::Error> for Problem {
    fn from(error: sqlx::Error) -> Problem {
        let problem = match classify(&error) {
            Code::Contended => contended(),
            Code::Overloaded => overloaded(),
            Code::DatabaseUnavailable => Code::DatabaseUnavailable
                .because("The database cannot be used just now. Send the same request again."),
            _ => return Problem::internal(error),
        };
        problem.caused_by(error)
    }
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

pub(super) fn contended() -> Problem {
    Code::Contended.because("Other requests kept changing the same data. Try again.")
}

pub(super) fn overloaded() -> Problem {
    Code::Overloaded.because("The database is busy. Try again in a moment.")
}

pub(super) fn cannot_open(error: sqlx::Error) -> Problem {
    Code::DatabaseUnavailable
        .because(format!("cannot open the database ({error}); check --database-url"))
}

pub(super) fn cannot_migrate(error: MigrateError) -> Problem {
    Code::DatabaseUnavailable.because(match error {
        MigrateError::VersionMissing(_) => {
            "a newer boxoffice has used this database; run that version or a later one".to_owned()
        }
        error => format!("cannot bring the database's schema up to date: {error}"),
    })
}
