//! Which database a URL names.

use super::error::unknown_kind;
use crate::problem::Result;

pub(super) enum Kind {
    Sqlite,
    Postgres,
}

impl Kind {
    pub fn of(url: &str) -> Result<Kind> {
        match url.split_once(':') {
            Some(("sqlite", _)) => Ok(Kind::Sqlite),
            Some(("postgres" | "postgresql", _)) => Ok(Kind::Postgres),
            _ => Err(unknown_kind()),
        }
    }
}
