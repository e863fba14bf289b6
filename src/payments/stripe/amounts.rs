//! Where Stripe's units differ from ISO 4217's.

use crate::money;

/// `None` if Stripe has no way to write the amount.
pub fn to_stripe(amount: i64, currency: &str) -> Option<i64> {
    match currency {
        "ISK" | "UGX" => Some(amount * 100),
        "MGA" => (amount % 100 == 0).then_some(amount / 100),
        _ if money::decimals(currency) == Some(3) => (amount % 10 == 0).then_some(amount),
        _ => Some(amount),
    }
}

/// Stripe writes the currency in lower case.
pub fn from_stripe(amount: i64, currency: &str) -> i64 {
    match &*currency.to_uppercase() {
        "ISK" | "UGX" => amount / 100,
        "MGA" => amount * 100,
        _ => amount,
    }
}

/// For other currencies Stripe's own refusal is passed on.
pub fn minimum_charge(currency: &str) -> i64 {
    match currency {
        "USD" | "EUR" | "JPY" => 50,
        "GBP" => 30,
        _ => 1,
    }
}
