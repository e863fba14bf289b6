//! What an admin may set on a package, and the checks on it.

use std::collections::BTreeSet;

use serde::Deserialize;
use utoipa::ToSchema;

use super::package::Package;
use crate::db::Tx;
use crate::problem::{Checks, Problem, Result};
use crate::seats::HallCache;
use crate::shows::{Price, Show, ShowStatus, check_prices};
use crate::text;

const MAX_DATES: usize = 50;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPackage {
    #[schema(min_length = 1, max_length = 200, example = "Friday subscription")]
    title: String,
    #[serde(default)]
    #[schema(max_length = 10_000)]
    description: String,
    /// Shows in one currency, with seats of the same names.
    #[schema(min_items = 1, max_items = 50)]
    show_ids: Vec<String>,
    /// For one seat on every date. A category of the first show that has none is not in the package.
    #[schema(min_items = 1, max_items = 500)]
    prices: Vec<Price>,
    /// Only staff can sell it. Otherwise it is on sale whenever all its shows are.
    #[serde(default)]
    #[schema(default = false)]
    closed: bool,
}

impl NewPackage {
    /// The package that these fields make: a new one, or the next state of `current`.
    pub async fn into_package(
        self,
        tx: &mut Tx,
        halls: &HallCache,
        current: Option<Package>,
    ) -> Result<Package> {
        self.check()?;
        let currency = match &current {
            Some(it) if (&it.show_ids, &it.prices) == (&self.show_ids, &self.prices) => {
                it.currency.clone()
            }
            _ => {
                let currency = self.currency_of_dates(tx, current.as_ref()).await?;
                self.ensure_common_seats(tx, halls).await.map(|()| currency)?
            }
        };
        let (id, etag) =
            current.map_or_else(|| (tx.random.id("pkg"), 1.into()), |it| (it.id, it.etag));
        let NewPackage { title, description, show_ids, prices, closed } = self;
        Ok(Package { id, title, description, show_ids, currency, prices, closed, etag })
    }

    fn check(&self) -> Result<()> {
        let mut checks = Checks::default();
        checks.name("/title", &self.title, 200);
        checks.text("/description", &self.description, 10_000);
        let dates = self.show_ids.len();
        checks.require((1..=MAX_DATES).contains(&dates), "/show_ids", "must name 1 to 50 shows");
        let distinct = BTreeSet::from_iter(&self.show_ids).len();
        checks.require(distinct == dates, "/show_ids", "must name each show once");
        checks.require(!self.prices.is_empty(), "/prices", "must have a price");
        check_prices(&mut checks, &self.prices);
        checks.finish()
    }

    async fn currency_of_dates(&self, tx: &mut Tx, current: Option<&Package>) -> Result<String> {
        // Locked, or one could be deleted as it joins.
        let (shows, mut checks) = (Show::lock_each(tx, &self.show_ids).await?, Checks::default());
        for (index, id) in self.show_ids.iter().enumerate() {
            let pointer = format!("/show_ids/{index}");
            let joins = current.is_none_or(|it| !it.show_ids.contains(id));
            match shows.iter().find(|show| show.id == *id) {
                None => checks.fail(pointer, "there is no such show"),
                Some(show) if joins && show.status == ShowStatus::Cancelled => {
                    checks.fail(pointer, format!("{} has been cancelled", show.name()));
                }
                Some(_) => {}
            }
        }
        checks.finish()?;
        let currencies = BTreeSet::from_iter(shows.iter().map(|show| &*show.currency));
        match Vec::from_iter(currencies).as_slice() {
            [only] => Ok(only.to_string()),
            several => {
                let detail = format!("the shows differ in currency: {}", several.join(", "));
                Err(Problem::refused("/show_ids", "currencies_differ", detail))
            }
        }
    }

    async fn ensure_common_seats(&self, tx: &mut Tx, halls: &HallCache) -> Result<()> {
        let twins = halls.twins(tx, &self.show_ids).await?;
        let categories = BTreeSet::from_iter(twins.on_every_date().map(|seat| &seat.category));
        if categories.is_empty() {
            let detail = "the shows have no seats in common: none has the same name in every plan";
            return Err(Problem::refused("/show_ids", "no_common_seats", detail));
        }
        let is_priced = |category: &&String| {
            self.prices.iter().any(|price| text::same(&price.category, category))
        };
        let detail = "none is for the category of a seat that the shows have in common";
        let unpriced = || Problem::refused("/prices", "no_priced_seats", detail);
        categories.iter().any(is_priced).then_some(()).ok_or_else(unpriced)
    }
}
