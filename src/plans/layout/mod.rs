//! Gives a position to the seats of a plan that has none, or only some.
//!
//! Best-available reads nothing but geometry, so neighbours are one pitch apart and an aisle is two.

mod extend;
mod hall;
pub mod inspect;
mod labels;
mod order;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::Hash;

pub use labels::row_of;

use super::import::{MAX_COORDINATE, Position, SeatEntry};

/// The distance between neighbours where the plan implies no other.
const PITCH: f64 = 30.0;

/// A position for each seat, in order. Given positions are kept.
pub fn place(seats: &[SeatEntry]) -> Vec<Position> {
    let mut positions: Vec<_> = seats.iter().map(|seat| seat.position).collect();
    let pitch = if positions.contains(&None) { extend::rows(seats, &mut positions) } else { PITCH };
    let drawn = || positions.iter().flatten();
    let (left, right) = bounds(drawn().map(|at| at.x)).unwrap_or_default();
    let top = bounds(drawn().map(|at| at.y)).map_or(0.0, |(_, bottom)| bottom + 3.0 * pitch);
    let unplaced = (0..seats.len()).filter(|index| positions[*index].is_none());
    for (index, at) in hall::arrange(seats, unplaced).seats {
        positions[index] = Some(Position {
            x: tidy(left.midpoint(right) + at.x * pitch),
            y: tidy(top + at.y * pitch),
        });
    }
    positions.into_iter().map(Option::unwrap_or_default).collect()
}

fn row_and_number(seat: &SeatEntry) -> (&str, &str) {
    row_of(&seat.row, &seat.number)
}

/// Groups in order of first appearance.
fn group_by<T, K: Copy + Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut places = HashMap::new();
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((*key, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

fn distance(a: Position, b: Position) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

fn bounds(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// A coordinate that reads well in an export and is accepted back.
fn tidy(value: f64) -> f64 {
    ((value * 1e6).round() / 1e6).clamp(-MAX_COORDINATE, MAX_COORDINATE)
}
