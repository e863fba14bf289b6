//! An order's dates as an iCalendar file. Calendars get shared, so it has nothing that opens a door.

use icalendar::{Calendar, Component, Event, EventLike, EventStatus};

use super::story::Story;
use crate::books::TicketStatus;
use crate::clock::Time;
use crate::context::Context;
use crate::language::say;
use crate::mail::File;
use crate::shows::{Show, ShowStatus};

/// For a show whose production does not say.
const USUAL_SECONDS: i64 = 2 * 3600;

impl Story {
    pub fn calendar(&self, ctx: &Context, dates: &[&Show]) -> File {
        let mut calendar = Calendar::new();
        calendar.append_property(("METHOD", "PUBLISH"));
        calendar.extend(dates.iter().map(|show| self.entry(ctx, show)));
        File {
            name: format!("{}.ics", self.order.reference),
            media_type: "text/calendar; charset=utf-8; method=PUBLISH".to_owned(),
            bytes: calendar.to_string().into_bytes(),
        }
    }

    fn entry(&self, ctx: &Context, show: &Show) -> Event {
        let order = &self.order;
        // Named after its first ticket, so that it follows the tickets to another date too.
        let first = order.tickets.iter().position(|it| it.show_id == show.id).unwrap_or_default();
        let tickets = order.tickets.iter().filter(|it| it.show_id == show.id);
        let places =
            tickets.filter(|it| it.status == TicketStatus::Valid).map(|it| plain(&self.place(it)));
        let heading = say!(self.voice(), "mail-order", reference = &order.reference);
        let end = self.production_of(show).and_then(|it| it.end_after(show.starts_at));
        let (name, address) = self.letterhead.profile.place(&show.venue);
        let is_off = show.status == ShowStatus::Cancelled;
        let mut event = Event::new();
        event
            .uid(&format!("{}-{}@boxoffice", order.id, first + 1))
            .sequence(self.revision() as u32)
            .add_property("DTSTAMP", in_utc(ctx.db.clock.now()))
            .add_property("DTSTART", in_utc(show.starts_at))
            .add_property(
                "DTEND",
                in_utc(end.unwrap_or(show.starts_at.plus_seconds(USUAL_SECONDS))),
            )
            .status(if is_off { EventStatus::Cancelled } else { EventStatus::Confirmed })
            .summary(&plain(&show.title))
            .description(&Vec::from_iter([heading].into_iter().chain(places)).join("\n"))
            .url(&format!("{}/?show={}", ctx.public_url, show.id));
        if name.is_some() || address.is_some() {
            event.location(&plain(&Vec::from_iter(name.into_iter().chain(address)).join(", ")));
        }
        event
    }
}

/// An instant needs no rules of a time zone, which calendars may lack or get wrong.
fn in_utc(time: Time) -> String {
    time.timestamp().strftime("%Y%m%dT%H%M%SZ").to_string()
}

/// The format has no escape for most control characters.
fn plain(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}'), " ")
}
