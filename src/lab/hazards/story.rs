//! What happened, written down as it happens.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;

pub struct Story {
    started: Instant,
    events: RefCell<Vec<Event>>,
}

#[derive(Serialize)]
struct Event {
    at_ms: u64,
    text: String,
}

impl Story {
    pub fn begin() -> Story {
        Story { started: Instant::now(), events: RefCell::default() }
    }

    pub fn elapsed_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    pub fn tell(&self, text: impl Into<String>) {
        self.events.borrow_mut().push(Event { at_ms: self.elapsed_ms(), text: text.into() });
    }

    pub fn end(self, title: &'static str, harmed: bool, figures: Value) -> Act {
        Act { title, harmed, figures, events: self.events.into_inner() }
    }
}

#[derive(Serialize)]
pub struct Act {
    title: &'static str,
    harmed: bool,
    figures: Value,
    events: Vec<Event>,
}

#[derive(Serialize)]
pub struct Play {
    pub shown: bool,
    pub cured: bool,
    /// The first is without a cure, and each of the others has one.
    acts: Vec<Act>,
}

impl Play {
    pub(super) fn new(acts: Vec<Act>) -> Play {
        Play { shown: acts[0].harmed, cured: acts[1..].iter().all(|act| !act.harmed), acts }
    }
}

impl Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, act) in self.acts.iter().enumerate() {
            writeln!(f, "{}: {}", if index == 0 { "Hazard" } else { "Cure" }, act.title)?;
            for Event { at_ms, text } in &act.events {
                writeln!(f, "{at_ms:7} ms  {text}")?;
            }
            writeln!(f)?;
        }
        f.write_str(match (self.shown, self.cured) {
            (true, true) => "The hazard showed without the cure, and not with it.",
            (false, true) => "The hazard did not show, so this run says nothing of the cure.",
            (_, false) => "The cure failed.",
        })
    }
}
