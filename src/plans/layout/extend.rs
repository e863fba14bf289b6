//! Adds seats to the ends of rows that are already drawn.

use std::collections::HashMap;

use super::{PITCH, bounds, distance, group_by, order, row_and_number, tidy};
use crate::plans::import::{Position, SeatEntry};

/// Places the seats that fit at an end of their row, and gives the plan's pitch.
pub fn rows(seats: &[SeatEntry], positions: &mut [Option<Position>]) -> f64 {
    let rows = group_by(0..seats.len(), |at| (&seats[*at].section, row_and_number(&seats[*at]).0));
    let drawn: Vec<_> = rows.iter().map(|(_, row)| drawn_seats(row, positions)).collect();
    let pitch = median_gap(drawn.iter().flat_map(|row| row.windows(2))).unwrap_or(PITCH);
    let mut floor = Floor { pitch, taken: HashMap::new() };
    positions.iter().flatten().for_each(|at| floor.occupy(*at));
    for ((_, row), drawn) in rows.iter().zip(&drawn) {
        if drawn.is_empty() || drawn.len() == row.len() {
            continue;
        }
        let numbers: Vec<_> = row.iter().map(|index| row_and_number(&seats[*index]).1).collect();
        let values = order::values(&numbers);
        let gap = median_gap(drawn.windows(2)).unwrap_or(pitch);
        let last = drawn.len() - 1;
        let mut ends = [(last, last.saturating_sub(1), gap), (0, last.min(1), -gap)].map(
            |(end, inner, along_x)| {
                let ((member, at), (neighbour, inner)) = (drawn[end], drawn[inner]);
                let scale = gap / distance(at, inner);
                let step = ((at.x - inner.x) * scale, (at.y - inner.y) * scale);
                let step = if scale.is_finite() { step } else { (along_x, 0.0) };
                let pair = values[member].zip(values[neighbour]);
                let in_twos = pair.is_some_and(|(a, b)| a.abs_diff(b) == 2);
                End { at, step, value: values[member], in_twos }
            },
        );
        let mut added: Vec<_> = (0..row.len()).filter(|at| positions[row[*at]].is_none()).collect();
        added.sort_by_key(|member| ends.iter().map(|end| end.misfit(values[*member])).min());
        for member in added {
            let [right, left] = &mut ends;
            let value = values[member];
            let end = if left.misfit(value) < right.misfit(value) { left } else { right };
            let at = Position { x: tidy(end.at.x + end.step.0), y: tidy(end.at.y + end.step.1) };
            if floor.is_free(at, gap) {
                floor.occupy(at);
                positions[row[member]] = Some(at);
                (end.at, end.value) = (at, value);
            }
        }
    }
    pitch
}

struct End {
    at: Position,
    step: (f64, f64),
    value: Option<u64>,
    /// This end is an odd or an even side.
    in_twos: bool,
}

impl End {
    /// Lowest for the end whose numbering a seat continues.
    fn misfit(&self, value: Option<u64>) -> (bool, u64, bool) {
        let Some((end, seat)) = self.value.zip(value) else { return (true, u64::MAX, false) };
        let apart = end.abs_diff(seat);
        (self.in_twos && apart % 2 == 1, apart, (seat < end) == (self.step.0 > 0.0))
    }
}

/// The positioned seats of a row, by their index in it, from one end to the other.
fn drawn_seats(row: &[usize], positions: &[Option<Position>]) -> Vec<(usize, Position)> {
    let drawn = row.iter().enumerate().filter_map(|(member, at)| Some((member, positions[*at]?)));
    let mut drawn: Vec<_> = drawn.collect();
    let extent = |axis: fn(&Position) -> f64| {
        bounds(drawn.iter().map(|(_, at)| axis(at))).map(|(low, high)| high - low)
    };
    let across = extent(|at| at.x) >= extent(|at| at.y);
    drawn.sort_by(|(_, a), (_, b)| if across { a.x.total_cmp(&b.x) } else { a.y.total_cmp(&b.y) });
    drawn
}

fn median_gap<'a>(pairs: impl Iterator<Item = &'a [(usize, Position)]>) -> Option<f64> {
    let gaps = pairs.map(|pair| distance(pair[0].1, pair[1].1));
    let mut gaps: Vec<_> = gaps.filter(|gap| *gap > 1e-4).collect();
    gaps.sort_by(f64::total_cmp);
    gaps.get(gaps.len().checked_sub(1)? / 2).copied()
}

/// Where seats stand, in squares of half a pitch. One seat stands for all in its square.
struct Floor {
    pitch: f64,
    taken: HashMap<(i64, i64), Position>,
}

impl Floor {
    fn square(&self, at: Position) -> (i64, i64) {
        let index = |value: f64| (2.0 * value / self.pitch).floor() as i64;
        (index(at.x), index(at.y))
    }

    fn occupy(&mut self, at: Position) {
        self.taken.insert(self.square(at), at);
    }

    fn is_free(&self, at: Position, gap: f64) -> bool {
        let (x, y) = self.square(at);
        let around = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (x + dx, y + dy)));
        let mut near = around.filter_map(|square| self.taken.get(&square));
        near.all(|other| distance(at, *other) >= 0.75 * gap.min(self.pitch))
    }
}
