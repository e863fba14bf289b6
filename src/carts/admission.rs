//! Whether a cart may take more places. Each show keeps its own limit and sales window.

use std::collections::BTreeMap;

use super::cart::Cart;
use crate::auth::Caller;
use crate::clock::Time;
use crate::problem::{Code, Fault, Problem, Result};
use crate::queue::Pass;
use crate::shows::Terms;

/// Staff are exempt from the show's limit, but a cart is one row and must stay a sensible size.
pub const MAX_PLACES: i64 = 20_000;
/// A sale has a statement for each, and keeps its locks until the last.
const MAX_SHOWS: usize = 100;

/// `quantity` more places on each of `dates`.
pub struct Wanted<'r> {
    pub dates: &'r [Terms],
    pub package_id: Option<&'r str>,
    pub quantity: i64,
    /// The member of the request that says how many.
    pub pointer: &'r str,
}

impl Cart {
    pub fn places_by_show(&self) -> BTreeMap<&str, i64> {
        let mut counts = BTreeMap::new();
        self.items.iter().for_each(|item| *counts.entry(&*item.show_id).or_default() += 1);
        counts
    }

    /// The shows that it has places in, in lock order.
    pub fn show_ids(&self) -> Vec<String> {
        self.places_by_show().into_keys().map(String::from).collect()
    }

    /// What a cap on an address counts: that is there to keep one hall from being sat on.
    pub fn most_places_in_a_show(&self) -> i64 {
        self.places_by_show().into_values().max().unwrap_or(0)
    }

    pub fn admit(&mut self, wanted: Wanted, caller: &Caller, now: Time) -> Result<()> {
        // Or it would hold any seats for as long as an offer lasts.
        if self.offered_to.is_some() && !caller.is_seller() {
            return Err(
                Code::WrongState.because("An offer takes no more places. Open another cart.")
            );
        }
        // Until its first hold, a show can change its currency.
        let own = wanted.dates.iter().find(|terms| terms.show_id == self.show_id);
        if let Some(terms) = own.filter(|_| self.items.is_empty()) {
            self.currency.clone_from(&terms.currency);
        }
        if let Some(other) = wanted.dates.iter().find(|terms| terms.currency != self.currency) {
            let pointer = wanted.package_id.map_or("/show_id", |_| "/package_id");
            let detail =
                format!("is sold in {}, and this cart is in {}", other.currency, self.currency);
            return Err(Problem::refused(pointer, "currencies_differ", detail));
        }
        self.ensure_room(&wanted, caller)?;
        wanted.dates.iter().try_for_each(|terms| {
            let has_code = self.access_to(terms, wanted.package_id, caller, now).is_some();
            terms.ensure_on_sale(caller, has_code, now)?;
            self.ensure_has_queued(terms, caller, now)
        })
    }

    pub(super) fn ensure_has_queued(
        &self,
        terms: &Terms,
        caller: &Caller,
        now: Time,
    ) -> Result<()> {
        let may_pass = !terms.needs_pass(caller, now) || self.passes_for.contains(&terms.show_id);
        may_pass.then_some(()).ok_or_else(|| Pass::required(&terms.show_id))
    }

    fn ensure_room(&self, wanted: &Wanted, caller: &Caller) -> Result<()> {
        let too_many = |reason, detail: String| {
            let fault = Fault { reason, ..Fault::at(wanted.pointer, detail) };
            Problem::with_faults(Code::CartLimit, vec![fault])
        };
        let mut places = self.places_by_show();
        for terms in wanted.dates.iter().filter(|_| wanted.quantity > 0) {
            let limit = if caller.is_seller() { MAX_PLACES } else { terms.max_seats_per_cart };
            let have = places.entry(&terms.show_id).or_default();
            if *have + wanted.quantity > limit {
                let detail = format!(
                    "a cart takes at most {limit} places of a show, and this one has {have}"
                );
                return Err(too_many(None, detail).about_show(&terms.show_id));
            }
            *have += wanted.quantity;
        }
        if places.len() > MAX_SHOWS || places.values().sum::<i64>() > MAX_PLACES {
            let detail = format!("a cart takes at most {MAX_SHOWS} shows and {MAX_PLACES} places");
            return Err(too_many(Some("cart_full"), detail));
        }
        Ok(())
    }
}
