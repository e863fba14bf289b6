mod delimited;
mod json;
mod workbook;

use super::*;

fn read(content_type: &str, bytes: impl AsRef<[u8]>) -> Result<PlanFile> {
    Format::of(Some(content_type))?.read(bytes.as_ref())
}

fn labels(plan: &PlanFile) -> Vec<String> {
    plan.seats.iter().map(|seat| format!("{}/{}/{}", seat.section, seat.row, seat.number)).collect()
}

/// Each fault of a 422 as people read it.
#[track_caller]
fn faults(result: Result<PlanFile>) -> Vec<String> {
    let problem = result.map(|plan| plan.seats.len()).unwrap_err();
    assert_eq!(problem.code, Code::ValidationFailed, "{problem}");
    problem.document.errors.unwrap().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn refused(result: Result<PlanFile>, expected: &str) {
    let faults = faults(result);
    assert!(faults.len() == 1 && faults[0].contains(expected), "{faults:?}");
}

#[test]
fn takes_the_types_that_clients_send() {
    for csv in ["text/csv", "Text/CSV; charset=\"UTF-8\"", "application/vnd.ms-excel"] {
        assert_eq!(Format::of(Some(csv)).unwrap(), Format::Delimited(UTF_8));
    }
    assert_eq!(Format::of(Some("application/json;charset=utf-8")).unwrap(), Format::Json);
}

#[test]
fn other_types_and_charsets_are_told_what_to_send() {
    for other in [None, Some(""), Some("application/x-www-form-urlencoded"), Some("image/png")] {
        let problem = Format::of(other).unwrap_err();
        assert_eq!(problem.code, Code::UnsupportedMediaType);
        assert!(problem.to_string().contains(XLSX));
    }
    let problem = Format::of(Some("text/csv; charset=klingon")).unwrap_err();
    assert!(problem.to_string().contains("\"klingon\" is unknown"));
}

#[test]
fn files_of_other_kinds_are_told_the_formats() {
    let chart = r#"{ "name": "Mill", "zones": [{ "key": "pit" }], "subChart": { "rows": [] } }"#;
    for (content_type, bytes) in [
        ("application/json", chart.as_bytes()),
        ("application/json", br#"{ "venueType": "MIXED", "subChart": {} }"#),
        ("application/json", b"[[], []]"),
        ("text/csv", chart.as_bytes()),
        ("text/csv", b"%PDF-1.7\n\xe2\xe3"),
        ("text/csv", b"\x89PNG\r\n"),
        ("text/csv", b"<svg>\n<text>Seat</text>"),
        (XLSX, b"PK\x03\x04"),
    ] {
        refused(read(content_type, bytes), formats::KNOWN);
    }
}

#[test]
fn a_seat_is_checked_in_characters() {
    let members = |seat: &SeatEntry| {
        let mut members = Vec::new();
        check_seat(seat, |member, _| members.push(member));
        members
    };
    let sized = |extra: usize| SeatEntry {
        section: "席".repeat(100 + extra),
        row: "席".repeat(50 + extra),
        number: "席".repeat(100 + extra),
        category: Some("席".repeat(100 + extra)),
        note: Some("席".repeat(1_000 + extra)),
        position: Some(Position { x: 1e6 + extra as f64, y: -1e6 - extra as f64 }),
        ..SeatEntry::default()
    };
    assert!(members(&sized(0)).is_empty());
    assert_eq!(members(&sized(1)), ["section", "row", "number", "category", "note", "x", "y"]);
}
