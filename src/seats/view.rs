//! The state of a whole hall at one moment. It guides choices; only the database decides them.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use serde::Serialize;
use sha2::{Digest, Sha256};
use tokio::time::Instant;
use utoipa::ToSchema;

use super::areas;
use super::hall::{Hall, Spot};
use crate::clock::Time;
use crate::db::Db;
use crate::http::Reply;
use crate::problem::{Problem, Result};
use crate::shows::ShowStatus;

pub(super) const FREE: u8 = b'a';
pub(super) const HELD: u8 = b'h';
pub(super) const SOLD: u8 = b's';
pub(super) const BLOCKED: u8 = b'b';

pub struct View {
    pub show_id: String,
    pub status: ShowStatus,
    pub(super) hall: Arc<Hall>,
    pub(super) layout_version: i64,
    pub(super) plan_version: i64,
    /// The soonest that one of its holds runs out.
    pub(super) first_lapse: Time,
    pub(super) availability: Availability,
    /// `states` less the seats that this process's best-available requests are about to take.
    pub(super) unpromised: Mutex<Option<Vec<u8>>>,
    pub(super) started: Instant,
    pub(super) now: Time,
    pub(super) reply: OnceLock<Reply>,
}

#[derive(PartialEq, Serialize, ToSchema)]
pub struct Availability {
    /// Character `id - 1` is `a` (available), `h` (held), `s` (sold), `b` (blocked) or `-` (no seat).
    #[schema(example = "aahhs-b")]
    pub states: String,
    pub available: usize,
    pub held: usize,
    pub sold: usize,
    pub blocked: usize,
    pub areas: Vec<AreaRemaining>,
}

#[derive(Clone, PartialEq, Serialize, ToSchema)]
pub struct AreaRemaining {
    pub id: i64,
    pub remaining: i64,
}

#[derive(sqlx::FromRow)]
struct Stored {
    status: ShowStatus,
    plan_version: i64,
    layout_version: i64,
    has_areas: bool,
    taken: Option<String>,
    first_lapse: Option<Time>,
}

impl View {
    /// Keeps the geometry of `previous` if the layout has not changed.
    pub(super) async fn load(db: &Db, show_id: &str, previous: Option<&View>) -> Result<View> {
        let started = Instant::now();
        let mut conn = db.read().await?;
        let now = conn.now;
        // One row, such as "12h13h40s", costs far less to fetch than one for each seat.
        let Stored { status, plan_version, layout_version, has_areas, taken, first_lapse } = conn
            .sql(
                "SELECT status, taken, first_lapse,
                   COALESCE((SELECT version FROM plans WHERE show_id = $1), 0) AS plan_version,
                   COALESCE((SELECT layout_version FROM plans WHERE show_id = $1), 0) AS layout_version,
                   EXISTS (SELECT 1 FROM areas WHERE show_id = $1) AS has_areas
                 FROM shows, (
                   SELECT min(CASE WHEN held_until > $2 THEN held_until END) AS first_lapse,
                     string_agg(CAST(id AS TEXT) ||
                       CASE WHEN held_until = $3 THEN 's' WHEN held_until > $2 THEN 'h' ELSE 'b' END, '') AS taken
                   FROM seats WHERE show_id = $1 AND (held_until > $2 OR blocked)) AS seats
                 WHERE id = $1",
            )
            .bind(show_id)
            .bind(now)
            .bind(Time::FOREVER)
            .optional()
            .await?
            .ok_or_else(|| Problem::not_found("show"))?;
        let hall = match previous.filter(|view| view.layout_version == layout_version) {
            Some(view) => view.hall.clone(),
            None => Arc::new(Hall::load(&mut conn, show_id).await?),
        };
        let areas = if has_areas { areas::of_show(&mut conn, show_id).await? } else { Vec::new() };
        let areas =
            areas.iter().map(|area| AreaRemaining { id: area.id, remaining: area.remaining });

        let availability =
            Availability::of(states(&hall, &taken.unwrap_or_default()), areas.collect());
        Ok(View {
            show_id: show_id.to_owned(),
            status,
            hall,
            layout_version,
            plan_version,
            first_lapse: first_lapse.unwrap_or(Time::FOREVER),
            availability,
            unpromised: Mutex::default(),
            started,
            now,
            reply: OnceLock::new(),
        })
    }

    pub fn began_after(&self, moment: Instant) -> bool {
        self.started >= moment
    }

    /// By the clock as well, since a hold lapses when that says so.
    pub(super) fn is_younger_than(&self, age: Duration, now: Time) -> bool {
        let by_clock = now.unix_millis().abs_diff(self.now.unix_millis());
        self.started.elapsed() < age && Duration::from_millis(by_clock) < age
    }

    pub(super) fn states(&self) -> &[u8] {
        self.availability.states.as_bytes()
    }

    pub(super) fn is_free(&self, spot: &Spot) -> bool {
        self.states()[spot.id as usize - 1] == FREE
    }

    pub fn looks_taken(&self, seat_id: i64) -> bool {
        self.hall.spot(seat_id).is_some_and(|spot| !self.is_free(spot))
    }

    /// Serialized once for everyone who asks.
    pub(super) fn reply(&self) -> Reply {
        self.reply.get_or_init(|| self.availability.reply()).clone()
    }
}

impl Availability {
    pub(super) fn of(states: Vec<u8>, areas: Vec<AreaRemaining>) -> Availability {
        let count = |state| states.iter().filter(|&&other| other == state).count();
        let [available, held, sold, blocked] = [FREE, HELD, SOLD, BLOCKED].map(count);
        let states = String::from_utf8(states).expect("states are ASCII");
        Availability { states, available, held, sold, blocked, areas }
    }

    /// The tag is a hash, so all replicas agree on it.
    pub(super) fn reply(&self) -> Reply {
        let body = serde_json::to_vec(self).expect("plain data serializes");
        let etag = format!("\"{}\"", hex::encode(&Sha256::digest(&body)[..12]));
        Reply::of_json(body.into()).with_etag(etag).public()
    }
}

fn states(hall: &Hall, taken: &str) -> Vec<u8> {
    let mut states = vec![b'-'; hall.last_id()];
    for spot in &hall.spots {
        states[spot.id as usize - 1] = FREE;
    }
    overwrite(&mut states, taken);
    states
}

/// `changes` is each seat's id and then its state, as in "12h13a".
pub(super) fn overwrite(states: &mut [u8], changes: &str) {
    let mut id = 0;
    for byte in changes.bytes() {
        if byte.is_ascii_digit() {
            id = id * 10 + usize::from(byte - b'0');
        } else if let Some(state) = states.get_mut(std::mem::take(&mut id) - 1) {
            *state = byte;
        }
    }
}
