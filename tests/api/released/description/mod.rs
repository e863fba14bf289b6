//! Programs written against a release's API description keep working.

mod mutations;
mod operations;
mod schemas;

use std::collections::HashSet;

use super::fixture;
use crate::support::*;

#[tokio::test]
async fn the_served_description_keeps_all_that_the_released_one_had() {
    let served = TestApp::start().await.get("/openapi.json").await.is(200).json;
    let breaks = breaks(&released(), &served);
    assert!(breaks.is_empty(), "{breaks:#?}");
}

fn released() -> Value {
    serde_json::from_str(&fixture(5, "openapi.json")).unwrap()
}

/// What `new` has lost or narrowed, each as a place and what happened there.
fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let mut comparison = Comparison { old, new, compared: HashSet::new(), breaks: Vec::new() };
    comparison.descriptions();
    comparison.breaks
}

struct Comparison<'a> {
    old: &'a Value,
    new: &'a Value,
    /// Pairs of named schemas, so that each is reported once and may contain itself.
    compared: HashSet<(Value, Value, Side)>,
    breaks: Vec<String>,
}

/// A request may come to allow more, and a response to promise more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Request,
    Response,
}

impl Comparison<'_> {
    fn require(&mut self, holds: bool, at: &str, otherwise: &str) {
        if !holds {
            self.breaks.push(format!("{at}: {otherwise}"));
        }
    }

    /// Reports the members that are gone, and returns the others' places and both versions.
    fn kept(&mut self, at: &str, old: &Value, new: &Value) -> Vec<(String, Value, Value)> {
        let mut kept = Vec::new();
        for (name, old) in members(old) {
            let at = format!("{at} {name}");
            self.require(new.get(name).is_some(), &at, "is gone");
            if let Some(new) = new.get(name) {
                kept.push((at, resolve(self.old, old), resolve(self.new, new)));
            }
        }
        kept
    }
}

/// Follows `$ref`, which stays in the result as its name.
fn resolve(description: &Value, value: &Value) -> Value {
    let Some(reference) = value["$ref"].as_str() else { return value.clone() };
    let mut target = resolve(description, description.pointer(&reference[1..]).expect(reference));
    json_patch::merge(&mut target, value);
    target
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
