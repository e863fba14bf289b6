//! A seat and its row.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Time;
use crate::db::Conn;
use crate::http::{ETag, Tagged};
use crate::plans::import::{Position, SeatEntry};
use crate::plans::names::Name;
use crate::problem::{Problem, Result, Unavailable};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum SeatStatus {
    Available,
    Held,
    Sold,
    Blocked,
}

impl SeatStatus {
    pub fn of(held_until: Time, blocked: bool, now: Time) -> SeatStatus {
        match held_until {
            Time::FOREVER => SeatStatus::Sold,
            until if until > now => SeatStatus::Held,
            _ if blocked => SeatStatus::Blocked,
            _ => SeatStatus::Available,
        }
    }

    /// Why a request did not get the seat. One that is free again was held when it asked.
    pub fn refusing(self, seat_id: i64) -> Unavailable {
        let reason = match self {
            SeatStatus::Sold => "sold",
            SeatStatus::Blocked => "blocked",
            SeatStatus::Held | SeatStatus::Available => "held",
        };
        Unavailable { seat_id, reason, show_id: None }
    }
}

/// A seat as staff edit it. Sales do not show here, so they never change its tag.
#[derive(Clone, Serialize, ToSchema)]
pub struct Seat {
    pub id: i64,
    pub section: String,
    pub row: String,
    pub number: String,
    pub label: String,
    pub category: String,
    pub x: f64,
    pub y: f64,
    pub accessible: bool,
    pub blocked: bool,
    pub note: String,
    pub etag: ETag,
    #[serde(skip)]
    pub held_until: Time,
}

#[derive(sqlx::FromRow)]
pub(super) struct SeatRow {
    id: i64,
    section: String,
    row_name: String,
    number: String,
    category: String,
    x: f64,
    y: f64,
    accessible: bool,
    blocked: bool,
    note: String,
    version: i64,
    held_until: Time,
}

impl From<SeatRow> for Seat {
    fn from(row: SeatRow) -> Seat {
        let SeatRow { id, section, row_name, number, category, x, y, .. } = row;
        Seat {
            id,
            label: label(&section, &row_name, &number),
            section,
            row: row_name,
            number,
            category,
            x,
            y,
            accessible: row.accessible,
            blocked: row.blocked,
            note: row.note,
            etag: row.version.into(),
            held_until: row.held_until,
        }
    }
}

/// What the ticket says: "Stalls, row A, seat 1".
pub(super) fn label(section: &str, row: &str, number: &str) -> String {
    match (section, row) {
        ("", "") => number.to_owned(),
        ("", _) => format!("Row {row}, seat {number}"),
        (_, "") => format!("{section}, seat {number}"),
        _ => format!("{section}, row {row}, seat {number}"),
    }
}

impl Tagged for Seat {
    fn etag(&self) -> ETag {
        self.etag
    }
}

impl Seat {
    pub(super) fn name(&self) -> Name {
        Name::seat(&self.section, &self.row, &self.number)
    }

    pub fn status(&self, now: Time) -> SeatStatus {
        SeatStatus::of(self.held_until, self.blocked, now)
    }

    pub async fn load(conn: &mut Conn, show_id: &str, id: i64) -> Result<Seat> {
        let query = conn.sql("SELECT * FROM seats WHERE show_id = $1 AND id = $2");
        let row: Option<SeatRow> = query.bind(show_id).bind(id).optional().await?;
        row.map(Seat::from).ok_or_else(|| Problem::not_found("seat"))
    }

    pub async fn load_all(conn: &mut Conn, show_id: &str) -> Result<Vec<Seat>> {
        let query = conn.sql("SELECT * FROM seats WHERE show_id = $1 ORDER BY id");
        Ok(query.bind(show_id).all::<SeatRow>().await?.into_iter().map(Seat::from).collect())
    }

    /// The seat as a plan file that mentions every setting would give it.
    pub(super) fn into_entry(self) -> SeatEntry {
        SeatEntry {
            section: self.section,
            row: self.row,
            number: self.number,
            category: Some(self.category),
            position: Some(Position { x: self.x, y: self.y }),
            accessible: Some(self.accessible),
            blocked: Some(self.blocked),
            note: Some(self.note),
        }
    }
}
