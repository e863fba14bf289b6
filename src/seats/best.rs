//! Choosing the best free seats side by side.

use super::hall::{Hall, Spot};
use super::view::{FREE, HELD, View};

pub struct Wish<'a> {
    pub quantity: usize,
    /// How many of `quantity` are wheelchair places. The others are their companions' seats.
    pub accessible: usize,
    /// Whether a category, by its folded name, will do.
    pub allows: &'a (dyn Fn(&str) -> bool + Sync),
}

impl View {
    /// The best block that no other request of this process has been promised from this view, so
    /// that a crowd spreads out instead of fighting over one block.
    pub fn promise_best(&self, wish: &Wish) -> Option<Vec<i64>> {
        let mut unpromised = self.unpromised.lock().expect("nothing panics under this lock");
        let states = unpromised.get_or_insert_with(|| self.states().to_vec());
        let block = best(&self.hall, states, wish)?;
        for &id in &block {
            states[id as usize - 1] = HELD;
        }
        Some(block)
    }

    pub(super) fn promised(&self) -> Vec<i64> {
        let unpromised = self.unpromised.lock().expect("nothing panics under this lock");
        let pairs = unpromised.iter().flatten().zip(self.states());
        (1..).zip(pairs).filter(|(_, (left, seen))| left != seen).map(|(id, _)| id).collect()
    }

    /// The best block, whoever else is after it.
    pub fn best(&self, wish: &Wish) -> Option<Vec<i64>> {
        best(&self.hall, self.states(), wish)
    }
}

/// Smaller is better, and each member outweighs those after it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Drawbacks {
    /// Takes the seat that a wheelchair user's companion would need.
    takes_companion_seat: bool,
    strands_a_single_seat: bool,
    mixes_categories: bool,
    distance_to_stage: f32,
}

#[derive(Clone, Copy)]
struct Candidate<'h> {
    block: &'h [Spot],
    /// The free seats side by side that `block` is part of. No other seat affects its drawbacks.
    stretch: &'h [Spot],
    drawbacks: Drawbacks,
}

impl<'h> Candidate<'h> {
    fn challenge(self, leader: &mut Option<Candidate<'h>>) {
        if leader.is_none_or(|leader| self.drawbacks < leader.drawbacks) {
            *leader = Some(self);
        }
    }

    /// Seats taken beside it can rid it of any drawback but its distance.
    fn might_match(&self, leader: Option<Candidate>) -> bool {
        let distance_to_stage = self.drawbacks.distance_to_stage;
        let at_best = Drawbacks { distance_to_stage, ..Drawbacks::default() };
        leader.is_none_or(|leader| at_best <= leader.drawbacks)
    }
}

pub(super) fn best(hall: &Hall, states: &[u8], wish: &Wish) -> Option<Vec<i64>> {
    let mut leader = None;
    for_each_candidate(hall, states, wish, |candidate| candidate.challenge(&mut leader));
    leader.map(|leader| ids(leader.block))
}

pub(super) struct Contenders {
    pub best: Option<Vec<i64>>,
    /// Of every stretch that has the best block, or might if some of its seats were taken.
    pub seat_ids: Vec<i64>,
}

pub(super) fn contenders(hall: &Hall, states: &[u8], wish: &Wish) -> Contenders {
    let (mut leader, mut rivals) = (None, Vec::new());
    for_each_candidate(hall, states, wish, |candidate| {
        if candidate.might_match(leader) {
            rivals.push(candidate);
            candidate.challenge(&mut leader);
        }
    });
    rivals.retain(|rival| rival.might_match(leader));
    rivals.dedup_by_key(|rival| rival.stretch[0].id);
    let seat_ids = rivals.iter().flat_map(|rival| ids(rival.stretch)).collect();
    Contenders { best: leader.map(|leader| ids(leader.block)), seat_ids }
}

pub(super) fn ids(spots: &[Spot]) -> Vec<i64> {
    spots.iter().map(|spot| spot.id.into()).collect()
}

fn for_each_candidate<'h>(
    hall: &'h Hall,
    states: &[u8],
    wish: &Wish,
    mut consider: impl FnMut(Candidate<'h>),
) {
    let allowed: Vec<bool> = hall.categories.iter().map(|name| (wish.allows)(name)).collect();
    let is_free = |spot: &Spot| states[spot.id as usize - 1] == FREE;
    let stretches =
        hall.runs.iter().flat_map(|run| hall.spots[run.clone()].split(|spot| !is_free(spot)));
    for stretch in stretches {
        for (start, block) in stretch.windows(wish.quantity).enumerate() {
            let fits = block.iter().all(|spot| allowed[spot.category as usize])
                && block.iter().filter(|spot| spot.accessible).count() == wish.accessible;
            if !fits {
                continue;
            }
            let (left, right) = (&stretch[..start], &stretch[start + wish.quantity..]);
            let drawbacks = Drawbacks {
                takes_companion_seat: wish.accessible == 0
                    && left.last().into_iter().chain(right.first()).any(|spot| spot.accessible),
                strands_a_single_seat: left.len() == 1 || right.len() == 1,
                mixes_categories: block.iter().any(|spot| spot.category != block[0].category),
                distance_to_stage: block.iter().map(|spot| spot.distance(hall.stage)).sum(),
            };
            consider(Candidate { block, stretch, drawbacks });
        }
    }
}
