//! A connection of either driver.

use std::ops::DerefMut;

use sqlx::{PgConnection, SqliteConnection};

use super::pool::Pooled;

pub(super) enum Link {
    Sqlite(Box<dyn DerefMut<Target = SqliteConnection> + Send>),
    Postgres(Box<PgConnection>),
    PostgresPooled(Pooled),
}
