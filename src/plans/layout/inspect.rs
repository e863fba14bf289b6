//! Finds seats that a plan draws on top of others, or far from the rest. The pages' seat map moves
//! such seats by the same measures, which are in pitches.

use std::collections::HashMap;

use super::{PITCH, distance};
use crate::plans::import::Position;

/// Seats that are closer than this hide each other.
const OVERLAP: f64 = 0.6;
/// No gap up to this is too wide, however small the hall.
const WIDE_GAP: f64 = 30.0;
const PITCH_SAMPLES: usize = 100;

pub struct Drawing {
    positions: Vec<Position>,
}

impl Drawing {
    /// Takes each seat's section and position.
    pub fn new(seats: &[(&str, Position)]) -> Drawing {
        let pitch = pitch(seats);
        let scaled = seats.iter().map(|(_, at)| Position { x: at.x / pitch, y: at.y / pitch });
        Drawing { positions: scaled.collect() }
    }

    /// The indexes of the seats that lie on an earlier one.
    pub fn overlapping(&self) -> Vec<usize> {
        let square = |value: f64| (value / (2.0 * OVERLAP)).floor() as i64;
        let mut squares = HashMap::<_, Vec<Position>>::new();
        let mut is_hidden = |at: Position| {
            let [xs, ys] = [at.x, at.y].map(|it| [square(it - OVERLAP), square(it + OVERLAP)]);
            let around = xs.into_iter().flat_map(|x| ys.map(|y| (x, y)));
            let mut near = around.filter_map(|square| squares.get(&square)).flatten();
            let hidden = near.any(|other| distance(at, *other) < OVERLAP);
            if !hidden {
                squares.entry((square(at.x), square(at.y))).or_default().push(at);
            }
            hidden
        };
        (0..self.positions.len()).filter(|index| is_hidden(self.positions[*index])).collect()
    }

    /// The indexes of the seats that a gap twice the size of the hall parts from most others.
    pub fn stray(&self) -> Vec<usize> {
        let [xs, ys] = [|at: &Position| at.x, |at: &Position| at.y].map(|axis| {
            let mut values: Vec<_> = self.positions.iter().map(axis).collect();
            values.sort_by(f64::total_cmp);
            values
        });
        let filled = |values: &[f64]| -> f64 {
            values.windows(2).map(|pair| pair[1] - pair[0]).filter(|gap| *gap <= WIDE_GAP).sum()
        };
        let widest = WIDE_GAP.max(2.0 * filled(&xs).max(filled(&ys)));
        let [across, along] = [xs, ys].map(|values| {
            let groups = values.chunk_by(|a, b| b - a <= widest);
            let most = groups.rev().max_by_key(|group| group.len()).unwrap_or(&[0.0]);
            most[0]..=most[most.len() - 1]
        });
        let is_stray = |at: Position| !across.contains(&at.x) || !along.contains(&at.y);
        (0..self.positions.len()).filter(|index| is_stray(self.positions[*index])).collect()
    }
}

/// How far a typical seat is from its nearest neighbour. Another section may be drawn over its own,
/// so that counts only for a seat that is alone in its section.
fn pitch(seats: &[(&str, Position)]) -> f64 {
    let sections: HashMap<_, _> =
        super::group_by(seats, |(section, _)| *section).into_iter().collect();
    let samples = seats.iter().step_by(seats.len().div_ceil(PITCH_SAMPLES).max(1));
    let nearest = |at: Position, others: &mut dyn Iterator<Item = &(&str, Position)>| {
        others.map(|(_, other)| distance(at, *other)).filter(|gap| *gap > 0.0).reduce(f64::min)
    };
    let gaps = samples.filter_map(|(section, at)| {
        nearest(*at, &mut sections[section].iter().copied())
            .or_else(|| nearest(*at, &mut seats.iter()))
    });
    let mut gaps: Vec<_> = gaps.collect();
    gaps.sort_by(f64::total_cmp);
    gaps.get(gaps.len() / 4).copied().unwrap_or(PITCH)
}
