//! What an order is found by.

use crate::books::Order;
use crate::text;
use crate::text::names;

impl Order {
    /// The name, every address and the reference, as they were typed but for case.
    pub(super) fn search_text(&self) -> String {
        let earlier = self.email_changes.iter().map(|change| &change.previous_email);
        let parts = [&self.buyer.name, &self.buyer.email].into_iter().chain(earlier).flatten();
        Vec::from_iter(parts.chain([&self.reference]).map(|part| text::fold(part))).join("\n")
    }

    /// Apart from `search_text`, because a door key may search names and never addresses.
    pub(super) fn name_key(&self) -> String {
        names::search_key(self.buyer.name.as_deref().unwrap_or_default())
    }
}
