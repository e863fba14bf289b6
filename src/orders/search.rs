//! What an order is found by.

use crate::books::Order;
use crate::carts::Buyer;
use crate::mail;
use crate::text::{self, names};

impl Order {
    /// The name, the phone number, every address and the reference, as they were typed but for case.
    pub(super) fn search_text(&self) -> String {
        let Buyer { name, email, phone } = &self.buyer;
        let digits = phone.as_ref().map(|phone| phone.replace(|it: char| !it.is_numeric(), ""));
        let earlier = self.email_changes.iter().map(|change| &change.previous_email);
        let parts = [name, email, phone, &digits].into_iter().chain(earlier).flatten();
        Vec::from_iter(parts.chain([&self.reference]).map(|part| text::fold(part))).join("\n")
    }

    pub fn email_key(&self) -> Option<String> {
        self.buyer.email.as_deref().map(mail::address_key)
    }

    /// Apart from `search_text`, because a door key may search names and never addresses.
    pub(super) fn name_key(&self) -> String {
        names::search_key(self.buyer.name.as_deref().unwrap_or_default())
    }
}
