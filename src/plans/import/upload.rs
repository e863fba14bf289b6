//! Our own JSON form of a plan.

use serde::Deserialize;
use serde::de::IgnoredAny;
use utoipa::ToSchema;

use super::collect::{Collector, MAX_AREAS, Place, trim, trimmed, unless_blank};
use super::file::{AreaEntry, MAX_SEATS, PlanFile, Position, SeatEntry};
use super::json::{Capped, is_object, parse};
use crate::problem::Result;

/// A whole hall: at least one seat or area, in at most 200 categories.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "seats": [{ "section": "Stalls", "row": "A", "number": "1", "category": "Stalls" }],
    "areas": [{ "name": "Pit", "category": "Standing", "capacity": 300 }]
})))]
pub struct PlanUpload {
    #[schema(value_type = Option<Vec<SeatUpload>>, max_items = 150_000)]
    seats: Option<Capped<SeatUpload, MAX_SEATS>>,
    /// Standing areas.
    #[schema(value_type = Option<Vec<AreaUpload>>, max_items = 1_000)]
    areas: Option<Capped<AreaUpload, MAX_AREAS>>,
    /// Ignored, so that a plan can be sent back as it was read.
    #[serde(rename = "etag")]
    #[schema(value_type = Option<String>)]
    _etag: Option<IgnoredAny>,
}

/// A seat, known by its section, row and number. One that stays keeps the settings left out here.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "a seat object")]
pub struct SeatUpload {
    #[schema(max_length = 100)]
    section: Option<String>,
    #[schema(max_length = 50)]
    row: Option<String>,
    #[schema(min_length = 1, max_length = 100)]
    number: String,
    /// `Standard` for a new seat without one.
    #[schema(max_length = 100)]
    category: Option<String>,
    /// Give both `x` and `y`, or neither to have the seat laid out.
    #[schema(minimum = -1_000_000, maximum = 1_000_000)]
    x: Option<f64>,
    /// Grows away from the stage.
    #[schema(minimum = -1_000_000, maximum = 1_000_000)]
    y: Option<f64>,
    accessible: Option<bool>,
    blocked: Option<bool>,
    /// Only staff see it.
    #[schema(max_length = 1_000)]
    note: Option<String>,
    /// Ignored.
    #[serde(rename = "id")]
    #[schema(value_type = Option<i64>)]
    _id: Option<IgnoredAny>,
    /// Ignored.
    #[serde(rename = "label")]
    #[schema(value_type = Option<String>)]
    _label: Option<IgnoredAny>,
}

/// A standing area, known by its name.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "an area object")]
pub struct AreaUpload {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
    #[schema(max_length = 100)]
    category: Option<String>,
    #[schema(minimum = 0, maximum = 1_000_000)]
    capacity: i64,
    /// Ignored.
    #[serde(rename = "id")]
    #[schema(value_type = Option<i64>)]
    _id: Option<IgnoredAny>,
}

pub fn is_plan(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Probe {
        seats: Option<IgnoredAny>,
        areas: Option<IgnoredAny>,
    }
    is_object(text, |top: Probe| top.seats.is_some() || top.areas.is_some())
}

pub fn read(text: &str) -> Result<PlanFile> {
    let upload: PlanUpload = parse(text, "")?;
    let mut plan = Collector::default();
    for (index, seat) in upload.seats.into_iter().flat_map(|list| list.0).enumerate() {
        let pointer = format!("/seats/{index}");
        if seat.x.is_some() != seat.y.is_some() {
            let missing = if seat.x.is_none() { "x" } else { "y" };
            plan.fault(pointer.fault(missing, "is missing: give both x and y, or neither".into()))?;
        }
        let entry = SeatEntry {
            section: trimmed(seat.section),
            row: trimmed(seat.row),
            number: trim(&seat.number).into(),
            category: unless_blank(trimmed(seat.category)),
            position: seat.x.zip(seat.y).map(|(x, y)| Position { x, y }),
            accessible: seat.accessible,
            blocked: seat.blocked,
            note: seat.note.map(|note| trim(&note).into()),
        };
        plan.seat(entry, &pointer)?;
    }
    for (index, area) in upload.areas.into_iter().flat_map(|list| list.0).enumerate() {
        let entry = AreaEntry {
            name: trim(&area.name).into(),
            category: unless_blank(trimmed(area.category)),
            capacity: area.capacity,
        };
        plan.area(entry, &format!("/areas/{index}"))?;
    }
    let mut plan = plan.finish("/seats")?;
    plan.areas.get_or_insert_default();
    Ok(plan)
}
