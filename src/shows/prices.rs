//! The price list of a show or a package.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::problem::{Checks, Code, Problem, Result};
use crate::{money, text};

const MAX_PRICES: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// Matches the seats' category in any letter case.
    #[schema(min_length = 1, max_length = 100, example = "Stalls")]
    pub category: String,
    #[serde(default = "standard")]
    #[schema(min_length = 1, max_length = 100, default = "Standard")]
    pub ticket_type: String,
    /// In the currency's minor unit, tax included.
    #[schema(minimum = 0, maximum = 1_000_000_000_000_i64, example = 4500)]
    pub amount: i64,
    #[serde(default)]
    #[schema(default = false)]
    pub staff_only: bool,
}

fn standard() -> String {
    "Standard".to_owned()
}

#[derive(Clone, Copy)]
pub struct PriceList<'p> {
    pub prices: &'p [Price],
    pub for_staff: bool,
}

impl<'p> PriceList<'p> {
    /// Without a ticket type, the first price of the category that may be had.
    pub fn find(self, category: &str, ticket_type: Option<&str>) -> Result<&'p Price> {
        let mut matching = self.prices.iter().filter(|price| {
            text::same(&price.category, category)
                && ticket_type.is_none_or(|wanted| text::same(&price.ticket_type, wanted))
        });
        if matching.clone().next().is_none() {
            let which = ticket_type.map(|name| format!(" of type \"{name}\"")).unwrap_or_default();
            let detail = format!("\"{category}\" has no price{which}; see `prices`");
            return Err(Problem::invalid("/ticket_type", detail));
        }
        matching.find(|price| !price.staff_only || self.for_staff).ok_or_else(|| {
            Code::Forbidden.because("Only staff can sell at this price. Ask at the box office.")
        })
    }

    /// Whether some price fits a request that leaves the seats to us.
    pub fn ensure_offers(self, category: Option<&str>, ticket_type: Option<&str>) -> Result<()> {
        let categories = self.prices.iter().map(|price| &*price.category);
        let wanted =
            categories.filter(|name| category.is_none_or(|wanted| text::same(wanted, name)));
        let prices = wanted.map(|category| self.find(category, ticket_type).map(drop));
        let unknown = || Err(Problem::invalid("/category", "no price has this category"));
        // A price that is for staff only says more than one that does not exist.
        let best = prices.min_by_key(|price| price.as_ref().err().map(|it| it.code.status()));
        best.unwrap_or_else(unknown)
    }
}

pub fn check_prices(checks: &mut Checks, prices: &[Price]) {
    checks.require(prices.len() <= MAX_PRICES, "/prices", "must have at most 500 entries");
    let mut seen = HashSet::new();
    for (index, price) in prices.iter().enumerate() {
        let at = |member: &str| format!("/prices/{index}{member}");
        checks.name(at("/category"), &price.category, 100);
        checks.name(at("/ticket_type"), &price.ticket_type, 100);
        checks.number(at("/amount"), price.amount, 0..=money::MAX_AMOUNT);
        let is_new = seen.insert((text::fold(&price.category), text::fold(&price.ticket_type)));
        checks.require(is_new, at(""), "repeats the category and ticket type of an earlier price");
    }
}
