//! The rules of the line: when it is drawn, and how fast it moves.

use crate::clock::{Moment, Time};
use crate::shows::Terms;

/// Credit is the rate times the milliseconds that have passed, so this much lets one person in.
const ONE_PERSON: i64 = 60_000;
/// After an outage, all that it had earned would let a crowd in at once, and order would count for nothing.
const MAX_CATCH_UP_MILLIS: i64 = 5000;

#[derive(Clone, Default, sqlx::FromRow)]
pub struct Queue {
    pub show_id: String,
    pub(super) seed: String,
    pub entries: i64,
    /// How many had entered when the sale began.
    pub drawn: Option<i64>,
    pub admitted_through: i64,
    pub(super) per_minute: i64,
    pub(super) credit: i64,
    pub moved_at: Time,
    pub(super) clear_at: Time,
}

fn rate(terms: &Terms, now: Time) -> i64 {
    terms.queue_per_minute.filter(|_| terms.is_open_to_all(now)).unwrap_or(0)
}

impl Queue {
    pub fn seed_hash(&self) -> String {
        super::draw::seed_hash(&self.seed)
    }

    /// Whoever knew it sooner could choose how many to enter, and so the order.
    pub fn seed_once_drawn(&self) -> Option<&str> {
        self.drawn.map(|_| &*self.seed)
    }

    pub fn waiting(&self) -> i64 {
        self.entries - self.admitted_through
    }

    /// Whoever had entered before this would have been let in by now.
    pub fn caught_up_to(&self, terms: &Terms, now: Time) -> Time {
        if self.waiting() == 0 && rate(terms, now) > 0 { Time::FOREVER } else { self.clear_at }
    }

    fn is_to_be_drawn(&self, terms: &Terms, now: Time) -> bool {
        self.drawn.is_none() && terms.queue_per_minute.is_some() && terms.is_open_to_all(now)
    }

    /// Staff often turn the room on first, and set `sales_start` a minute later.
    fn was_drawn_too_soon(&self, terms: &Terms, now: Time) -> bool {
        self.drawn.is_some() && self.entries == 0 && terms.sales_start > Some(now)
    }

    pub(super) fn is_due(&self, terms: &Terms, now: Time) -> bool {
        let is_moving = self.per_minute > 0 && self.waiting() > 0;
        self.is_to_be_drawn(terms, now)
            || self.was_drawn_too_soon(terms, now)
            || self.per_minute != rate(terms, now)
            || (is_moving && self.moved_at.plus_seconds(1) <= now)
    }

    /// Draws if it is time, and lets in those whom the time since the last move has paid for.
    pub(super) fn advance(&mut self, terms: &Terms, Moment { now, random }: Moment) {
        if self.was_drawn_too_soon(terms, now) {
            (self.seed, self.drawn, self.credit) = (random.secret(), None, 0);
        }
        if self.is_to_be_drawn(terms, now) {
            self.drawn = Some(self.entries);
        }
        if self.waiting() == 0 && self.per_minute > 0 {
            self.clear_at = now;
        }
        let counted = if self.waiting() > 0 { MAX_CATCH_UP_MILLIS } else { ONE_PERSON };
        let elapsed = (self.moved_at.until(now).as_millis() as i64).min(counted);
        // Nobody knows when in that time the rate changed, and a pause must earn nothing.
        self.credit += self.per_minute.min(rate(terms, now)) * elapsed;
        (self.per_minute, self.moved_at) = (rate(terms, now), self.moved_at.max(now));
        self.let_in();
    }

    /// Returns the entry's number. Call `advance` first, or a latecomer would be in the draw.
    pub(super) fn enter(&mut self) -> i64 {
        self.entries += 1;
        self.let_in();
        self.entries
    }

    fn let_in(&mut self) {
        if self.per_minute > 0 {
            let people = (self.credit / ONE_PERSON).min(self.waiting());
            self.admitted_through += people;
            self.credit -= people * ONE_PERSON;
        }
        // An empty room saves up a second's worth, so that a lone buyer walks straight through.
        self.credit = self.credit.min(ONE_PERSON.max(self.per_minute * 1000));
    }
}
