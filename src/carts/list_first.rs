//! Keeping the public from places that are the waiting list's first.
//!
//! A hold lapses by the clock, with no write that could pass its seats to the list. So each buyer's
//! hold asks, once it has its places, whether they would have suited somebody on the list. If so it
//! rolls back, the offers are made, and it tries again for what is left.

use super::item::Item;
use crate::clock::Time;
use crate::db::{Conn, Tx};
use crate::problem::{Code, Result};
use crate::queue::Queue;
use crate::seats::{HallCache, Vacancy};
use crate::shows::Terms;
use crate::waitlist::Entry;

/// The entries that come before the public are those made before this, if any are. The list must be no
/// way round a waiting room, so an entry counts once it would have been let in through that.
pub(super) async fn cutoff(conn: &mut Conn, terms: &Terms) -> Result<Option<Time>> {
    if !terms.is_waited_for || !terms.is_open_to_all(conn.now) {
        return Ok(None);
    }
    if terms.queue_per_minute.is_none() {
        return Ok(Some(Time::FOREVER));
    }
    Ok(Some(
        Queue::find(conn, &terms.show_id).await?.unwrap_or_default().caught_up_to(terms, conn.now),
    ))
}

/// `taken` are the places of this show that the transaction has just won.
pub(super) async fn ensure_none_is_due(
    tx: &mut Tx,
    halls: &HallCache,
    terms: &Terms,
    taken: &[&Item],
) -> Result<()> {
    let Some(cutoff) = cutoff(tx, terms).await? else { return Ok(()) };
    let mut before = Vacancy::none(halls.geometry(tx, &terms.show_id).await?);
    let seat_ids = Vec::from_iter(taken.iter().filter_map(|item| item.seat_id));
    before.read_around(tx, &terms.show_id, &seat_ids).await?;
    if seat_ids.len() < taken.len() {
        before.read_areas(tx, &terms.show_id).await?;
        for area in &mut before.areas {
            area.remaining += taken.iter().filter(|it| it.area_id == Some(area.id)).count() as i64;
        }
    }
    let advice =
        "These places have just come free, and the waiting list has them first. Try again.";
    match Entry::first_to_fit(tx, terms, cutoff, &before).await? {
        Some(_) => Err(Code::WaitingListFirst.because(advice).about_show(&terms.show_id)),
        None => Ok(()),
    }
}
