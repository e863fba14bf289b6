//! One statement for many rows, which are given a column at a time.
//!
//! PostgreSQL gets an array for each column, so one prepared statement serves any number of rows.
//! SQLite has no arrays. It gets `VALUES` lists whose lengths are powers of two, which bounds how
//! many statements it has to keep.

use std::ops::Range;

use sqlx::postgres::PgHasArrayType;
use sqlx::{Encode, Postgres, Sqlite, Type};

use super::conn::Tx;
use super::dialect;
use super::query::{Query, Row};
use crate::problem::Result;

const MOST_FOR_POSTGRES: usize = 4096;
const MOST_FOR_SQLITE: usize = 64;

/// What either driver can bind, alone or in an array.
pub trait Cell<'r>:
    Encode<'r, Sqlite>
    + Type<Sqlite>
    + Encode<'r, Postgres>
    + Type<Postgres>
    + PgHasArrayType
    + Send
    + Sync
    + 'r
{
}

impl<'r, T> Cell<'r> for T
where
    T: Encode<'r, Sqlite> + Type<Sqlite> + Encode<'r, Postgres> + Type<Postgres>,
    T: PgHasArrayType + Send + Sync + 'r,
{
}

#[must_use]
pub struct Rows<'t, 'r, R> {
    rows: &'r [R],
    statement: Statement<'t, 'r>,
}

struct Statement<'t, 'r> {
    tx: &'t mut Tx,
    sql: &'static str,
    columns: Vec<Box<dyn Column<'r> + 'r>>,
    /// Each of one value.
    parameters: Vec<Box<dyn Column<'r> + 'r>>,
}

trait Column<'r>: Send + Sync {
    fn bind_one<'c>(&self, query: Query<'c>, row: usize) -> Query<'c>;
    fn bind_array<'c>(&self, query: Query<'c>, rows: Range<usize>) -> Query<'c>;
}

impl<'r, T: Cell<'r>> Column<'r> for Vec<T> {
    fn bind_one<'c>(&self, query: Query<'c>, row: usize) -> Query<'c> {
        query.bind(&self[row])
    }

    fn bind_array<'c>(&self, query: Query<'c>, rows: Range<usize>) -> Query<'c> {
        query.bind_array(&self[rows])
    }
}

impl Tx {
    /// `VALUES {rows}` in `sql` stands for them. With no rows, nothing is sent.
    pub fn rows<'r, R>(&mut self, sql: &'static str, rows: &'r [R]) -> Rows<'_, 'r, R> {
        let (columns, parameters) = Default::default();
        Rows { rows, statement: Statement { tx: self, sql, columns, parameters } }
    }
}

impl<'r, R> Rows<'_, 'r, R> {
    pub fn column<T: Cell<'r>>(mut self, of: impl FnMut(&'r R) -> T) -> Self {
        self.statement.columns.push(Box::new(Vec::from_iter(self.rows.iter().map(of))));
        self
    }

    /// The next of `$1`, `$2` and so on.
    pub fn bind<T: Cell<'r>>(mut self, value: T) -> Self {
        self.statement.parameters.push(Box::new(vec![value]));
        self
    }

    pub async fn run(self) -> Result<()> {
        self.statement.run(self.rows.len()).await.map(drop)
    }

    /// Like [`Query::swap`], for a statement that must change one row for each.
    pub async fn swap(self) -> Result<()> {
        let changed = self.statement.run(self.rows.len()).await?;
        (changed == self.rows.len() as u64).then_some(()).ok_or_else(super::error::contended)
    }

    pub async fn all<T: Row>(mut self) -> Result<Vec<T>> {
        let (mut left, mut found) = (0..self.rows.len(), Vec::new());
        while !left.is_empty() {
            found.extend(self.statement.next(&mut left).all().await?);
        }
        Ok(found)
    }
}

impl Statement<'_, '_> {
    async fn run(mut self, count: usize) -> Result<u64> {
        let (mut left, mut changed) = (0..count, 0);
        while !left.is_empty() {
            changed += self.next(&mut left).run().await?;
        }
        Ok(changed)
    }

    /// The query for as many of the rows that are `left` as go in one.
    fn next(&mut self, left: &mut Range<usize>) -> Query<'_> {
        let Statement { tx, sql, columns, parameters } = self;
        let bind_parameters =
            |query| parameters.iter().fold(query, |query, it| it.bind_one(query, 0));
        let start = left.start;
        if tx.is_postgres() {
            left.start += left.len().min(MOST_FOR_POSTGRES);
            let query = tx.translated(dialect::with_arrays(sql, parameters.len(), columns.len()));
            let (query, rows) = (bind_parameters(query), start..left.start);
            return columns.iter().fold(query, |query, it| it.bind_array(query, rows.clone()));
        }
        left.start += 1 << left.len().min(MOST_FOR_SQLITE).ilog2();
        let mut query = tx.translated(dialect::with_values(sql, left.start - start, columns.len()));
        for row in start..left.start {
            query = columns.iter().fold(query, |query, it| it.bind_one(query, row));
        }
        bind_parameters(query)
    }
}
