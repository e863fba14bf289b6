//! Version vectors.
//!
//! Each device numbers its own scans 1, 2, 3, and they travel in that order. So one number for each
//! device says exactly which scans somebody knows of. Unlike clocks, vectors can also say that two
//! things happened with neither knowing of the other.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// For each device, the number of its latest scan that is known. A missing device counts as 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(example = json!({ "server": 412, "north-1": 37 }))]
pub struct VersionVector(BTreeMap<String, i64>);

impl VersionVector {
    pub fn get(&self, device: &str) -> i64 {
        self.0.get(device).copied().unwrap_or(0)
    }

    pub fn includes(&self, device: &str, number: i64) -> bool {
        self.get(device) >= number
    }

    /// Learns of a device's scans up to `number`.
    pub fn advance(&mut self, device: &str, number: i64) {
        if !self.includes(device, number) {
            self.0.insert(device.to_owned(), number);
        }
    }

    /// Learns all that `other` knows. Neither the order of merges nor a repeat changes the result,
    /// which is why syncs may cross, come late or come twice.
    pub fn merge(&mut self, other: &VersionVector) {
        other.entries().for_each(|(device, number)| self.advance(device, number));
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, i64)> {
        self.0.iter().map(|(device, &number)| (device.as_str(), number))
    }
}

#[test]
fn a_merge_keeps_the_higher_number_of_each_device() {
    let vector = |entries: &[(&str, i64)]| {
        VersionVector(entries.iter().map(|&(device, number)| (device.into(), number)).collect())
    };
    let mut known = vector(&[("north", 3), ("south", 1)]);
    known.merge(&vector(&[("north", 2), ("south", 4), ("west", 1)]));
    assert_eq!(known, vector(&[("north", 3), ("south", 4), ("west", 1)]));
    assert!(known.includes("north", 3) && !known.includes("north", 4));
    assert!(!known.includes("east", 1));
}
