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
            let (sign, size) = (if amount < 0 { "-" } else { "" }, amount.abs());
            let unit = 10_i64.pow(digits);
            format!("{sign}{}.{:0width$}", size / unit, size % unit, width = digits as usize)
        }
    }
}

/// `45.00 EUR`.
pub fn with_currency(amount: i64, currency: &str) -> String {
    format!("{} {currency}", decimal(amount, currency))
}

/// That much of an amount that is not negative, rounded half up.
pub fn fraction(amount: i64, numerator: i64, denominator: i64) -> i64 {
    let [amount, numerator, denominator] = [amount, numerator, denominator].map(i128::from);
    ((2 * amount * numerator + denominator) / (2 * denominator)) as i64
}

/// Splits `amount` in proportion to `weights`, of which some are positive and none is negative.
/// Leftover cents go one each from the first that has any weight.
pub fn split(amount: i64, weights: &[i64]) -> Vec<i64> {
    let sum = i128::from(weights.iter().sum::<i64>());
    let rounded_down = |&weight| (i128::from(amount) * i128::from(weight) / sum) as i64;
    let mut shares: Vec<i64> = weights.iter().map(rounded_down).collect();
    let leftover = amount - shares.iter().sum::<i64>();
    let with_weight = shares.iter_mut().zip(weights).filter(|(_, weight)| **weight > 0);
    with_weight.take(leftover as usize).for_each(|(share, _)| *share += 1);
    shares
}

/// Splits `amount` in proportion to the positive `limits`, giving none more than its limit.
pub fn share_out(amount: i64, limits: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let limits: Vec<i64> = limits.into_iter().map(|limit| limit.max(0)).collect();
    if amount >= limits.iter().sum() { limits } else { split(amount, &limits) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_follow_the_currency() {
        assert_eq!(decimal(4505, "EUR"), "45.05");
        assert_eq!(decimal(-5, "EUR"), "-0.05");
        assert_eq!(decimal(-1050, "JPY"), "-1050");
        assert_eq!(decimal(1050, "KWD"), "1.050");
    }

    #[test]
    fn shares_add_up_and_keep_within_their_limits() {
        assert_eq!(share_out(100, [300, 100]), [75, 25]);
        assert_eq!(share_out(5, [0, 10, -4, 10, 10]), [0, 2, 0, 2, 1]);
        assert_eq!(share_out(50, [10, -4, 20]), [10, 0, 20]);
        assert_eq!(share_out(0, [0, 0]), [0, 0]);
    }
}
