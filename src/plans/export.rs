//! Writes a plan's seats as CSV that imports again unchanged.

use super::import::{EXPORT_HEADER, SeatEntry, mark_as_name};
use crate::text::spreadsheet;

pub fn to_csv(seats: &[SeatEntry]) -> Vec<u8> {
    let yes_no = |flag| String::from(if flag == Some(true) { "yes" } else { "no" });
    let rows = seats.iter().map(|seat| {
        let (x, y) = seat.position.map(|at| (at.x.to_string(), at.y.to_string())).unzip();
        [
            seat.section.clone(),
            mark_as_name(&seat.row),
            mark_as_name(&seat.number),
            seat.category.clone().unwrap_or_default(),
            x.unwrap_or_default(),
            y.unwrap_or_default(),
            yes_no(seat.accessible),
            yes_no(seat.blocked),
            seat.note.clone().unwrap_or_default(),
        ]
    });
    spreadsheet::to_csv(EXPORT_HEADER, rows)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::plans::import::{Format, Position};

    fn text() -> impl Strategy<Value = String> {
        let pieces = [
            "=", "+", "-", "@", "'", "\"", ",", ";", "\t", "\r\n", "\n", " ", "1", ".", "A", "é",
            "桟敷", "＝", "seat", "sep=", "1.", "e\u{301}", "\u{a0}", "Total", "9-Aug",
        ];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..6)
            .prop_map(|pieces| pieces.concat().trim().to_owned())
    }

    fn seat() -> impl Strategy<Value = SeatEntry> {
        let position = prop::option::of((-1e6..1e6, -1e6..1e6));
        ([text(), text(), text(), text(), text()], position, any::<[bool; 2]>()).prop_map(
            |([section, row, number, category, note], position, [accessible, blocked])| SeatEntry {
                section,
                row,
                number,
                category: Some(category).filter(|name| !name.is_empty()),
                position: position.map(|(x, y)| Position { x, y }),
                accessible: Some(accessible),
                blocked: Some(blocked),
                note: Some(note),
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn an_export_imports_again_unchanged(mut seats in prop::collection::vec(seat(), 1..8)) {
            for (index, seat) in seats.iter_mut().enumerate() {
                seat.number += &index.to_string();
            }
            let plan = Format::of(Some("text/csv")).unwrap().read(&to_csv(&seats)).unwrap();
            prop_assert_eq!(plan.seats, seats);
            prop_assert!(plan.ignored_columns.is_empty());
        }
    }
}
