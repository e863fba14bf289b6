//! Collects every fault in a request, so that one 422 names them all.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::problem::{Code, Fault, Problem, Result};

/// More than this many faults would bury the first ones.
const MAX_FAULTS: usize = 50;

#[derive(Default)]
pub struct Checks(Vec<Fault>);

impl Checks {
    pub fn add(&mut self, fault: Fault) {
        if !self.is_full() {
            self.0.push(fault);
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_FAULTS
    }

    pub fn fail(&mut self, pointer: impl Display, detail: impl Into<String>) {
        self.add(Fault::at(pointer.to_string(), detail));
    }

    pub fn require(&mut self, holds: bool, pointer: impl Display, detail: &str) {
        if !holds {
            self.fail(pointer, detail);
        }
    }

    pub fn number(&mut self, pointer: impl Display, value: i64, range: RangeInclusive<i64>) {
        if !range.contains(&value) {
            self.fail(pointer, format!("must be from {} to {}", range.start(), range.end()));
        }
    }

    /// Text that may be empty.
    pub fn text(&mut self, pointer: impl Display, value: &str, max_chars: usize) {
        if value.chars().count() > max_chars {
            self.fail(pointer, format!("must be at most {max_chars} characters"));
        }
    }

    /// Text that must say something.
    pub fn name(&mut self, pointer: impl Display, value: &str, max_chars: usize) {
        self.require(!value.trim().is_empty(), &pointer, "must not be blank");
        self.text(pointer, value, max_chars);
    }

    pub fn finish(self) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        Err(Problem::with_faults(Code::ValidationFailed, self.0))
    }
}
