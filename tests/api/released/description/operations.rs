//! Compares all of two descriptions but the insides of their schemas.

use super::Side::{self, Request, Response};
use super::{Comparison, Value, items, json, members, resolve};

impl Comparison<'_> {
    pub fn descriptions(&mut self) {
        let (old, new) = (self.old, self.new);
        let tags = |it: &Value| -> Value {
            items(&it["tags"]).iter().map(|tag| (tag["name"].as_str().unwrap(), true)).collect()
        };
        self.kept("tag", &tags(old), &tags(new));
        self.kept("schema", &old["components"]["schemas"], &new["components"]["schemas"]);
        let [old_schemes, new_schemes] = [old, new].map(|it| &it["components"]["securitySchemes"]);
        for (at, old, new) in self.kept("security scheme", old_schemes, new_schemes) {
            self.require(["type", "scheme"].iter().all(|it| old[it] == new[it]), &at, "changed");
        }
        for (path, old, new) in self.kept("path", &old["paths"], &new["paths"]) {
            self.require(new["parameters"].is_null(), &path, "shared parameters are not compared");
            for (at, old, new) in self.kept(&path, &old, &new) {
                self.operations(&at, &old, &new);
            }
        }
    }

    fn operations(&mut self, at: &str, old: &Value, new: &Value) {
        self.require(old["operationId"] == new["operationId"], at, "has another operationId");
        // A generator names the client's class after the first.
        self.require(items(&new["tags"]).starts_with(items(&old["tags"])), at, "has other tags");
        let (old_ways, new_ways) = (ways_in(self.old, old), ways_in(self.new, new));
        let admitted = old_ways.iter().all(|old| new_ways.iter().any(|new| admits(new, old)));
        self.require(admitted, at, "demands more security");

        let (old_inputs, new_inputs) = (inputs(self.old, old), inputs(self.new, new));
        for (name, input) in members(&new_inputs) {
            let optional = input["required"] != true || old_inputs[name]["required"] == true;
            self.require(optional, &format!("{at} {name}"), "is newly required");
        }
        for (at, old, new) in self.kept(at, &old_inputs, &new_inputs) {
            self.values(&at, &old, &new, Request);
        }

        for (at, old, new) in self.kept(at, &old["responses"], &new["responses"]) {
            self.values(&at, &old, &new, Response);
            for (at, old, new) in self.kept(&at, &old["headers"], &new["headers"]) {
                let promised = old["required"] != true || new["required"] == true;
                self.require(promised, &at, "is no longer required");
                self.values(&at, &old, &new, Response);
            }
        }
    }

    /// A parameter or header has one schema, and a body has one for each media type.
    fn values(&mut self, at: &str, old: &Value, new: &Value, side: Side) {
        self.schemas(at, &old["schema"], &new["schema"], side);
        for (at, old, new) in self.kept(at, &old["content"], &new["content"]) {
            self.schemas(&at, &old["schema"], &new["schema"], side);
        }
    }
}

/// The parameters and the body, by name.
fn inputs(description: &Value, operation: &Value) -> Value {
    let parameters = items(&operation["parameters"]).iter().map(|parameter| {
        let parameter = resolve(description, parameter);
        (["in", "name"].map(|it| parameter[it].as_str().unwrap()).join(" "), parameter)
    });
    let body = operation.get("requestBody").map(|it| ("body".to_owned(), resolve(description, it)));
    parameters.chain(body).collect()
}

fn ways_in(description: &Value, operation: &Value) -> Vec<Value> {
    match operation.get("security").or(description.get("security")).map(items) {
        None | Some([]) => vec![json!({})],
        Some(ways) => ways.to_vec(),
    }
}

/// Whether every caller who met the `old` requirement meets the `new` one.
fn admits(new: &Value, old: &Value) -> bool {
    let covers = |old: &Value, new: &Value| match old.as_str().unwrap() {
        "admin" => {
            ["admin", "seller", "viewer", "door", "cart", "order"].iter().any(|it| new == it)
        }
        "seller" => ["seller", "viewer", "door", "cart", "order"].iter().any(|it| new == it),
        _ => old == new,
    };
    members(new).all(|(scheme, roles)| {
        let Some(had) = old.get(scheme) else { return false };
        items(roles).iter().all(|new| items(had).iter().any(|old| covers(old, new)))
    })
}
