//! Several dates' halls laid over each other: a seat is free only if it is free on all of them.

use std::sync::Arc;

use super::twins::Twins;
use super::view::{Availability, BLOCKED, FREE, HELD, SOLD, View};
use crate::http::Reply;

impl View {
    /// It has the first date's ids and geometry, and is as old as the oldest of `dates`.
    pub(super) fn overlay(dates: &[Arc<View>], twins: &Twins) -> View {
        let mut states = dates[0].states().to_vec();
        for (state, id) in states.iter_mut().zip(1..).filter(|(state, _)| **state != b'-') {
            let on_each_date =
                twins.seats.get(&id).into_iter().flat_map(|twin| &twin.ids).zip(dates);
            let states = on_each_date.map(|(&id, date)| date.state_of(id).unwrap_or(BLOCKED));
            let hopelessness =
                |state: &u8| [FREE, HELD, BLOCKED, SOLD].iter().position(|it| it == state);
            *state = states.max_by_key(hopelessness).unwrap_or(BLOCKED);
        }
        let oldest = dates.iter().min_by_key(|date| date.started).unwrap_or(&dates[0]);
        View {
            show_id: dates[0].show_id.clone(),
            hall: dates[0].hall.clone(),
            availability: Availability::of(states, Vec::new()),
            unpromised: Default::default(),
            reply: Default::default(),
            ..**oldest
        }
    }

    fn state_of(&self, seat_id: u32) -> Option<u8> {
        let state = self.states().get((seat_id as usize).checked_sub(1)?);
        state.copied().filter(|&state| state != b'-')
    }

    /// The seats of other categories show as blocked.
    pub fn reply_for(&self, has_category: impl Fn(&str) -> bool) -> Reply {
        let included = Vec::from_iter(self.hall.categories.iter().map(|name| has_category(name)));
        let mut states = self.states().to_vec();
        for spot in self.hall.spots.iter().filter(|spot| !included[spot.category as usize]) {
            states[spot.id as usize - 1] = BLOCKED;
        }
        Availability::of(states, Vec::new()).reply()
    }
}
