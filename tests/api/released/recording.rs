//! What a release answered, and whether today's answers still say the same.

use std::collections::HashMap;

use boxoffice::clock::Time;
use serde::Deserialize;

use crate::support::*;

/// Results that a release got wrong, as a part of a path and a member.
const CORRECTED: &[(&str, &str)] = &[
    // These went by an order's first show, and missed the tickets that had moved.
    ("/v1/orders?show_id=", "/body/items"),
    ("/orders.csv", "/body"),
];

/// `tests/released/README.md` explains the parts.
#[derive(Deserialize)]
pub struct Recording {
    pub now: Time,
    pub stripe: Value,
    pub orders: Value,
    pub open_cart: Value,
    pub unanswered: Request,
    pub reads: Vec<Recorded>,
    pub replays: Vec<Recorded>,
    pub scans: Vec<Recorded>,
    pub syncs: Vec<Recorded>,
}

#[derive(Deserialize)]
pub struct Recorded {
    pub request: Request,
    /// Its `status`, `headers` and `body`.
    pub answer: Value,
}

#[derive(Deserialize)]
pub struct Request {
    method: String,
    pub path: String,
    headers: HashMap<String, String>,
    body: Option<Value>,
}

impl Request {
    pub fn to(&self, api: &Api) -> Call {
        let call = api.call(self.method.parse().unwrap(), &self.path);
        let call = Call(call.0.headers((&self.headers).try_into().unwrap()));
        self.body.clone().into_iter().fold(call, Call::json)
    }
}

/// Sends the requests in order, and fails with all that their answers have lost or changed.
pub async fn assert_same_answers(api: &Api, recorded: &[Recorded]) {
    assert!(!recorded.is_empty());
    let mut report = String::new();
    for Recorded { request, answer } in recorded {
        let (was, is) = (by_column(answer.clone()), by_column(as_recorded(request.to(api).await)));
        let corrected = CORRECTED.iter().filter(|(path, _)| request.path.contains(path));
        for (member, change) in changes(String::new(), &was, Some(&is)) {
            if !corrected.clone().any(|(_, corrected)| member == *corrected) {
                report += &format!("{} {}: {member} {change}\n", request.method, request.path);
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}

fn as_recorded(answer: Answer) -> Value {
    let headers: Value =
        answer.headers.keys().map(|name| (name.as_str(), answer.header(name.as_str()))).collect();
    let body = match answer.header("content-type") {
        Some("image/png") => qr_text(&answer.bytes).into(),
        _ if answer.json.is_null() => answer.text().into(),
        _ => answer.json,
    };
    json!({ "status": answer.status, "headers": headers, "body": body })
}

/// Makes a CSV's lines into objects, so that a new column is a new member. The header is one too.
fn by_column(mut answer: Value) -> Value {
    if answer["headers"]["content-type"].as_str().is_some_and(|it| it.starts_with("text/csv")) {
        let csv = answer["body"].as_str().unwrap().as_bytes();
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv);
        let lines: Vec<_> = reader.into_records().map(Result::unwrap).collect();
        answer["body"] =
            lines.iter().map(|line| Value::from_iter(lines[0].iter().zip(line))).collect();
    }
    answer
}

/// Each member that is gone or differs, and how. New members are no change.
fn changes(at: String, was: &Value, is: Option<&Value>) -> Vec<(String, String)> {
    match (was, is) {
        (Value::Object(was), Some(Value::Object(is))) => (was.iter())
            .flat_map(|(name, was)| changes(format!("{at}/{name}"), was, is.get(name)))
            .collect(),
        (Value::Array(was), Some(Value::Array(is))) if was.len() == is.len() => (0..was.len())
            .flat_map(|index| changes(format!("{at}/{index}"), &was[index], is.get(index)))
            .collect(),
        (_, Some(is)) if was == is => Vec::new(),
        (_, Some(is)) => vec![(at, format!("was {was}, and is {is}"))],
        (_, None) => vec![(at, "is gone".to_owned())],
    }
}

#[test]
fn only_a_new_member_is_no_change() {
    let was = json!({ "items": [{ "code": null }] });
    let changed = |items| -> Vec<_> {
        let changes = changes(String::new(), &was, Some(&json!({ "items": items })));
        changes.into_iter().map(|(member, _)| member).collect()
    };
    assert!(changed(json!([{ "code": null, "new": 1 }])).is_empty());
    assert_eq!(changed(json!([{}])), ["/items/0/code"]);
    assert_eq!(changed(json!([{ "code": "" }])), ["/items/0/code"]);
    assert_eq!(changed(json!([{ "code": null }, { "code": null }])), ["/items"]);
}
