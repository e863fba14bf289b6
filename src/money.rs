//! Amounts are integers in a currency's ISO 4217 minor unit.

use iso_currency::Currency;

pub const MAX_AMOUNT: i64 = 1_000_000_000_000;

/// Digits after the decimal point, or `None` for a code that is not money, such as gold.
pub fn decimals(currency: &str) -> Option<u32> {
    Currency::from_code(currency)?.exponent().map(u32::from)
}

/// `4500` in EUR is `45.00`; `1050` in JPY is `1050`.
pub fn decimal(amount: i64, currency: &str) -> String {
    match decimals(currency).unwrap_or(0) {
        0 => amount.to_string(),
        digits => {
            let unit = 10_i64.pow(digits);
            format!("{}.{:0width$}", amount / unit, amount % unit, width = digits as usize)
        }
    }
}

/// The tax inside a price that includes it.
pub fn included_tax(amount: i64, basis_points: i64) -> i64 {
    divide_half_up(amount * basis_points, 10_000 + basis_points)
}

pub fn percent_of(amount: i64, percent: i64) -> i64 {
    divide_half_up(amount * percent, 100)
}

fn divide_half_up(dividend: i64, divisor: i64) -> i64 {
    (2 * dividend + divisor) / (2 * divisor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_follow_the_currency() {
        assert_eq!(decimal(4505, "EUR"), "45.05");
        assert_eq!(decimal(1050, "JPY"), "1050");
        assert_eq!(decimal(1050, "KWD"), "1.050");
    }

    #[test]
    fn tax_rounds_half_up() {
        assert_eq!(included_tax(2500, 1000), 227);
        assert_eq!(included_tax(3, 2000), 1);
        assert_eq!(included_tax(MAX_AMOUNT, 10_000), MAX_AMOUNT / 2);
    }
}
