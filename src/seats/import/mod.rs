//! Reads the plan files that venues have.

mod file;

pub use file::{AreaEntry, MAX_SEATS, PlanFile, Position, SeatEntry};
