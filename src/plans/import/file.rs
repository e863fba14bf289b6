//! What a plan file says, whatever its format. `None` is a setting that the file does not mention.

use crate::plans::names::Name;
use crate::problem::Fault;

pub const MAX_SEATS: usize = 150_000;

#[derive(Debug, Default, PartialEq)]
pub struct PlanFile {
    pub seats: Vec<SeatEntry>,
    pub areas: Option<Vec<AreaEntry>>,
    pub ignored_columns: Vec<String>,
    pub lookalikes: Vec<Lookalike>,
    /// The far corner of the drawing, where the file gives its size.
    pub canvas: Option<Position>,
}

/// Two places that a person would take for one. It is a fault unless the stored plan has both.
#[derive(Debug, PartialEq)]
pub struct Lookalike {
    pub names: [Name; 2],
    pub fault: Fault,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatEntry {
    pub section: String,
    pub row: String,
    pub number: String,
    pub category: Option<String>,
    pub position: Option<Position>,
    pub accessible: Option<bool>,
    pub blocked: Option<bool>,
    pub note: Option<String>,
}

impl SeatEntry {
    pub fn name(&self) -> Name {
        Name::seat(&self.section, &self.row, &self.number)
    }
}

/// The stage is at the top: `y` grows away from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AreaEntry {
    pub name: String,
    pub category: Option<String>,
    pub capacity: i64,
}
