//! Time, passed in so that tests can move it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use utoipa::ToSchema;

use crate::random::Random;

/// An instant, in RFC 3339.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, sqlx::Type, ToSchema)]
#[sqlx(transparent)]
#[schema(value_type = String, format = DateTime, example = "2031-03-27T18:30:00Z")]
pub struct Time(i64);

impl Time {
    /// The deadline of a hold that never ends, which is what a sale is.
    pub const FOREVER: Time = Time(i64::MAX);

    pub const fn from_unix_millis(millis: i64) -> Time {
        Time(millis)
    }

    pub fn unix_millis(self) -> i64 {
        self.0
    }

    pub fn unix_seconds(self) -> i64 {
        self.0.div_euclid(1000)
    }

    /// Moved by as much as lies between `from` and `to`.
    pub fn shifted(self, from: Time, to: Time) -> Time {
        Time(self.0 + to.0 - from.0)
    }

    pub fn plus_seconds(self, seconds: i64) -> Time {
        Time(self.0 + seconds * 1000)
    }

    /// Zero if `later` is not.
    pub fn until(self, later: Time) -> Duration {
        Duration::from_millis(later.0.saturating_sub(self.0).max(0) as u64)
    }

    pub fn timestamp(self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or(jiff::Timestamp::MAX)
    }
}

impl From<jiff::Timestamp> for Time {
    fn from(timestamp: jiff::Timestamp) -> Time {
        Time(timestamp.as_millisecond())
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.timestamp())
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
        let parsed = String::deserialize(deserializer)?.parse::<jiff::Timestamp>();
        parsed.map(Time::from).map_err(|_| {
            de::Error::custom("expected a time with an offset, such as 2031-03-27T19:30:00+01:00")
        })
    }
}

/// What a decision is told of the world: the time, and where to draw new ids.
#[derive(Clone)]
pub struct Moment {
    pub now: Time,
    pub random: Random,
}

/// The system's clock, or one that moves only when told to.
#[derive(Clone, Default)]
pub struct Clock(Option<Arc<AtomicI64>>);

impl Clock {
    pub fn system() -> Clock {
        Clock(None)
    }

    pub fn stopped_at(time: Time) -> Clock {
        Clock(Some(Arc::new(AtomicI64::new(time.0))))
    }

    pub fn now(&self) -> Time {
        match &self.0 {
            Some(millis) => Time(millis.load(Ordering::SeqCst)),
            None => jiff::Timestamp::now().into(),
        }
    }

    pub fn set(&self, time: Time) {
        self.stopped().store(time.0, Ordering::SeqCst);
    }

    pub fn advance(&self, by: Duration) {
        self.stopped().fetch_add(by.as_millis() as i64, Ordering::SeqCst);
    }

    fn stopped(&self) -> &AtomicI64 {
        self.0.as_ref().expect("only a stopped clock can be moved")
    }
}
