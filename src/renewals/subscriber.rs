//! The seats that a subscriber has, and what came of offering them again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::books::{Order, Ticket};
use crate::plans::names;

#[derive(Serialize, Deserialize, ToSchema)]
pub struct RenewalSeat {
    pub label: String,
    /// `offered`; or why not: `missing` (it no longer exists), `held`, `sold`, `blocked`, `unpriced`,
    /// `not_on_sale`, or `anonymous`: the order has no buyer, or has had theirs erased.
    #[schema(example = "offered")]
    pub outcome: String,
    /// The date that was in the way.
    #[schema(required)]
    pub show_id: Option<String>,
}

/// A ticket for each subscription that is still valid, on the seat that it has on most dates. So one
/// evening's exchange changes nothing, and a move for good does.
pub fn seats_of<'o>(order: &'o Order, package_id: &str) -> Vec<&'o Ticket> {
    let mut subscriptions = BTreeMap::<_, Vec<_>>::new();
    for ticket in order.valid_tickets().filter(|it| it.package_id.as_deref() == Some(package_id)) {
        subscriptions.entry(&ticket.package_seat).or_default().push(ticket);
    }
    let usual = |dates: Vec<&'o Ticket>| {
        let nights = |seat: &Ticket| dates.iter().filter(|it| it.label == seat.label).count();
        let is_original = |seat: &Ticket| seat.package_seat.as_ref() == Some(&seat.label);
        dates.iter().copied().max_by_key(|seat| (nights(seat), is_original(seat)))
    };
    let seats = subscriptions.into_values().filter_map(usual).map(|it| (names::key(&it.label), it));
    BTreeMap::from_iter(seats).into_values().collect()
}
