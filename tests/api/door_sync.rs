//! Doors that decide without the server, and sync later.

use std::collections::BTreeMap;

use crate::door::{Night, each};
use crate::support::*;

/// Keeps what the door page keeps.
pub struct Device {
    name: String,
    known: Value,
    scanned: usize,
    pub queue: Vec<Value>,
    pub admissions: BTreeMap<String, Value>,
}

impl Device {
    pub fn new(name: &str) -> Device {
        let (queue, admissions) = Default::default();
        Device { name: name.to_owned(), known: json!({}), scanned: 0, queue, admissions }
    }

    pub fn scan(&mut self, ticket_id: &str, direction: &str) -> &mut Value {
        self.scanned += 1;
        self.queue.push(json!({
            "number": self.scanned, "scan_id": format!("{} {}", self.name, self.scanned),
            "ticket_id": ticket_id, "direction": direction, "scanned_at": "2031-01-01T11:00:00Z",
            "seen": self.admissions.get(ticket_id).map_or(json!({}), |it| it["version"].clone()),
        }));
        self.queue.last_mut().unwrap()
    }

    pub fn request(&self, most: usize) -> Value {
        let scans = &self.queue[..most.min(self.queue.len())];
        json!({ "device": self.name, "door": self.name, "known": self.known, "scans": scans })
    }

    pub fn learn(&mut self, answer: &Answer) {
        self.known = answer["known"].clone();
        let taken = self.known[&self.name].as_i64();
        self.queue.retain(|scan| scan["number"].as_i64() > taken);
        for admission in answer["admissions"].as_array().unwrap() {
            let ticket_id = admission["ticket_id"].as_str().unwrap();
            self.admissions.insert(ticket_id.to_owned(), admission.clone());
        }
    }

    async fn sync(&mut self, night: &Night) -> Answer {
        let answer = night.post("scans/sync", self.request(500)).await.is(200);
        self.learn(&answer);
        answer
    }
}

async fn conflicts(night: &Night) -> Vec<String> {
    each(&night.get("scans/conflicts").await.is(200)["items"], "ticket_id")
}

#[tokio::test]
async fn two_doors_that_admit_one_ticket_are_a_conflict() {
    let night = Night::start().await;
    let (mut north, mut south) = (Device::new("north"), Device::new("south"));
    north.scan(&night.ids[0], "in");
    north.scan(&night.ids[1], "in");
    south.scan(&night.ids[0], "in");
    north.sync(&night).await;
    assert!(conflicts(&night).await.is_empty());
    south.sync(&night).await;

    assert_eq!(conflicts(&night).await, night.ids[..1]);
    let conflict = &night.get("scans/conflicts").await["items"][0].clone();
    assert_eq!([&conflict["label"], &conflict["name"]], ["Row 1, seat 1", "Ada Buyer"]);
    assert_eq!(each(&conflict["scans"], "door"), ["north", "south"]);
    assert_eq!(south.admissions[&night.ids[1]]["inside"], true);
    assert_eq!(night.scan(&night.codes[1], "in").await, "already_used");
    night.app.audit().await;
}

#[tokio::test]
async fn a_re_entry_is_no_conflict_whatever_the_clocks_say() {
    let night = Night::start().await;
    let (mut north, mut south) = (Device::new("north"), Device::new("south"));
    night.scan(&night.codes[0], "in").await;
    north.sync(&night).await;
    north.scan(&night.ids[0], "out")["scanned_at"] = json!("2099-01-01T00:00:00Z");
    north.sync(&night).await;
    south.sync(&night).await;
    assert_eq!(south.admissions[&night.ids[0]]["inside"], false);
    south.scan(&night.ids[0], "in")["scanned_at"] = json!("2001-01-01T00:00:00Z");
    south.sync(&night).await;
    assert_eq!(south.admissions[&night.ids[0]]["inside"], true);
    assert!(conflicts(&night).await.is_empty());
}

#[tokio::test]
async fn an_offline_door_conflicts_with_an_online_one_also_when_they_race() {
    let night = Night::start().await;
    let mut north = Device::new("north");
    night.scan(&night.codes[0], "in").await;
    night.ids.iter().for_each(|id| _ = north.scan(id, "in"));
    let syncs = (0..4).map(|_| night.post("scans/sync", north.request(500)));
    let scans = night.codes.iter().map(|code| night.post("scans", json!({ "code": code })));
    let answers = at_once(scans.chain(syncs)).await;
    assert!(answers.iter().all(|answer| answer.status == 200));
    let twice = answers.iter().filter(|answer| answer["result"] == "admitted").count();
    assert_eq!(conflicts(&night).await.len(), 1 + twice);
    night.app.audit().await;
}

#[tokio::test]
async fn doors_that_sync_at_once_find_every_conflict() {
    let night = Night::start().await;
    // With the rows already there, no insert makes one sync wait for the other.
    let mut earlier = Device::new("earlier");
    (0..40).for_each(|ticket| _ = earlier.scan(&ticket.to_string(), "out"));
    earlier.sync(&night).await;
    let syncs = (0..8).map(|door| {
        let mut device = Device::new(&format!("door {door}"));
        (0..10).for_each(|n| _ = device.scan(&(door / 2 * 10 + n).to_string(), "in"));
        night.post("scans/sync", device.request(500))
    });
    assert!(at_once(syncs).await.iter().all(|answer| answer.status == 200));
    assert_eq!(conflicts(&night).await.len(), 40);
    night.app.audit().await;
}

#[tokio::test]
async fn a_scan_whose_answer_was_lost_counts_once() {
    let night = Night::start().await;
    let mut north = Device::new("north");
    for (code, id) in night.codes.iter().zip(&night.ids) {
        let scan_id = north.scan(id, "in")["scan_id"].clone();
        night.post("scans", json!({ "code": code, "scan_id": scan_id })).await.is(200);
    }
    // Before north is back, one guest leaves by north, and one leaves and returns by another door.
    north.scan(&night.ids[1], "out");
    night.scan(&night.codes[2], "out").await;
    night.scan(&night.codes[2], "in").await;
    north.sync(&night).await;
    assert!(conflicts(&night).await.is_empty());
    let inside: Vec<_> = night.ids.iter().map(|id| &north.admissions[id]["inside"]).collect();
    assert_eq!(inside, [true, false, true]);
}

#[tokio::test]
async fn a_request_that_arrives_after_its_twin_changes_nothing() {
    let night = Night::start().await;
    let mut north = Device::new("north");
    let scan_id = north.scan(&night.ids[0], "in")["scan_id"].clone();
    north.scan(&night.ids[0], "out");
    north.sync(&night).await;
    let late = night.post("scans", json!({ "code": night.codes[0], "scan_id": scan_id })).await;
    assert_eq!(late["result"], "already_used");
    assert_eq!(night.scan(&night.codes[0], "in").await, "admitted");
    assert!(conflicts(&night).await.is_empty());
}

#[tokio::test]
async fn void_and_unknown_tickets_do_not_hold_up_a_sync() {
    let night = Night::start().await;
    let mut north = Device::new("north");
    for id in [&night.ids[0], "no such ticket", &night.ids[1]] {
        north.scan(id, "in");
    }
    night.refund(0).await;
    north.sync(&night).await;
    assert!(north.queue.is_empty());
    assert_eq!(night.scan(&night.codes[1], "in").await, "already_used");
    night.app.audit().await;
}

#[tokio::test]
async fn a_claim_to_have_seen_the_future_hides_no_scan() {
    let night = Night::start().await;
    let mut north = Device::new("north");
    north.scan(&night.ids[0], "out")["seen"] = json!({ "server": 99 });
    north.sync(&night).await;
    assert_eq!(night.scan(&night.codes[0], "in").await, "admitted");
    assert_eq!(night.scan(&night.codes[0], "in").await, "already_used");
}

#[tokio::test]
async fn a_gap_or_a_reused_number_is_refused_whole() {
    let night = Night::start().await;
    let mut north = Device::new("north");
    night.ids.iter().for_each(|id| _ = north.scan(id, "in"));
    let [one, two, three] = north.queue.clone().try_into().unwrap();
    let send = |scans| night.post("scans/sync", json!({ "device": "north", "scans": scans }));
    send(json!([one])).await.is(200);
    let mut other = one.clone();
    other["scan_id"] = json!("another");
    for scans in [json!([three]), json!([one, three]), json!([two, two]), json!([other, two])] {
        send(scans).await.refused_with(409, "scan_out_of_sequence");
    }
    assert_eq!(night.get("attendance").await["inside"], 1);
    assert_eq!(north.sync(&night).await["known"], json!({ "north": 3 }));
    night.post("scans/sync", json!({ "device": "server" })).await.is(422);
    night.app.audit().await;
}

#[tokio::test]
async fn batches_are_bounded_both_ways() {
    let night = Night::start().await;
    let (mut north, mut south) = (Device::new("north"), Device::new("south"));
    (0..1100).for_each(|ticket| _ = north.scan(&ticket.to_string(), "in"));
    night.post("scans/sync", north.request(501)).await.refused_with(422, "validation_failed");
    while !north.queue.is_empty() {
        north.sync(&night).await;
    }
    south.scan(&night.ids[0], "in");
    assert_eq!(south.sync(&night).await["more"], true);
    assert_eq!((south.admissions.len(), south.queue.len()), (1000, 0));
    assert_eq!(south.sync(&night).await["more"], false);
    assert_eq!(south.admissions.len(), 1101);
    assert_eq!(south.sync(&night).await["admissions"], json!([]));
}
