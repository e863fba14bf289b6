//! Compares two versions of a schema.

use super::Side::{self, Request, Response};
use super::{Comparison, Value, items, members, resolve};

const UPPER_BOUNDS: [&str; 5] =
    ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const LOWER_BOUNDS: [&str; 5] =
    ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
/// Of two of these, neither can be called the looser.
const OTHER_RULES: [&str; 5] = ["pattern", "const", "multipleOf", "uniqueItems", "not"];

impl Comparison<'_> {
    /// Each type that the sender may send must be one that the receiver takes.
    pub fn schemas(&mut self, at: &str, old: &Value, new: &Value, side: Side) {
        if old.is_null() && new.is_null() {
            return;
        }
        let (old, new) = (by_type(self.old, old), by_type(self.new, new));
        let (sent, taken, verb) = match side {
            Request => (&old, &new, "no longer takes"),
            Response => (&new, &old, "may now be"),
        };
        for sent in sent {
            let taken = taken.iter().find(|it| it["type"] == sent["type"] || it["type"].is_null());
            match (taken, side) {
                (None, _) => self.require(false, at, &format!("{verb} {}", sent["type"])),
                (Some(_), _) if sent["type"] == "null" => {}
                (Some(new), Request) => self.of_one_type(at, sent, new, side),
                (Some(old), Response) => self.of_one_type(at, old, sent, side),
            }
        }
    }

    fn of_one_type(&mut self, at: &str, old: &Value, new: &Value, side: Side) {
        let name = old["$ref"].as_str().and_then(|it| it.rsplit('/').next());
        if let Some(name) = name {
            self.require(old["$ref"] == new["$ref"], at, &format!("is no longer named {name}"));
            if !self.compared.insert((old.clone(), new.clone(), side)) {
                return;
            }
        }
        let at = name.unwrap_or(at);
        self.require(old["format"] == new["format"], at, "has another format");
        if side == Response || new["enum"].is_array() {
            for value in items(&old["enum"]) {
                self.require(items(&new["enum"]).contains(value), at, &format!("lost {value}"));
            }
        }

        let (more, fewer, change) = match side {
            Request => (old, new, "is newly required"),
            Response => (new, old, "is no longer required"),
        };
        for name in items(&fewer["required"]) {
            let at = format!("{at} {}", name.as_str().unwrap());
            self.require(items(&more["required"]).contains(name), &at, change);
        }
        if side == Request {
            self.limits(at, old, new);
        }
        for (at, old, new) in self.kept(at, &old["properties"], &new["properties"]) {
            self.schemas(&at, &old, &new, side);
        }
        for part in ["items", "additionalProperties", "propertyNames"] {
            // A boolean says whether there may be such parts, not what they are.
            if !old[part].is_boolean() && !new[part].is_boolean() {
                self.schemas(&format!("{at} {part}"), &old[part], &new[part], side);
            }
        }
    }

    fn limits(&mut self, at: &str, old: &Value, new: &Value) {
        for (rule, is) in members(new) {
            let was = &old[rule];
            let tighter = match rule.as_str() {
                it if UPPER_BOUNDS.contains(&it) => was.is_null() || is.as_f64() < was.as_f64(),
                it if LOWER_BOUNDS.contains(&it) => is.as_f64() > was.as_f64(),
                it if OTHER_RULES.contains(&it) => is != was,
                "enum" => was.is_null(),
                "additionalProperties" => is == false && was != false,
                _ => false,
            };
            self.require(!tighter, at, &format!("has a tighter {rule}"));
        }
        let same_default = old["default"].is_null() || old["default"] == new["default"];
        self.require(same_default, at, "has another default");
    }
}

/// One schema for each type that it allows, however that is spelt.
fn by_type(description: &Value, schema: &Value) -> Vec<Value> {
    let schema = resolve(description, schema);
    if let Some(choices) = schema.get("oneOf").or(schema.get("anyOf")) {
        return items(choices).iter().flat_map(|it| by_type(description, it)).collect();
    }
    let Some(types) = schema["type"].as_array() else { return vec![schema] };
    let with_type = |single: &Value| {
        let mut schema = schema.clone();
        schema["type"] = single.clone();
        schema
    };
    types.iter().map(with_type).collect()
}
