//! What an upload allows, but its author may not have meant.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use utoipa::ToSchema;

use super::changes::{Changes, PlannedSeat};
use crate::plans::import::{PlanFile, Position};
use crate::plans::layout::inspect::Drawing;
use crate::plans::names;
use crate::seats::seat;
use crate::text;

const MAX_SEAT_IDS: usize = 1_000;
const MAX_OF_A_KIND: usize = 20;

#[derive(Default, Serialize, ToSchema)]
#[schema(as = PlanWarning)]
pub struct Warning {
    /// `seats_overlap`, `seats_off_canvas`, `sold_category_changed` or `two_spellings`.
    code: &'static str,
    detail: String,
    /// How many places it is about; 0 for `two_spellings`.
    count: usize,
    /// Up to 1,000 of the seats that are out of place.
    seat_ids: Vec<i64>,
    /// The old category and the new one, or the two spellings.
    names: Vec<String>,
}

pub(super) fn of(changes: &Changes, file: &PlanFile) -> Vec<Warning> {
    let mut warnings: Vec<_> = recategorised(changes).take(MAX_OF_A_KIND).collect();
    warnings.extend(misplaced(&changes.seats, file.canvas));
    warnings.extend(two_spellings(changes).take(MAX_OF_A_KIND));
    warnings
}

fn recategorised(changes: &Changes) -> impl Iterator<Item = Warning> {
    changes.recategorised.iter().map(|(names @ [from, to], &count)| Warning {
        code: "sold_category_changed",
        detail: format!(
            "Held or sold places go from \"{from}\" to \"{to}\": {count} in all. Their tickets \
             keep \"{from}\", so the sales report will list both."
        ),
        count,
        names: names.to_vec(),
        ..Warning::default()
    })
}

fn misplaced(seats: &[PlannedSeat], canvas: Option<Position>) -> impl Iterator<Item = Warning> {
    let drawn =
        seats.iter().map(|seat| (&*seat.entry.section, seat.entry.position.unwrap_or_default()));
    let drawn: Vec<_> = drawn.collect();
    let drawing = Drawing::new(&drawn);
    let is_outside = |at: Position| {
        canvas.is_some_and(|far| !(0.0..=far.x).contains(&at.x) || !(0.0..=far.y).contains(&at.y))
    };
    let mut off_canvas = drawing.stray();
    off_canvas.extend((0..drawn.len()).filter(|index| is_outside(drawn[*index].1)));
    off_canvas.sort_unstable();
    off_canvas.dedup();
    let kinds = [
        ("seats_overlap", "lie on top of others", drawing.overlapping()),
        ("seats_off_canvas", "lie outside the drawing, or far from the rest", off_canvas),
    ];
    kinds.into_iter().filter_map(|(code, fault, indexes)| {
        let (first, count) = (&seats[*indexes.first()?].entry, indexes.len());
        let label = seat::label(&first.section, &first.row, &first.number);
        Some(Warning {
            code,
            detail: format!("Seats {fault}: {count} in all, starting with \"{label}\"."),
            count,
            seat_ids: indexes.iter().take(MAX_SEAT_IDS).map(|index| seats[*index].id).collect(),
            ..Warning::default()
        })
    })
}

/// Sections, a section's rows and categories that look like one and count as two.
fn two_spellings(changes: &Changes) -> impl Iterator<Item = Warning> {
    let entries = || changes.seats.iter().map(|seat| &seat.entry);
    let mut categories = HashSet::new();
    let categories = changes.categories().filter(move |name| categories.insert(text::fold(name)));
    let all = (entries().map(|seat| ("section", "", &*seat.section)))
        .chain(entries().map(|seat| ("row", &*seat.section, &*seat.row)))
        .chain(categories.map(|name| ("category", "", name)));
    let (mut seen, mut firsts) = (HashSet::new(), HashMap::new());
    all.filter(move |it| seen.insert(*it)).filter_map(move |(kind, within, name)| {
        let first = *firsts.entry((kind, within, names::key(name))).or_insert(name);
        (first != name).then(|| Warning {
            code: "two_spellings",
            detail: format!("\"{first}\" and \"{name}\" look like one {kind}, but count as two."),
            names: vec![first.into(), name.into()],
            ..Warning::default()
        })
    })
}
