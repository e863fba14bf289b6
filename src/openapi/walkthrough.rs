//! Examples that work when they are tried in order, as `walkthrough.json` lists them.
//!
//! `{{cart_id}}` in an example stands for a value from an earlier answer, and an operation's
//! `x-remember` says which values its answer gives. `/docs` fills them in.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::members;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chapter {
    name: String,
    description: String,
    steps: Vec<Step>,
}

/// An operation has one example, so a step that repeats an operation only names it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    operation: String,
    #[serde(default)]
    parameters: Map<String, Value>,
    body: Option<Value>,
    /// Paths into the answer, such as `items.0.id`. The last item is -1.
    remember: Option<Value>,
}

/// Returns the chapters, each with the ids of its operations.
pub fn add_examples(paths: &mut Value) -> Value {
    let chapters: Vec<Chapter> =
        serde_json::from_str(include_str!("walkthrough.json")).expect("a test reads it");
    for (path, operations) in members(paths) {
        for (_, operation) in members(operations) {
            let mut steps = chapters.iter().flat_map(|chapter| &chapter.steps);
            if let Some(step) = steps.find(|step| operation["operationId"] == step.operation) {
                step.add_to(path, operation);
            }
        }
    }
    let outline = chapters.iter().map(|Chapter { name, description, steps }| {
        let operations: Vec<_> = steps.iter().map(|step| &step.operation).collect();
        json!({ "name": name, "description": description, "operations": operations })
    });
    outline.collect()
}

impl Step {
    fn add_to(&self, path: &str, operation: &mut Value) {
        for parameter in operation["parameters"].as_array_mut().into_iter().flatten() {
            let name = parameter["name"].as_str().unwrap_or_default();
            let usual =
                (parameter["required"] == true).then(|| self.usual_value(path, name).into());
            if let Some(example) = self.parameters.get(name).cloned().or(usual) {
                parameter["example"] = example;
            }
        }
        if let Some(body) = &self.body {
            operation["requestBody"]["content"]["application/json"]["example"] = body.clone();
        }
        if let Some(remember) = &self.remember {
            operation["x-remember"] = remember.clone();
        }
    }

    /// Under `/v1/carts`, `id` is the cart's id and `If-Match` its tag.
    fn usual_value(&self, path: &str, parameter: &str) -> String {
        let collection = path.split('/').nth(2).unwrap_or_default();
        let thing = collection.trim_end_matches('s').replace('-', "_");
        let placeholder = |name: &str| ["{{", name, "}}"].concat();
        let id = placeholder(&format!("{thing}_id"));
        match parameter {
            "id" => id,
            "If-Match" => placeholder(&format!("{thing}_etag")),
            // The same at each try, so that a second try shows a replay.
            "Idempotency-Key" => format!("{}-{id}", self.operation),
            _ => placeholder(parameter),
        }
    }
}
