//! The state of a whole hall at one moment. It guides choices; only the database decides them.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::areas;
use super::hall::{Hall, Spot};
use crate::clock::Time;
use crate::db::Db;
use crate::http::Reply;
use crate::problem::{Problem, Result};
use crate::shows::ShowStatus;

pub(super) const FREE: u8 = b'a';

pub struct View {
    pub show_id: String,
    pub status: ShowStatus,
    pub(super) hall: Arc<Hall>,
    pub(super) layout_version: i64,
    pub(super) availability: Availability,
    /// `states` less the seats that this process's best-available requests are about to take.
    pub(super) unpromised: Mutex<Option<Vec<u8>>>,
    started: Instant,
    now: Time,
    reply: OnceLock<Reply>,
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

impl View {
    /// Keeps the geometry of `previous` if the layout has not changed.
    pub(super) async fn load(db: &Db, show_id: &str, previous: Option<&View>) -> Result<View> {
        let started = Instant::now();
        let mut conn = db.read().await?;
        let now = conn.now;
        // One row, such as "12h13h40s", costs far less to fetch than one for each seat.
        let (status, layout_version, has_areas, taken): (_, Option<i64>, bool, Option<String>) = conn
            .sql(
                "SELECT status, (SELECT layout_version FROM plans WHERE show_id = $1),
                   EXISTS (SELECT 1 FROM areas WHERE show_id = $1),
                   (SELECT string_agg(CAST(id AS TEXT) ||
                      CASE WHEN held_until = $3 THEN 's' WHEN held_until > $2 THEN 'h' ELSE 'b' END, '')
                    FROM seats WHERE show_id = $1 AND (held_until > $2 OR blocked))
                 FROM shows WHERE id = $1",
            )
            .bind(show_id)
            .bind(now)
            .bind(Time::FOREVER)
            .optional()
            .await?
            .ok_or_else(|| Problem::not_found("show"))?;
        let layout_version = layout_version.unwrap_or(0);
        let hall = match previous.filter(|view| view.layout_version == layout_version) {
            Some(view) => view.hall.clone(),
            None => Arc::new(Hall::load(&mut conn, show_id).await?),
        };
        let areas = if has_areas { areas::of_show(&mut conn, show_id).await? } else { Vec::new() };
        let areas =
            areas.iter().map(|area| AreaRemaining { id: area.id, remaining: area.remaining });

        let states = states(&hall, &taken.unwrap_or_default());
        let count = |state| states.iter().filter(|&&other| other == state).count();
        let availability = Availability {
            available: count(FREE),
            held: count(b'h'),
            sold: count(b's'),
            blocked: count(b'b'),
            areas: areas.collect(),
            states: String::from_utf8(states).map_err(Problem::internal)?,
        };
        Ok(View {
            show_id: show_id.to_owned(),
            status,
            hall,
            layout_version,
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

    /// Serialized once for everyone who asks. The tag is a hash, so all replicas agree on it.
    pub(super) fn reply(&self) -> Reply {
        let reply = self.reply.get_or_init(|| {
            let body = serde_json::to_vec(&self.availability).expect("plain data serializes");
            let etag = format!("\"{}\"", hex::encode(&Sha256::digest(&body)[..12]));
            Reply::of_json(body.into()).with_etag(etag).public()
        });
        reply.clone()
    }
}

fn states(hall: &Hall, taken: &str) -> Vec<u8> {
    let mut states = vec![b'-'; hall.last_id()];
    for spot in &hall.spots {
        states[spot.id as usize - 1] = FREE;
    }
    let mut id = 0;
    for byte in taken.bytes() {
        if byte.is_ascii_digit() {
            id = id * 10 + usize::from(byte - b'0');
        } else if let Some(state) = states.get_mut(std::mem::take(&mut id) - 1) {
            *state = byte;
        }
    }
    states
}
