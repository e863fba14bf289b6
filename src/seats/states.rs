//! Reading who has some seats right now.

use super::seat::SeatStatus;
use crate::clock::Time;
use crate::db::{Conn, Db};
use crate::problem::{Problem, Result};

#[derive(Clone, sqlx::FromRow)]
pub struct SeatState {
    pub id: i64,
    pub category: String,
    pub accessible: bool,
    pub holder: Option<String>,
    blocked: bool,
    held_until: Time,
}

impl SeatState {
    pub fn status(&self, now: Time) -> SeatStatus {
        SeatStatus::of(self.held_until, self.blocked, now)
    }
}

pub enum Reader<'r> {
    /// Sees what the caller's transaction has written.
    Own(&'r mut Conn),
    /// One query serves all who ask at the same time.
    Shared(&'r Db, Time),
}

impl Reader<'_> {
    pub fn now(&self) -> Time {
        match self {
            Reader::Own(conn) => conn.now,
            Reader::Shared(_, now) => *now,
        }
    }

    /// By id. An id that names no seat is a fault at `pointer`.
    pub async fn all(
        &mut self,
        show_id: &str,
        ids: &[i64],
        pointer: &str,
    ) -> Result<Vec<SeatState>> {
        let seats = self.existing(show_id, ids).await?;
        match ids.iter().find(|&&id| find(&seats, id).is_none()) {
            Some(id) => Err(Problem::invalid(pointer, format!("this show has no seat {id}"))),
            None => Ok(seats),
        }
    }

    /// By id.
    pub async fn existing(&mut self, show_id: &str, ids: &[i64]) -> Result<Vec<SeatState>> {
        match self {
            _ if ids.is_empty() => Ok(Vec::new()),
            Reader::Own(conn) => read(conn, show_id, ids).await,
            Reader::Shared(db, _) => db.batch(read_for_each).ask(show_id, ids.to_vec()).await,
        }
    }
}

pub(super) fn find(by_id: &[SeatState], id: i64) -> Option<&SeatState> {
    by_id.binary_search_by_key(&id, |seat| seat.id).ok().map(|index| &by_id[index])
}

async fn read(conn: &mut Conn, show_id: &str, ids: &[i64]) -> Result<Vec<SeatState>> {
    conn.sql(
        "SELECT id, category, accessible, holder, blocked, held_until FROM seats
         WHERE show_id = $1 AND id = ANY($2) ORDER BY id",
    )
    .bind(show_id)
    .bind_list(ids)
    .all()
    .await
}

async fn read_for_each(
    db: Db,
    show_id: String,
    lists: Vec<Vec<i64>>,
) -> Result<Vec<Result<Vec<SeatState>>>> {
    let seats = read(&mut db.read().await?, &show_id, &lists.concat()).await?;
    let pick = |mut ids: Vec<i64>| {
        ids.sort_unstable();
        Ok(ids.into_iter().filter_map(|id| find(&seats, id).cloned()).collect())
    };
    Ok(lists.into_iter().map(pick).collect())
}
