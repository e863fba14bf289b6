//! A connection of either driver.

use std::ops::DerefMut;

use sqlx::{PgConnection, SqliteConnection};

pub(super) enum Link {
    Sqlite(Box<dyn DerefMut<Target = SqliteConnection> + Send>),
    Postgres(Box<dyn DerefMut<Target = PgConnection> + Send>),
    PostgresWrite(sqlx::Transaction<'static, sqlx::Postgres>),
}
