//! Naming the shows and places that a letter is about.

use super::story::Story;
use crate::books::Ticket;
use crate::clock::Time;
use crate::language::{Voice, say};
use crate::shows::Show;

/// More would bury the sentence. The tickets name them all.
const MAX_NAMED: usize = 3;

pub fn occasion(voice: &Voice, show: &Show) -> String {
    let (title, start) = (&show.title, voice.day_and_time(&show.local(show.starts_at)));
    match show.venue.as_str() {
        "" => say!(voice, "mail-occasion", title = title, start = start),
        venue => say!(voice, "mail-occasion.at", title = title, venue = venue, start = start),
    }
}

/// "Parkett, Reihe A, Platz 3". Only the label is kept, which is in English.
pub fn seat(voice: &Voice, label: &str) -> String {
    let Some((rest, number)) = label.rsplit_once(", seat ") else { return label.to_owned() };
    let row_named = |row: &str| say!(voice, "row-named", row = row);
    let row = match (rest.strip_prefix("Row "), rest.rsplit_once(", row ")) {
        (_, Some((section, row))) => format!("{section}, {}", row_named(row)),
        (Some(row), _) => capitalised(&row_named(row)),
        _ => rest.to_owned(),
    };
    format!("{row}, {}", say!(voice, "seats-in-row", count = 1, numbers = number))
}

impl Story {
    /// For a subject. Dates tell performances of one title apart.
    pub fn titles(&self, shows: &[&Show]) -> String {
        if let Some(package) = self.package_for(shows) {
            return package.title.clone();
        }
        let voice = self.voice();
        let title = |show: &&Show| match shows.iter().filter(|it| it.title == show.title).count() {
            1 => show.title.clone(),
            _ => {
                let start = voice.short_day_and_time(&show.local(show.starts_at));
                say!(voice, "mail-occasion", title = &show.title, start = start)
            }
        };
        voice.list(&self.named(shows, title))
    }

    pub fn occasions(&self, shows: &[&Show]) -> String {
        let voice = self.voice();
        let joined = |first: String, second: String| {
            say!(voice, "mail-occasion.and", first = first, second = second)
        };
        self.named(shows, |show| occasion(voice, show))
            .into_iter()
            .reduce(joined)
            .unwrap_or_default()
    }

    fn named(&self, shows: &[&Show], name: impl Fn(&&Show) -> String) -> Vec<String> {
        match shows.len() {
            ..=MAX_NAMED => shows.iter().map(name).collect(),
            all => vec![name(&shows[0]), say!(self.voice(), "mail-occasion.more", count = all - 1)],
        }
    }

    pub fn place(&self, Ticket { label, seat_id, .. }: &Ticket) -> String {
        if seat_id.is_some() { seat(self.voice(), label) } else { label.clone() }
    }

    /// In the show's own time, wherever the server and the reader are.
    pub fn day_and_time(&self, show: &Show, time: Time) -> String {
        self.voice().day_and_time(&show.local(time))
    }
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
