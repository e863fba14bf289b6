//! One place in a cart.

use serde::{Deserialize, Serialize};

use crate::pricing::Cost;
use crate::seats::holds::Won;
use crate::seats::places::Places;

/// A seat or a standing place, priced when it was held. The cart's row has it as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub show_id: String,
    pub seat_id: Option<i64>,
    pub area_id: Option<i64>,
    pub label: String,
    pub category: String,
    #[serde(default)]
    pub accessible: bool,
    pub ticket_type: String,
    #[serde(flatten)]
    pub cost: Cost,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub substitute_for: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package_id: Option<String>,
    /// The label of the seat on the package's first date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package_seat: Option<String>,
    /// The code that let it be held before its show's sales started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub access_code_id: Option<String>,
}

impl Item {
    /// With no id, show or price yet.
    pub(super) fn seat(seat: &Won) -> Item {
        Item {
            seat_id: Some(seat.id),
            label: seat.label(),
            category: seat.category.clone(),
            accessible: seat.accessible,
            ..Item::default()
        }
    }
}

pub fn places_of<'i>(items: impl IntoIterator<Item = &'i Item>) -> Places {
    let mut places = Places::default();
    for item in items {
        places.add(&item.show_id, item.seat_id, item.area_id);
    }
    places
}
