//! Naming the shows that a letter is about.

use crate::clock::Time;
use crate::shows::Show;

/// For a subject. Dates tell performances of one title apart.
pub fn titles(shows: &[&Show]) -> String {
    let title = |show: &&Show| match shows.iter().filter(|it| it.title == show.title).count() {
        1 => show.title.clone(),
        _ => {
            format!("{} on {}", show.title, show.local(show.starts_at).strftime("%-d %B at %H:%M"))
        }
    };
    listed(shows.iter().map(title).collect())
}

pub fn occasions(shows: &[&Show]) -> String {
    shows.iter().map(|show| occasion(show)).collect::<Vec<_>>().join(", and for ")
}

pub fn occasion(show: &Show) -> String {
    let start = day_and_time(show, show.starts_at);
    match show.venue.as_str() {
        "" => format!("{} on {start}", show.title),
        venue => format!("{}, {venue}, on {start}", show.title),
    }
}

/// In the show's own time, wherever the server and the reader are.
pub fn day_and_time(show: &Show, time: Time) -> String {
    show.local(time).strftime("%A %-d %B %Y at %H:%M").to_string()
}

/// "A, B and C"
pub fn listed(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
