//! What a place costs: its price, promo codes, the booking fee and tax. Plain functions only.

mod cost;
mod promo_code;

pub use cost::{Cost, included_tax};
pub use promo_code::PromoTerms;
