//! One ticket's scans, and what they add up to. Vectors decide; clocks are only for showing.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::vector::VersionVector;
use crate::clock::Time;

/// The device that numbers the scans which were decided online.
pub const SERVER: &str = "server";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum Direction {
    #[default]
    In,
    Out,
}

/// A guest passed a door. Refusals change nothing, and are not kept.
#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Scan {
    /// `server` if it was decided online.
    pub device: String,
    pub number: i64,
    pub scan_id: String,
    pub ticket_id: String,
    pub direction: Direction,
    pub door: String,
    pub scanned_at: Time,
    /// The ticket's scans that were known when this one was made.
    #[sqlx(json)]
    pub seen: VersionVector,
}

impl Scan {
    fn follows(&self, other: &Scan) -> bool {
        self.seen.includes(&other.device, other.number)
    }

    fn is_concurrent_with(&self, other: &Scan) -> bool {
        !self.follows(other) && !other.follows(self)
    }

    /// When the server's answer is lost, both it and the device record the one guest.
    fn is_twin_of(&self, other: &Scan) -> bool {
        (&self.scan_id, self.direction) == (&other.scan_id, other.direction)
    }
}

/// Where a ticket's holder is.
#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Admission {
    pub ticket_id: String,
    pub inside: bool,
    /// Two doors admitted it without knowing of each other.
    pub conflict: bool,
    #[schema(required)]
    pub first_scanned_at: Option<Time>,
    #[schema(required)]
    pub last_scanned_at: Option<Time>,
    #[schema(required)]
    pub last_door: Option<String>,
    /// By this, a device whose scan got no answer knows that it counted.
    pub last_scan_id: Option<String>,
    /// The scans that this sums up. A device sends it back as `seen`.
    #[sqlx(json)]
    pub version: VersionVector,
}

#[derive(Default)]
pub struct History(pub Vec<Scan>);

impl History {
    /// Adds a scan, and returns it with `seen` made exact: what it claims to have seen and is really
    /// here, its device's earlier scans, its twin, and all that those had seen.
    pub fn add(&mut self, scan: Scan) -> Scan {
        let before = self.0.iter().filter(|earlier| {
            scan.follows(earlier) || scan.device == earlier.device || scan.is_twin_of(earlier)
        });
        let scan = Scan { seen: version_of(before), ..scan };
        self.0.push(scan.clone());
        scan
    }

    pub fn version(&self) -> VersionVector {
        version_of(self.0.iter())
    }

    /// The second of a pair of twins.
    pub fn is_repeat(&self, scan: &Scan) -> bool {
        self.0.iter().any(|first| scan.is_twin_of(first) && scan.follows(first))
    }

    /// The scans by the clock, each pair of twins counted once.
    pub fn passages(&self) -> Vec<&Scan> {
        let mut passages: Vec<_> = self.0.iter().filter(|scan| !self.is_repeat(scan)).collect();
        passages.sort_by_key(|&scan| (scan.scanned_at, &scan.device, scan.number));
        passages
    }

    /// Depends only on which scans there are, so every order of syncs ends in the same state.
    pub fn admission(&self, ticket_id: &str) -> Admission {
        let passages = self.passages();
        let entries: Vec<_> =
            passages.iter().filter(|scan| scan.direction == Direction::In).collect();
        let is_latest = |scan: &Scan| !passages.iter().any(|later| later.follows(scan));
        // A scan out ends only the entries that it knew of.
        let open_entry = entries.iter().copied().rfind(|entry| is_latest(entry));
        let last = open_entry.or(passages.last());
        Admission {
            ticket_id: ticket_id.to_owned(),
            inside: open_entry.is_some(),
            conflict: entries.iter().enumerate().any(|(index, entry)| {
                entries[..index].iter().any(|other| entry.is_concurrent_with(other))
            }),
            first_scanned_at: entries.first().map(|entry| entry.scanned_at),
            last_scanned_at: last.map(|scan| scan.scanned_at),
            last_door: last.map(|scan| scan.door.clone()),
            last_scan_id: last.map(|scan| scan.scan_id.clone()),
            version: self.version(),
        }
    }
}

fn version_of<'s>(scans: impl Iterator<Item = &'s Scan>) -> VersionVector {
    let mut version = VersionVector::default();
    for scan in scans {
        version.merge(&scan.seen);
        version.advance(&scan.device, scan.number);
    }
    version
}
