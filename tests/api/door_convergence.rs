//! Any order of syncs ends in the same door state: the one that a model without vectors predicts.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::door_sync::Device;
use crate::support::*;

const DOORS: usize = 3;

/// The model writes down, for each scan, every scan that its door had heard of.
struct Event {
    ticket: String,
    entry: bool,
    heard_of: BTreeSet<usize>,
}

struct Evening<'a> {
    app: &'a TestApp,
    path: String,
    devices: Vec<Device>,
    events: Vec<Event>,
    heard_by: Vec<BTreeSet<usize>>,
    heard_by_server: BTreeSet<usize>,
}

impl Evening<'_> {
    /// Scans, with now and then a sync. The same seed gives the same evening.
    async fn play(app: &TestApp, seed: u64, tickets: usize) -> Evening<'_> {
        let mut evening = Evening {
            app,
            path: format!("/v1/shows/{}/scans/sync", app.draft(json!({})).await),
            devices: (0..DOORS).map(|door| Device::new(&format!("door {door}"))).collect(),
            events: Vec::new(),
            heard_by: vec![BTreeSet::new(); DOORS],
            heard_by_server: BTreeSet::new(),
        };
        let mut rng = StdRng::seed_from_u64(seed);
        for step in 0..30 {
            let door = rng.random_range(0..DOORS);
            if (4..24).contains(&step) && rng.random_bool(0.5) {
                evening.sync(door, usize::MAX, true).await;
                evening.heard_by_server.extend(&evening.heard_by[door]);
                evening.heard_by[door] = evening.heard_by_server.clone();
                continue;
            }
            let ticket = rng.random_range(0..tickets).to_string();
            let entry = rng.random_bool(if step < 8 { 0.9 } else { 0.25 });
            let scan = evening.devices[door].scan(&ticket, if entry { "in" } else { "out" });
            scan["scanned_at"] = json!(format!("2031-01-01T11:0{}:00Z", rng.random_range(0..5)));
            let heard_of = evening.heard_by[door].clone();
            evening.heard_by[door].insert(evening.events.len());
            evening.events.push(Event { ticket, entry, heard_of });
        }
        evening
    }

    async fn sync(&mut self, door: usize, most: usize, answer_arrives: bool) {
        let answer =
            self.app.post(&self.path, self.devices[door].request(most)).admin().await.is(200);
        if answer_arrives {
            self.devices[door].learn(&answer);
        }
    }

    /// Syncs in a random order and in random batches, and loses some answers.
    async fn settle(&mut self, seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        while self.devices.iter().any(|device| !device.queue.is_empty()) {
            let (door, most) = (rng.random_range(0..DOORS), rng.random_range(1..6));
            self.sync(door, most, rng.random_bool(0.75)).await;
        }
        for door in 0..DOORS {
            self.sync(door, 0, true).await;
        }
    }

    /// Whether the ticket is inside, and whether it has a conflict.
    fn expected(&self, ticket: &str) -> [bool; 2] {
        let events = || self.events.iter().enumerate().filter(|(_, event)| event.ticket == ticket);
        let entries = || events().filter(|(_, event)| event.entry);
        let inside =
            entries().any(|(a, _)| events().all(|(_, other)| !other.heard_of.contains(&a)));
        let conflict = entries()
            .any(|(a, _)| entries().any(|(b, later)| a < b && !later.heard_of.contains(&a)));
        [inside, conflict]
    }
}

#[tokio::test]
async fn any_order_of_syncs_ends_in_the_same_state() {
    let app = TestApp::start().await;
    let mut outcomes = BTreeSet::new();
    // Few tickets make for conflicts, and many for their absence.
    for (seed, tickets) in (0..).zip([3, 3, 3, 3, 3, 3, 8, 16]) {
        let mut first: Option<BTreeMap<String, Value>> = None;
        for order in 0..2 {
            let mut evening = Evening::play(&app, seed, tickets).await;
            evening.settle(seed * 100 + order).await;
            let state = first.get_or_insert_with(|| evening.devices[0].admissions.clone());
            for device in &evening.devices {
                assert_eq!(&device.admissions, state, "seed {seed}, order {order}");
            }
            for (ticket, admission) in state {
                let expected = evening.expected(ticket);
                assert_eq!([&admission["inside"], &admission["conflict"]], expected, "seed {seed}");
                outcomes.insert(expected);
            }
        }
    }
    assert_eq!(outcomes.len(), 4, "the seeds must reach every outcome: {outcomes:?}");
    app.audit().await;
}
