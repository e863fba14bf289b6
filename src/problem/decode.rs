//! Turns serde's errors into faults that point at the member.

use serde::{Deserialize, Deserializer};
use serde_path_to_error::Segment;

use crate::problem::{Problem, Result};

pub fn decode<'de, T: Deserialize<'de>>(source: impl Deserializer<'de>) -> Result<T> {
    serde_path_to_error::deserialize(source).map_err(|error| {
        let mut pointer = String::new();
        for segment in error.path() {
            match segment {
                Segment::Seq { index } => pointer = child(&pointer, &index.to_string()),
                Segment::Map { key } => pointer = child(&pointer, key),
                Segment::Enum { .. } | Segment::Unknown => {}
            }
        }
        let message = error.inner().to_string();
        match message.strip_prefix("missing field `").and_then(|rest| rest.split_once('`')) {
            Some((member, _)) => Problem::invalid(child(&pointer, member), "is required"),
            None => Problem::invalid(pointer, message.replace("i64", "a whole number")),
        }
    })
}

/// Extends a JSON pointer (RFC 6901).
pub fn child(pointer: &str, member: &str) -> String {
    format!("{pointer}/{}", member.replace('~', "~0").replace('/', "~1"))
}
