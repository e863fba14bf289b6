//! The cost of one place.

use serde::{Deserialize, Serialize};

use crate::money;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, sqlx::FromRow)]
pub struct Cost {
    /// The price, after `discount` and without the fee.
    pub amount: i64,
    pub discount: i64,
    /// Fixed when the place was held, and kept while it is free in case its price changes.
    #[serde(default)]
    pub booking_fee: i64,
}

impl Cost {
    pub fn full_price(self) -> i64 {
        self.amount + self.discount
    }

    /// A free ticket has no fee.
    pub fn fee(self) -> i64 {
        if self.amount > 0 { self.booking_fee } else { 0 }
    }

    pub fn total(self) -> i64 {
        self.amount + self.fee()
    }

    pub fn at_price(self, price: i64) -> Cost {
        Cost { amount: price, discount: 0, ..self }
    }

    /// In place of any earlier discount. The fee is never discounted.
    pub fn with_discount(self, discount: i64) -> Cost {
        let discount = discount.min(self.full_price());
        Cost { amount: self.full_price() - discount, discount, ..self }
    }
}

/// The tax inside an amount that includes it.
pub fn included_tax(amount: i64, basis_points: i64) -> i64 {
    money::fraction(amount, basis_points, 10_000 + basis_points)
}

#[test]
fn tax_rounds_half_up() {
    let most = 20_000 * money::MAX_AMOUNT;
    for (amount, rate, tax) in
        [(2500, 1000, 227), (3, 2000, 1), (7, 0, 0), (most, 10_000, most / 2)]
    {
        assert_eq!(included_tax(amount, rate), tax, "{amount} at {rate}");
    }
}
