//! The demo theatre's seats.

use crate::plans::import::{AreaEntry, PlanFile, Position, SeatEntry};

pub const SEAT_PITCH: f64 = 30.0;

pub fn hall(standing_places: i64) -> PlanFile {
    let mut seats = Vec::new();
    for (row, depth) in "ABCDEFGHJKLM".chars().zip(0..) {
        let (middle, side) = (10 + depth / 2, 4 + depth / 4);
        for (number, position) in
            (1..).zip(curved_row(760.0 + 38.0 * f64::from(depth), middle, side))
        {
            let central = number > side && number <= side + middle;
            let at_an_end = number == 1 || number == middle + 2 * side;
            let house_seat = row == 'F' && central && number <= side + 2;
            seats.push(SeatEntry {
                accessible: Some(at_an_end && matches!(row, 'A' | 'M')),
                blocked: Some(house_seat),
                note: house_seat.then(|| "House seat".to_owned()),
                ..seat(
                    "Stalls",
                    row,
                    number,
                    if central && depth < 7 { "Premium" } else { "Stalls" },
                    position,
                )
            });
        }
    }
    for (row, depth) in "ABCDE".chars().zip(0..) {
        let category = if depth < 2 { "Balcony" } else { "Rear balcony" };
        let positions = curved_row(1290.0 + 38.0 * f64::from(depth), 16, 7 - depth / 3);
        seats.extend(
            (1..).zip(positions).map(|(number, at)| seat("Balcony", row, number, category, at)),
        );
    }
    let gallery = (standing_places > 0).then(|| AreaEntry {
        name: "Gallery".to_owned(),
        category: Some("Standing".to_owned()),
        capacity: standing_places,
    });
    PlanFile { seats, areas: Some(gallery.into_iter().collect()), ..PlanFile::default() }
}

pub fn seat(
    section: &str,
    row: char,
    number: i32,
    category: &str,
    position: Position,
) -> SeatEntry {
    SeatEntry {
        section: section.to_owned(),
        row: row.to_string(),
        number: number.to_string(),
        category: Some(category.to_owned()),
        position: Some(position),
        ..SeatEntry::default()
    }
}

/// An arc around a point behind the stage: a middle block, an aisle on each hand, and two sides.
fn curved_row(radius: f64, middle: i32, side: i32) -> impl Iterator<Item = Position> {
    let count = middle + 2 * side;
    (0..count).map(move |index| {
        let aisle = f64::from(i32::from(index >= side + middle) - i32::from(index < side));
        let angle =
            (f64::from(index) - f64::from(count - 1) / 2.0 + 1.2 * aisle) * SEAT_PITCH / radius;
        Position { x: (radius * angle.sin()).round(), y: (radius * angle.cos() - 600.0).round() }
    })
}
