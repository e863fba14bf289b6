//! One date of the programme.

use serde::Serialize;
use utoipa::ToSchema;

use super::counts::Stock;
use crate::shows::Show;
use crate::text;

const NEARLY_FULL_PERCENT: i64 = 10;

/// Its counts are of seats and standing places that have a public price, and are not blocked.
#[derive(Serialize, ToSchema)]
pub struct Listing {
    pub show: Show,
    pub availability: Availability,
    pub capacity: i64,
    pub available: i64,
    /// These may come back.
    pub held: i64,
    /// The lowest default price of an available place, with its booking fee. It is 0 only if all
    /// of them are free.
    #[schema(required)]
    pub price_from: Option<i64>,
    /// The booking fee that `price_from` includes.
    price_from_fee: i64,
}

/// `nearly_full` has a tenth or less left. `all_held` has nothing left but places that may come back.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ListingAvailability)]
pub enum Availability {
    Available,
    NearlyFull,
    AllHeld,
    SoldOut,
}

impl Listing {
    pub fn new(show: Show, categories: &[Stock]) -> Listing {
        let (mut capacity, mut available, mut held, mut prices) = (0, 0, 0, Vec::new());
        for stock in categories {
            let mut public = show.prices.iter().filter(|price| !price.staff_only);
            if let Some(price) = public.find(|price| text::same(&price.category, &stock.category)) {
                capacity += stock.capacity;
                available += stock.available;
                held += stock.held;
                prices.extend((stock.available > 0).then_some(price.amount));
            }
        }
        let availability = match (available, held) {
            (0, 0) => Availability::SoldOut,
            (0, _) => Availability::AllHeld,
            _ if available * 100 <= capacity * NEARLY_FULL_PERCENT => Availability::NearlyFull,
            _ => Availability::Available,
        };
        let lowest = prices.into_iter().min_by_key(|&amount| (amount == 0, amount));
        let price_from_fee = if lowest > Some(0) { show.ticket_fee } else { 0 };
        let price_from = lowest.map(|amount| amount + price_from_fee);
        Listing { show, availability, capacity, available, held, price_from, price_from_fee }
    }
}
