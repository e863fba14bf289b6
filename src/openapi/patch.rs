//! Describes a merge patch so that a generated client sends only what was set.
//!
//! Its schema requires nothing and has no defaults. Its arrays and maps may be null, which clears
//! them: where they may not, a Java model starts with empty ones, and so wipes a show's prices.

use serde_json::{Value, json};

use super::{members, reference, schema_name};

pub fn describe(body: &mut Value, schemas: &mut Value) {
    let name = schema_name(&body["content"]["application/json"]["schema"]).to_owned();
    let patch_name = name.strip_prefix("New").map_or(name.clone(), |thing| format!("{thing}Patch"));
    let mut patch = schemas[&name].clone();
    remove(&mut patch, &["required", "additionalProperties"]);
    for (_, property) in members(&mut patch["properties"]) {
        remove(property, &["default"]);
        let named = schema_name(property).to_owned();
        if property["type"] == "array" {
            property["type"] = json!(["array", "null"]);
        } else if schemas[&named]["additionalProperties"].is_object() {
            let entries = format!("{named}Patch");
            schemas[&entries] = of_map(schemas[&named].clone());
            *property = json!({ "oneOf": [reference("schemas", &entries), { "type": "null" }] });
        }
    }
    schemas[&patch_name] = patch;
    body["description"] = "A JSON merge patch, also taken as `application/merge-patch+json`. Read-only members are ignored.".into();
    body["content"] =
        json!({ "application/json": { "schema": reference("schemas", &patch_name) } });
}

/// The limit on entries is the result's, as a patch also names those that go.
fn of_map(mut map: Value) -> Value {
    remove(&mut map, &["maxProperties"]);
    let kind = &mut map["additionalProperties"]["type"];
    *kind = json!([kind, "null"]);
    map["description"] = "The entries to set, and null for each to remove. The others stay.".into();
    map
}

fn remove(schema: &mut Value, keywords: &[&str]) {
    if let Some(schema) = schema.as_object_mut() {
        schema.retain(|keyword, _| !keywords.contains(&keyword.as_str()));
    }
}
