//! pretix's seating-plan JSON. Its versions differ in their other members, so those are ignored.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::collect::{Collector, Place, trim, trimmed, unless_blank};
use super::file::{MAX_SEATS, PlanFile, Position, SeatEntry};
use super::json::{Capped, is_object, parse};
use crate::problem::{Fault, Result};

/// Lists stay raw until their turn, so that seats are counted before the next ones are built.
#[derive(Deserialize)]
struct Plan<'a> {
    #[serde(borrow)]
    zones: Capped<Zone<'a>, MAX_SEATS>,
    size: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Size {
    width: f64,
    height: f64,
}

#[derive(Deserialize)]
struct Zone<'a> {
    name: Option<String>,
    position: Option<Offset>,
    #[serde(borrow)]
    rows: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Row<'a> {
    #[serde(borrow)]
    row_number: Option<&'a RawValue>,
    position: Option<Offset>,
    #[serde(borrow)]
    seats: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Seat<'a> {
    #[serde(borrow)]
    seat_number: &'a RawValue,
    position: Option<Offset>,
    category: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
struct Offset {
    x: f64,
    y: f64,
}

/// The indexes of a seat's zone, its row and itself.
struct Path(usize, usize, usize);

impl Place for Path {
    fn name(&self) -> String {
        format!("/zones/{}/rows/{}/seats/{}", self.0, self.1, self.2)
    }

    fn fault(&self, member: &str, detail: String) -> Fault {
        let pointer = match member {
            "section" => format!("/zones/{}/name", self.0),
            "row" => format!("/zones/{}/rows/{}/row_number", self.0, self.1),
            "number" => format!("{}/seat_number", self.name()),
            "x" | "y" => format!("{}/position/{member}", self.name()),
            _ => format!("{}/{member}", self.name()),
        };
        Fault::at(pointer, detail)
    }
}

/// Other programs have `zones` too, but without `rows`.
pub fn is_plan(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Probe {
        zones: Vec<ZoneProbe>,
        seats: Option<IgnoredAny>,
    }
    #[derive(Deserialize)]
    struct ZoneProbe {
        rows: Option<IgnoredAny>,
    }
    is_object(text, |top: Probe| {
        top.seats.is_none() && top.zones.iter().any(|zone| zone.rows.is_some())
    })
}

pub fn read(text: &str) -> Result<PlanFile> {
    let mut plan = Collector::default();
    let Plan { zones, size } = parse(text, "")?;
    for (z, zone) in zones.0.into_iter().enumerate() {
        let section = trimmed(zone.name);
        for (r, row) in list::<Row>(zone.rows, &format!("/zones/{z}/rows"))?.iter().enumerate() {
            let pointer = format!("/zones/{z}/rows/{r}");
            let row_name = row.row_number.map(|raw| label(raw, &format!("{pointer}/row_number")));
            let row_name = row_name.transpose()?.unwrap_or_default();
            let seats = list::<Seat>(row.seats, &format!("{pointer}/seats"))?;
            for (s, seat) in seats.into_iter().enumerate() {
                let offsets = [zone.position, row.position, seat.position].into_iter().flatten();
                let (x, y) = offsets.fold((0.0, 0.0), |(x, y), by| (x + by.x, y + by.y));
                let entry = SeatEntry {
                    section: section.clone(),
                    row: row_name.clone(),
                    number: label(seat.seat_number, &format!("{pointer}/seats/{s}/seat_number"))?,
                    category: unless_blank(trimmed(seat.category)),
                    position: seat.position.map(|_| Position { x, y }),
                    ..SeatEntry::default()
                };
                plan.seat(entry, &Path(z, r, s))?;
            }
        }
    }
    let size = size.and_then(|raw| serde_json::from_str::<Size>(raw.get()).ok());
    let canvas = size.map(|size| Position { x: size.width, y: size.height });
    Ok(PlanFile { canvas, ..plan.finish("/zones")? })
}

fn list<'a, T: Deserialize<'a>>(raw: Option<&'a RawValue>, pointer: &str) -> Result<Vec<T>> {
    Ok(parse::<Capped<T, MAX_SEATS>>(raw.map_or("[]", RawValue::get), pointer)?.0)
}

/// Text, or the bare number that scripts write.
fn label(raw: &RawValue, pointer: &str) -> Result<String> {
    if raw.get().starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(raw.get().into());
    }
    Ok(trim(&parse::<String>(raw.get(), pointer)?).into())
}
