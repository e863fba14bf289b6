//! The rules that a plan keeps whatever its format.

use std::collections::{HashMap, HashSet};

use super::file::{AreaEntry, Lookalike, MAX_SEATS, PlanFile, SeatEntry};
use crate::plans::names::Name;
use crate::problem::Checks;
use crate::problem::{Fault, Problem, Result};

pub const MAX_AREAS: usize = 1_000;
pub const MAX_COORDINATE: f64 = 1_000_000.0;
const MAX_CATEGORIES: usize = 200;
const MAX_CAPACITY: i64 = 1_000_000;
/// Ranges repeat their text for every seat, so a small file could otherwise fill the memory.
const MAX_TEXT_BYTES: usize = 64 << 20;

/// Reports each member of `seat` that is out of bounds.
pub fn check_seat(seat: &SeatEntry, mut fault: impl FnMut(&'static str, String)) {
    for (member, text, max_chars, may_be_blank) in [
        ("section", Some(&seat.section), 100, true),
        ("row", Some(&seat.row), 50, true),
        ("number", Some(&seat.number), 100, false),
        ("category", seat.category.as_ref(), 100, false),
        ("note", seat.note.as_ref(), 1_000, true),
    ] {
        if let Some(detail) = text.and_then(|text| text_fault(text, max_chars, may_be_blank)) {
            fault(member, detail);
        }
    }
    for (member, value) in seat.position.iter().flat_map(|at| [("x", at.x), ("y", at.y)]) {
        if !(-MAX_COORDINATE..=MAX_COORDINATE).contains(&value) {
            fault(member, format!("must be from -{MAX_COORDINATE} to {MAX_COORDINATE}"));
        }
    }
}

fn text_fault(text: &str, max_chars: usize, may_be_blank: bool) -> Option<String> {
    if text.chars().nth(max_chars).is_some() {
        Some(format!("must be at most {max_chars} characters"))
    } else if text.contains('\0') {
        Some("must not contain NUL".into())
    } else {
        (!may_be_blank && text.trim().is_empty()).then(|| "must not be blank".into())
    }
}

/// Also drops the invisible characters that come along when text is pasted.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

pub fn trimmed(text: Option<String>) -> String {
    text.as_deref().map(trim).unwrap_or_default().to_owned()
}

pub fn unless_blank(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

/// Where a file lists a seat.
pub trait Place {
    fn name(&self) -> String;
    fn fault(&self, member: &str, detail: String) -> Fault;
}

/// A JSON pointer.
impl Place for String {
    fn name(&self) -> String {
        self.clone()
    }

    fn fault(&self, member: &str, detail: String) -> Fault {
        Fault::at(format!("{self}/{member}"), detail)
    }
}

/// Gathers a plan and its faults. Its methods fail once reading on would be pointless.
#[derive(Default)]
pub struct Collector {
    plan: PlanFile,
    checks: Checks,
    /// Where the file lists each seat and area.
    places: HashMap<Name, String>,
    /// The first name with each key, and how the file spells it.
    spellings: HashMap<String, (Name, String)>,
    categories: HashSet<String>,
    text_bytes: usize,
}

impl Collector {
    pub fn fault(&mut self, fault: Fault) -> Result<()> {
        self.checks.add(fault);
        if self.checks.is_full() { std::mem::take(&mut self.checks).finish() } else { Ok(()) }
    }

    pub fn stop(&mut self, fault: Fault) -> Result<()> {
        self.checks.add(fault);
        std::mem::take(&mut self.checks).finish()
    }

    pub fn make_room(&mut self, seats: u64, place: &impl Place, member: &str) -> Result<()> {
        if seats > (MAX_SEATS - self.plan.seats.len()) as u64 {
            let detail = format!("takes the plan past its limit of {MAX_SEATS} seats");
            return self.stop(place.fault(member, detail));
        }
        Ok(())
    }

    /// Says whether the seat was sound.
    pub fn seat(&mut self, seat: SeatEntry, place: &impl Place) -> Result<bool> {
        self.make_room(1, place, "number")?;
        let mut faults = Vec::new();
        check_seat(&seat, |member, detail| faults.push(place.fault(member, detail)));
        if faults.is_empty() {
            let parts = [&*seat.section, &*seat.row, &*seat.number];
            let label = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>();
            faults.extend(self.list(seat.name(), &label.join(" "), place).err());
        }
        if !faults.is_empty() {
            return faults.into_iter().try_for_each(|fault| self.fault(fault)).map(|()| false);
        }
        self.category(seat.category.as_deref(), place)?;
        self.text_bytes += seat.section.len() + seat.row.len() + seat.number.len();
        self.text_bytes += seat.category.iter().chain(&seat.note).map(String::len).sum::<usize>();
        if self.text_bytes > MAX_TEXT_BYTES {
            self.stop(place.fault("note", "takes the plan's text past 64 MB".into()))?;
        }
        self.plan.seats.push(seat);
        Ok(true)
    }

    pub fn area(&mut self, area: AreaEntry, pointer: &String) -> Result<()> {
        if let Some(detail) = text_fault(&area.name, 100, false) {
            self.fault(pointer.fault("name", detail))?;
        } else if let Err(fault) = self.list(Name::area(&area.name), &area.name, pointer) {
            self.fault(fault)?;
        }
        match area.category.as_ref().and_then(|name| text_fault(name, 100, false)) {
            Some(detail) => self.fault(pointer.fault("category", detail))?,
            None => self.category(area.category.as_deref(), pointer)?,
        }
        self.checks.number(format_args!("{pointer}/capacity"), area.capacity, 0..=MAX_CAPACITY);
        self.plan.areas.get_or_insert_default().push(area);
        Ok(())
    }

    /// Refuses a name that is listed already, and notes one that only looks like an earlier one.
    fn list(&mut self, name: Name, label: &str, place: &impl Place) -> Result<(), Fault> {
        let (kind, member) = match name {
            Name::Seat(_) => ("seat", "number"),
            Name::Area(_) => ("area", "name"),
        };
        let here = place.name();
        let twice = |first| format!("{kind} \"{label}\" is listed twice, at {first} and at {here}");
        if let Some(first) = self.places.get(&name) {
            return Err(place.fault(member, twice(first)));
        }
        let (first, spelling) =
            self.spellings.entry(name.key()).or_insert_with(|| (name.clone(), label.into()));
        if *first != name {
            let detail = format!("{}, first as \"{spelling}\"", twice(&self.places[first]));
            let names = [first.clone(), name.clone()];
            self.plan.lookalikes.push(Lookalike { names, fault: place.fault(member, detail) });
        }
        self.places.insert(name, here);
        Ok(())
    }

    fn category(&mut self, name: Option<&str>, place: &impl Place) -> Result<()> {
        self.categories.extend(name.map(str::to_lowercase));
        if self.categories.len() > MAX_CATEGORIES {
            let detail = format!("takes the plan past its limit of {MAX_CATEGORIES} categories");
            return self.stop(place.fault("category", detail));
        }
        Ok(())
    }

    pub fn finish(self, seats_pointer: &str) -> Result<PlanFile> {
        self.checks.finish()?;
        if self.plan.seats.is_empty() && self.plan.areas.is_none() {
            return Err(Problem::invalid(
                seats_pointer,
                "The plan has no seats. List at least one.",
            ));
        }
        Ok(self.plan)
    }
}
