//! An integrator's own notes on a show, cart or order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::openapi::{Object, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::problem::decode::child;
use crate::problem::{Checks, Result};

const MAX_ENTRIES: usize = 50;
const MAX_NAME_CHARS: usize = 40;
const MAX_VALUE_CHARS: usize = 500;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Metadata(pub BTreeMap<String, String>);

impl Metadata {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn check(&self, checks: &mut Checks) {
        if self.0.len() > MAX_ENTRIES {
            return checks.fail("/metadata", format!("must have at most {MAX_ENTRIES} entries"));
        }
        for (name, value) in &self.0 {
            if (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
                checks.text(child("/metadata", name), value, MAX_VALUE_CHARS);
            } else {
                let start: String = name.chars().take(MAX_NAME_CHARS).collect();
                let rule = format!("must have 1 to {MAX_NAME_CHARS} characters");
                checks.fail("/metadata", format!("the name that starts \"{start}\" {rule}"));
            }
        }
    }

    pub fn checked(self) -> Result<Metadata> {
        let mut checks = Checks::default();
        self.check(&mut checks);
        checks.finish().map(|()| self)
    }
}

impl PartialSchema for Metadata {
    fn schema() -> RefOr<Schema> {
        let description = "Your own strings, by names of 1 to 40 characters. Whoever can read or \
            edit the show, cart or order can read or edit these.";
        let value = Object::builder().schema_type(Type::String).max_length(Some(MAX_VALUE_CHARS));
        let map = Object::builder().additional_properties(Some(value));
        map.max_properties(Some(MAX_ENTRIES)).description(Some(description)).into()
    }
}

impl ToSchema for Metadata {}
