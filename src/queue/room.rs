//! What each replica knows of a room. It is read twice a second, however many wait.

use std::sync::Arc;
use std::time::Duration;

use futures_util::TryFutureExt;
use moka::future::Cache;

use super::entering::Entrant;
use super::line::Queue;
use super::pass::Pass;
use super::{draw, store};
use crate::auth::Caller;
use crate::clock::Time;
use crate::db::{Db, Lane, RecentByKey};
use crate::problem::{Code, Problem, Result};
use crate::shows::Terms;

/// Another replica may have moved the mark by this much more than we have seen.
const UNSEEN_SECONDS: i64 = 2;

pub struct Room {
    pub terms: Terms,
    /// `None` if the show has never had a room.
    pub queue: Option<Queue>,
    /// When each second's turns began, and its first position. Those before are over.
    turns: Vec<(Time, i64)>,
}

impl Room {
    async fn read(db: &Db, show_id: &str) -> Result<Room> {
        let mut conn = db.read().await?;
        let terms = Terms::load(&mut conn, show_id).await?;
        terms.status.ensure_visible_to(&Caller::Anyone)?;
        let queue = Queue::find(&mut conn, show_id).await?;
        let cutoff = conn.now.plus_seconds(-terms.queue_turn_seconds);
        let turns = conn.sql(
            "SELECT began_at, position FROM queue_turns WHERE show_id = $1 AND began_at > $2
             ORDER BY began_at",
        );
        let is_postponed = terms.sales_start > Some(cutoff);
        let turns = turns.bind(show_id).bind(if is_postponed { Time::default() } else { cutoff });
        Ok(Room { turns: turns.all().await?, terms, queue })
    }

    /// A room gets its seed when it is first looked at, so that its hash is there before any entry.
    async fn open(db: &Db, show_id: &str) -> Result<Room> {
        let room = Room::read(db, show_id).await?;
        let is_wanted = room.terms.queue_per_minute.is_some()
            && room.terms.ensure_still_to_be_had(db.clock.now()).is_ok();
        if room.queue.is_some() || !is_wanted {
            return Ok(room);
        }
        store::advance(db, show_id.to_owned()).await?;
        Room::read(db, show_id).await
    }

    fn admitted_through(&self) -> i64 {
        self.queue.as_ref().map_or(0, |queue| queue.admitted_through)
    }

    /// A turn does not run while the sale has been put off.
    fn end_of(&self, began_at: Time) -> Time {
        let start = began_at.max(self.terms.sales_start.unwrap_or_default());
        start.plus_seconds(self.terms.queue_turn_seconds)
    }

    pub fn turns_over_through(&self, now: Time) -> i64 {
        let over = self.turns.partition_point(|&(began_at, _)| self.end_of(began_at) <= now);
        self.turns.get(over).map_or(self.admitted_through(), |(_, first)| first - 1)
    }

    /// `None` before the turn, and after it.
    pub fn turn_ends_at(&self, position: i64, now: Time) -> Option<Time> {
        let (began_at, _) = self.turns.iter().rfind(|(_, first)| *first <= position)?;
        Some(self.end_of(*began_at)).filter(|&end| position <= self.admitted_through() && now < end)
    }
}

pub struct Rooms {
    db: Db,
    rooms: RecentByKey<Arc<Room>>,
    /// By the seed.
    draws: Cache<String, Arc<Vec<u32>>>,
}

impl Rooms {
    pub fn new(db: &Db) -> Arc<Rooms> {
        let draws = Cache::builder().time_to_idle(Duration::from_secs(600)).build();
        Arc::new(Rooms { db: db.clone(), rooms: RecentByKey::default(), draws })
    }

    /// Returns the entry's number, and the seed's hash.
    pub async fn enter(&self, show_id: &str, pseudonym: Option<String>) -> Result<(i64, String)> {
        self.db
            .write_together(show_id, Arc::new(Entrant { show_id: show_id.to_owned(), pseudonym }))
            .await
    }

    pub async fn recent(&self, show_id: &str) -> Result<Arc<Room>> {
        let open = || Room::open(&self.db, show_id).map_ok(Arc::new);
        self.rooms.or_read(show_id, self.db.clock.now(), open).await
    }

    /// `None` until the draw. Each replica works the order out for itself, once.
    pub async fn position(&self, room: &Room, number: i64) -> Result<Option<i64>> {
        let Some(Queue { seed, drawn: Some(drawn), .. }) = &room.queue else { return Ok(None) };
        if number > *drawn {
            return Ok(Some(number));
        }
        let rank = async {
            let (seed, drawn) = (seed.clone(), *drawn as u32);
            tokio::task::spawn_blocking(move || Arc::new(draw::positions(&seed, drawn))).await
        };
        let positions = self.draws.try_get_with_by_ref(seed, rank).await;
        Ok(Some(positions.map_err(Problem::internal)?[number as usize - 1].into()))
    }

    /// Gives `pass` back if it is its turn, and `None` if the show asks for none just now.
    ///
    /// The mark never goes back, so a recent one can admit. And it moves no faster than the rate, so
    /// it can refuse all but the next few: asking again and again costs the database nothing.
    pub async fn admit(&self, pass: Pass, has_access_code: bool) -> Result<Option<Pass>> {
        let (mut room, now) = (self.recent(&pass.show_id).await?, self.db.clock.now());
        let is_early = room.terms.is_presale_for(&Caller::Anyone, now);
        let Some(per_minute) =
            room.terms.queue_per_minute.filter(|_| !(is_early && has_access_code))
        else {
            return Ok(None);
        };
        room.terms.ensure_still_to_be_had(now)?;
        let refuse = |code: Code, advice| Err(code.because(advice).about_show(&pass.show_id));
        let position = self.position(&room, pass.number).await?.filter(|_| !is_early);
        let ahead = position.map(|position| position - room.admitted_through());
        if ahead.is_some_and(|ahead| (1..=1 + per_minute * UNSEEN_SECONDS / 60).contains(&ahead)) {
            room = Arc::new(
                Box::pin(Lane::Arriving.carry(Room::read(&self.db, &pass.show_id))).await?,
            );
        }
        match position.filter(|&position| position <= room.admitted_through()) {
            None => refuse(
                Code::QueueTurnNotReached,
                "It is not your turn yet. Come back when `admitted_through` has reached your position.",
            ),
            Some(position) if room.turn_ends_at(position, now).is_none() => {
                refuse(Code::QueueTurnOver, "Your turn is over. Enter the waiting room again.")
            }
            Some(_) => Ok(Some(pass)),
        }
    }
}
