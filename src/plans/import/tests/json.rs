use serde_json::{Value, json};

use super::*;

fn upload(body: Value) -> Result<PlanFile> {
    read("application/json", body.to_string())
}

#[test]
fn a_plan_can_be_sent_back_as_it_was_read() {
    let plan = upload(json!({
        "etag": "\"1\"",
        "seats": [{ "id": 1, "label": "A 1", "section": null, "row": " A ", "number": "1",
                    "x": 1, "y": 2.5, "accessible": true, "blocked": null, "note": "" }],
        "areas": [{ "id": 1, "name": "Pit", "capacity": 0 }]
    }));
    let seat = SeatEntry {
        row: "A".into(),
        number: "1".into(),
        position: Some(Position { x: 1.0, y: 2.5 }),
        accessible: Some(true),
        note: Some(String::new()),
        ..SeatEntry::default()
    };
    let area = AreaEntry { name: "Pit".into(), category: None, capacity: 0 };
    let expected = PlanFile { seats: vec![seat], areas: Some(vec![area]), ..PlanFile::default() };
    assert_eq!(plan.unwrap(), expected);
}

#[test]
fn needs_seats_or_areas() {
    assert_eq!(upload(json!({ "seats": [{ "number": "1" }] })).unwrap().areas, Some(vec![]));
    let standing = upload(json!({ "areas": [{ "name": "Pit", "capacity": 9 }] })).unwrap();
    assert_eq!(standing.areas.unwrap().len(), 1);
    refused(upload(json!({ "seats": [], "areas": [] })), "/seats: The plan has no seats");
}

#[test]
fn broken_json_is_a_bad_request() {
    for body in [&b""[..], b"{\"seats\": 1, ", b"{} {}", b"{\"etag\": \"\xff\"}"] {
        assert_eq!(read("application/json", body).unwrap_err().code, Code::BadRequest);
    }
}

#[test]
fn faults_point_at_the_member() {
    for (seat, expected) in [
        (json!({ "number": "1", "rwo": "A" }), "/seats/0/rwo: unknown field"),
        (json!({ "number": 1 }), "/seats/0/number: invalid type"),
        (json!({ "row": "A" }), "/seats/0/number: is required"),
        (json!({ "number": "1\0" }), "/seats/0/number: must not contain NUL"),
        (json!({ "number": "1", "x": 0 }), "/seats/0/y: is missing"),
    ] {
        refused(upload(json!({ "seats": [seat] })), expected);
    }
    let repeats = json!({
        "seats": [{ "number": "1" }, { "number": " 1" }],
        "areas": [{ "name": "Pit", "capacity": 1 }, { "name": "Pit", "capacity": -1 }]
    });
    assert_eq!(
        faults(upload(repeats)),
        [
            "/seats/1/number: seat \"1\" is listed twice, at /seats/0 and at /seats/1",
            "/areas/1/name: area \"Pit\" is listed twice, at /areas/0 and at /areas/1",
            "/areas/1/capacity: must be from 0 to 1000000",
        ]
    );
}

#[test]
fn refuses_too_many_seats_or_areas() {
    let seats = vec![r#"{"number":"1"}"#; crate::plans::import::file::MAX_SEATS + 1].join(",");
    let body = format!(r#"{{"seats":[{seats}]}}"#);
    refused(read("application/json", body), "/seats: must have at most 150000");
    let areas = vec![json!({ "name": "Pit", "capacity": 1 }); 1_001];
    refused(upload(json!({ "areas": areas })), "/areas: must have at most 1000");
}

#[test]
fn pretix_positions_add_up_and_zones_are_sections() {
    let seat = |number: Value| {
        json!({ "seat_guid": "same", "seat_number": number, "category": "Top",
                "position": { "x": 1.5, "y": 2 } })
    };
    let plan = upload(json!({ "name": "Mill", "size": { "width": 9 }, "zones": [
        { "name": "Stalls", "position": { "x": 100, "y": 200 }, "areas": [{}], "rows": [
            { "row_number": "1", "position": { "x": 10, "y": 20 }, "seats": [seat(json!("8-9"))] }
        ] },
        { "name": "Circle", "rows": [{ "row_number": 1, "seats": [seat(json!(2))] }] }
    ] }))
    .unwrap();
    assert_eq!(labels(&plan), ["Stalls/1/8-9", "Circle/1/2"]);
    assert_eq!(plan.seats[0].position, Some(Position { x: 111.5, y: 222.0 }));
    assert_eq!((plan.seats[1].category.as_deref(), plan.areas), (Some("Top"), None));
}

#[test]
fn pretix_faults_point_into_its_own_shape() {
    let zones = |seats: Value| upload(json!({ "zones": [{ "rows": [{}, { "seats": seats }] }] }));
    refused(zones(json!([{}])), "/zones/0/rows/1/seats/0/seat_number: is required");
    let twice = json!([{ "seat_number": "1" }, { "seat_number": "1" }]);
    refused(zones(twice), "at /zones/0/rows/1/seats/0 and at /zones/0/rows/1/seats/1");
}
