//! The stretch of the books that a report covers.

use crate::clock::Time;

/// A row's place in the `_by_time` indexes: its `counted_at`, `order_id` and `position`.
pub type Place = (Time, String, i64);

#[derive(Clone, Copy)]
pub struct Period {
    pub from: Time,
    /// Not included.
    pub to: Time,
}

impl Period {
    pub fn new(from: Option<Time>, to: Option<Time>) -> Period {
        Period { from: from.unwrap_or_default(), to: to.unwrap_or(Time::FOREVER) }
    }

    /// Ends with `last` at the latest, which is included.
    pub fn through(self, last: Time) -> Period {
        Period { to: self.to.min(Time::from_unix_millis(last.unix_millis() + 1)), ..self }
    }

    /// Comes before all of its rows.
    pub fn start(self) -> Place {
        (self.from, String::new(), 0)
    }
}
