//! What a promo code takes off.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::cost::Cost;
use crate::money;

/// A promo code's terms when it was entered. Its uses are only taken at checkout.
#[derive(Clone, Serialize, Deserialize, sqlx::FromRow)]
pub struct PromoTerms {
    pub id: String,
    pub code: String,
    /// `None` for every show.
    pub show_id: Option<String>,
    percent: Option<i64>,
    amount: Option<i64>,
    pub uses_left: i64,
}

impl PromoTerms {
    /// Discounts as many of `costs` as there are uses, the dearest first.
    pub fn apply<'c>(&self, costs: impl Iterator<Item = &'c mut Cost>) {
        let mut costs: Vec<_> = costs.collect();
        costs.sort_by_key(|cost| Reverse(cost.full_price()));
        for cost in costs.into_iter().take(self.uses_left as usize) {
            *cost = cost.with_discount(self.off(cost.full_price()));
        }
    }

    fn off(&self, price: i64) -> i64 {
        self.amount.unwrap_or_else(|| money::fraction(price, self.percent.unwrap_or(0), 100))
    }
}

#[test]
fn a_code_discounts_the_dearest_prices_and_never_the_fee() {
    // Percent, amount and uses; then what 10.00, 30.00 and a free place cost with a fee of 1.50.
    let table = [
        ((Some(10), None, 9), [1050, 2850, 0]),
        ((Some(10), None, 1), [1150, 2850, 0]),
        ((Some(100), None, 1), [1150, 0, 0]),
        ((None, Some(1500), 2), [0, 1650, 0]),
    ];
    for ((percent, amount, uses_left), expected) in table {
        let (id, code, show_id) = Default::default();
        let promo = PromoTerms { id, code, show_id, percent, amount, uses_left };
        let mut costs =
            [1000, 3000, 0].map(|amount| Cost { amount, discount: 0, booking_fee: 150 });
        promo.apply(costs.iter_mut());
        assert_eq!(costs.map(Cost::total), expected);
        assert_eq!(costs.map(|cost| cost.with_discount(0).total()), [1150, 3150, 0]);
    }
}
