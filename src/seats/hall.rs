//! A plan's geometry, in memory: which seats are side by side, and how near the stage.

use std::collections::HashMap;
use std::ops::Range;

use crate::db::Conn;
use crate::plans::layout;
use crate::problem::{Problem, Result};
use crate::text;

/// A gap this many times the row's usual one is an aisle.
const AISLE: f32 = 1.45;

#[derive(Default)]
pub struct Hall {
    /// Run after run, each in order along its row.
    pub spots: Vec<Spot>,
    /// Stretches of `spots` with no aisle in them.
    pub runs: Vec<Range<usize>>,
    /// Indexes into `spots`, front to back.
    pub by_depth: Vec<u32>,
    /// Folded names, which `Spot::category` indexes.
    pub categories: Vec<String>,
    /// The middle of the front edge.
    pub stage: (f32, f32),
    index_by_id: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub run: u32,
    pub category: u32,
    pub accessible: bool,
}

impl Spot {
    pub fn distance(&self, (x, y): (f32, f32)) -> f32 {
        ((self.x - x).powi(2) + (self.y - y).powi(2)).sqrt()
    }
}

#[derive(sqlx::FromRow)]
struct Drawn {
    id: i64,
    section: String,
    row_name: String,
    number: String,
    category: String,
    x: f64,
    y: f64,
    accessible: bool,
}

impl Hall {
    pub async fn load(conn: &mut Conn, show_id: &str) -> Result<Hall> {
        let seats = conn
            .sql("SELECT id, section, row_name, number, category, x, y, accessible FROM seats WHERE show_id = $1")
            .bind(show_id)
            .all()
            .await?;
        tokio::task::spawn_blocking(|| Hall::new(seats)).await.map_err(Problem::internal)
    }

    fn new(seats: Vec<Drawn>) -> Hall {
        let mut hall = Hall::default();
        let mut seats: Vec<_> = seats.iter().map(|seat| (row_of(seat), seat)).collect();
        seats.sort_unstable_by_key(|(row, seat)| (*row, seat.id));
        let mut categories = HashMap::new();
        let mut rows = Vec::new();
        for seats in seats.chunk_by(|a, b| a.0 == b.0) {
            let spot = |(_, seat): &(_, &Drawn)| {
                let next = categories.len() as u32;
                let category = *categories.entry(text::fold(&seat.category)).or_insert(next);
                let (id, x, y) = (seat.id as u32, seat.x as f32, seat.y as f32);
                Spot { id, x, y, run: 0, category, accessible: seat.accessible }
            };
            rows.push(along_the_row(seats.iter().map(spot).collect()));
        }
        hall.categories = vec![String::new(); categories.len()];
        for (name, index) in categories {
            hall.categories[index as usize] = name;
        }

        // A row of two or three cannot tell its own usual gap from an aisle.
        let hall_pitch = median(rows.iter().flat_map(|row| gaps(row)).collect());
        for row in &rows {
            let pitch = if row.len() > 3 { median(gaps(row).collect()) } else { hall_pitch };
            for run in row.chunk_by(|a, b| a.distance((b.x, b.y)) <= pitch * AISLE) {
                let (start, index) = (hall.spots.len(), hall.runs.len() as u32);
                hall.spots.extend(run.iter().map(|&spot| Spot { run: index, ..spot }));
                hall.runs.push(start..hall.spots.len());
            }
        }
        hall.index();
        hall
    }

    fn index(&mut self) {
        let spots = &self.spots;
        let (left, right) = extent(spots, |spot| spot.x);
        self.stage = ((left + right) / 2.0, extent(spots, |spot| spot.y).0);
        self.by_depth = (0..spots.len() as u32).collect();
        self.by_depth.sort_by(|&a, &b| spots[a as usize].y.total_cmp(&spots[b as usize].y));
        let last_id = spots.iter().map(|spot| spot.id).max().unwrap_or(0);
        self.index_by_id = vec![u32::MAX; last_id as usize];
        for (spot, index) in spots.iter().zip(0..) {
            self.index_by_id[spot.id as usize - 1] = index;
        }
    }

    pub fn last_id(&self) -> usize {
        self.index_by_id.len()
    }

    pub fn spot(&self, seat_id: i64) -> Option<&Spot> {
        let index = self.index_by_id.get(usize::try_from(seat_id).ok()?.checked_sub(1)?)?;
        self.spots.get(*index as usize)
    }
}

/// Where not even its label gives a row, a seat is in one with those level with it.
fn row_of(seat: &Drawn) -> (&str, &str, i64) {
    let row = layout::row_of(&seat.row_name, &seat.number).0;
    (&seat.section, row, if row.is_empty() { seat.y as i64 } else { 0 })
}

/// By position and not by number, so that odd and even sides need no special case.
fn along_the_row(mut row: Vec<Spot>) -> Vec<Spot> {
    let ((left, right), (front, back)) = (extent(&row, |spot| spot.x), extent(&row, |spot| spot.y));
    let axis = |spot: &Spot| if right - left >= back - front { spot.x } else { spot.y };
    row.sort_by(|a, b| axis(a).total_cmp(&axis(b)));
    row
}

fn extent(spots: &[Spot], of: fn(&Spot) -> f32) -> (f32, f32) {
    spots.iter().map(of).fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)))
}

fn gaps(row: &[Spot]) -> impl Iterator<Item = f32> {
    row.windows(2).map(|pair| pair[0].distance((pair[1].x, pair[1].y)))
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}
