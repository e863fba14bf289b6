//! One statement for many rows, which are given a column at a time.

use std::ops::Range;

use sqlx::error::BoxDynError;
use sqlx::postgres::{PgArguments, PgHasArrayType};
use sqlx::sqlite::SqliteArguments;
use sqlx::{Arguments, Encode, Postgres, Sqlite, Type};

use super::conn::Tx;
use super::dialect::{self, Form};
use super::query::{Query, Row, Values};
use crate::problem::{Problem, Result};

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
}

type Bound = Result<(), BoxDynError>;

trait Column<'r>: Send + Sync {
    fn for_sqlite(&self, row: usize, to: &mut SqliteArguments) -> Bound;
    fn for_postgres(&self, rows: Range<usize>, to: &mut PgArguments) -> Bound;
}

impl<'r, T: Cell<'r>> Column<'r> for Vec<T> {
    fn for_sqlite(&self, row: usize, to: &mut SqliteArguments) -> Bound {
        to.add(&self[row])
    }

    fn for_postgres(&self, rows: Range<usize>, to: &mut PgArguments) -> Bound {
        match &self[rows] {
            [value] => to.add(value),
            array => to.add(array),
        }
    }
}

impl Tx {
    /// `VALUES {rows}` in `sql` stands for them. The first column must never be null. With no rows,
    /// nothing is sent.
    pub fn rows<'r, R>(&mut self, sql: &'static str, rows: &'r [R]) -> Rows<'_, 'r, R> {
        Rows { rows, statement: Statement { tx: self, sql, columns: Vec::new() } }
    }
}

impl<'r, R> Rows<'_, 'r, R> {
    pub fn column<T: Cell<'r>>(mut self, of: impl FnMut(&'r R) -> T) -> Self {
        if !self.rows.is_empty() {
            self.statement.columns.push(Box::new(Vec::from_iter(self.rows.iter().map(of))));
        }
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
            found.extend(self.statement.next(&mut left)?.all().await?);
        }
        Ok(found)
    }
}

impl Statement<'_, '_> {
    async fn run(mut self, count: usize) -> Result<u64> {
        let (mut left, mut changed) = (0..count, 0);
        while !left.is_empty() {
            changed += self.next(&mut left)?.run().await?;
        }
        Ok(changed)
    }

    /// The query for as many of the rows that are `left` as go in one.
    fn next(&mut self, left: &mut Range<usize>) -> Result<Query<'_>> {
        let Statement { tx, sql, columns } = self;
        let most = if tx.is_postgres() { MOST_FOR_POSTGRES } else { MOST_FOR_SQLITE };
        let rows = left.start..left.end.min(left.start + most);
        left.start = rows.end;
        let mut values = Values::default();
        let (form, bound) = if tx.is_postgres() {
            let form = if rows.len() == 1 { Form::OneRow } else { Form::Arrays };
            (
                form,
                columns
                    .iter()
                    .try_for_each(|it| it.for_postgres(rows.clone(), &mut values.postgres)),
            )
        } else {
            values.sqlite.reserve(rows.len() * columns.len(), 0);
            let mut cells = rows.clone().flat_map(|row| columns.iter().map(move |it| (row, it)));
            let bound = cells.try_for_each(|(row, it)| it.for_sqlite(row, &mut values.sqlite));
            (Form::Padded(rows.len().next_power_of_two()), bound)
        };
        bound.map_err(Problem::internal)?;
        Ok(tx.translated(dialect::with_rows(sql, form, columns.len()), values))
    }
}
