//! One query builder over both drivers.

use std::time::Duration;

use futures_util::TryStreamExt;
use futures_util::future::BoxFuture;
use serde::Serialize;
use sqlx::postgres::{PgArguments, PgHasArrayType, PgRow};
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::types::Json;
use sqlx::{Either, Encode, Executor, FromRow, Postgres, SqlStr, Sqlite, Type, query_with};

use super::deadline::within;
use super::error;
use super::link::Link;
use crate::problem::Result;

/// A type that either driver can make from a row.
pub trait Row:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin + 'static
{
}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin + 'static> Row
    for T
{
}

#[must_use]
pub struct Query<'c> {
    driver: Driver<'c>,
    patience: Duration,
    /// Set until the answer has been read to its end.
    is_in_doubt: Option<&'c mut bool>,
}

enum Driver<'c> {
    Sqlite(&'c mut sqlx::SqliteConnection, sqlx::query::Query<'c, Sqlite, SqliteArguments>),
    Postgres(&'c mut sqlx::PgConnection, sqlx::query::Query<'c, Postgres, PgArguments>),
}

#[derive(Default)]
pub(super) struct Values {
    pub sqlite: SqliteArguments,
    pub postgres: PgArguments,
}

enum DriverRow {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

type Sink<'s> = &'s mut (dyn FnMut(DriverRow) -> sqlx::Result<()> + Send);

impl<'c> Query<'c> {
    /// `sql` is in the dialect of `link`, and that driver's part of `values` is bound already.
    pub(super) fn new(
        link: &'c mut Link,
        sql: SqlStr,
        values: Values,
        patience: Duration,
    ) -> Query<'c> {
        let (driver, is_in_doubt) = match link {
            Link::Sqlite(conn) => (Driver::Sqlite(conn, query_with(sql, values.sqlite)), None),
            Link::Postgres(conn) => {
                (Driver::Postgres(conn, query_with(sql, values.postgres)), None)
            }
            Link::PostgresPooled(pooled) => {
                let (conn, is_in_doubt) = pooled.parts();
                (Driver::Postgres(conn, query_with(sql, values.postgres)), Some(is_in_doubt))
            }
        };
        Query { driver, patience, is_in_doubt }
    }

    pub fn bind<'v, T>(self, value: T) -> Self
    where
        T: Encode<'v, Sqlite> + Type<Sqlite> + Encode<'v, Postgres> + Type<Postgres>,
    {
        let driver = match self.driver {
            Driver::Sqlite(conn, query) => Driver::Sqlite(conn, query.bind(value)),
            Driver::Postgres(conn, query) => Driver::Postgres(conn, query.bind(value)),
        };
        Query { driver, ..self }
    }

    /// Binds the list in `= ANY($n)` or `unnest($n) AS value`.
    pub fn bind_list<'v, T>(self, values: &'v [T]) -> Self
    where
        T: Serialize + Encode<'v, Postgres> + Type<Postgres> + PgHasArrayType,
    {
        let driver = match self.driver {
            Driver::Sqlite(conn, query) => Driver::Sqlite(conn, query.bind(Json(values))),
            Driver::Postgres(conn, query) => Driver::Postgres(conn, query.bind(values)),
        };
        Query { driver, ..self }
    }

    /// Returns how many rows changed.
    pub async fn run(self) -> Result<u64> {
        self.stream(&mut |_| Ok(())).await
    }

    /// Runs a compare-and-swap whose condition was true when it was read. If no row matches now,
    /// a rival wrote in between, and `Db::write` starts over to see what the rival left.
    pub async fn swap(self) -> Result<()> {
        if self.run().await? == 0 { Err(error::contended()) } else { Ok(()) }
    }

    /// Boxed, so that each kind of row is decoded in one place and not wherever it is awaited.
    pub fn all<T: Row>(self) -> BoxFuture<'c, Result<Vec<T>>> {
        Box::pin(async move {
            let mut rows = Vec::new();
            let mut collect = |row| {
                rows.push(match row {
                    DriverRow::Sqlite(row) => T::from_row(&row)?,
                    DriverRow::Postgres(row) => T::from_row(&row)?,
                });
                Ok(())
            };
            self.stream(&mut collect).await?;
            Ok(rows)
        })
    }

    pub async fn optional<T: Row>(self) -> Result<Option<T>> {
        Ok(self.all().await?.into_iter().next())
    }

    pub async fn one<T: Row>(self) -> Result<T> {
        Ok(self.optional().await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The only column of every row.
    pub async fn column<T>(self) -> Result<Vec<T>>
    where
        (T,): Row,
    {
        Ok(self.all::<(T,)>().await?.into_iter().map(|(value,)| value).collect())
    }

    /// The only column of the first row, if there is one.
    pub async fn value<T>(self) -> Result<Option<T>>
    where
        (T,): Row,
    {
        Ok(self.optional::<(T,)>().await?.map(|(value,)| value))
    }

    /// Boxed and free of type parameters, so that the drivers' code is compiled once and not for
    /// every kind of row. Returns how many rows changed.
    fn stream<'s>(self, sink: Sink<'s>) -> BoxFuture<'s, Result<u64>>
    where
        'c: 's,
    {
        macro_rules! drain {
            ($conn:ident, $query:ident, $row:path) => {{
                let (mut steps, mut changed) = ($conn.fetch_many($query), 0);
                while let Some(step) = steps.try_next().await? {
                    match step {
                        Either::Left(done) => changed += done.rows_affected(),
                        Either::Right(row) => sink($row(row))?,
                    }
                }
                Ok(changed)
            }};
        }
        Box::pin(async move {
            match self.driver {
                Driver::Sqlite(conn, query) => drain!(conn, query, DriverRow::Sqlite),
                Driver::Postgres(conn, query) => {
                    let mut unheeded = false;
                    let is_in_doubt = self.is_in_doubt.unwrap_or(&mut unheeded);
                    *is_in_doubt = true;
                    let answer = async { drain!(conn, query, DriverRow::Postgres) };
                    within(self.patience, answer).await.inspect(|_| *is_in_doubt = false)
                }
            }
        })
    }
}
