//! Carts as the API shows them.

use serde::Serialize;
use utoipa::ToSchema;

use super::buyer::Buyer;
use super::cart::{Cart, CartStatus};
use super::item::Item;
use crate::clock::Time;
use crate::context::tokens::Tokens;
use crate::http::{ETag, Tagged};
use crate::metadata::Metadata;

#[derive(Serialize, ToSchema)]
#[schema(as = Cart)]
pub struct CartView {
    pub id: String,
    /// The show that it was opened for. Each item names its own.
    #[schema(value_type = Option<String>, required)]
    show_id: String,
    status: CartStatus,
    items: Vec<ItemView>,
    #[schema(required = false)]
    donation: i64,
    /// Items, fees and donation.
    total: i64,
    currency: String,
    #[schema(value_type = Option<Time>, required)]
    expires_at: Time,
    buyer: Buyer,
    #[schema(required)]
    pub promo_code: Option<String>,
    #[schema(required)]
    order_id: Option<String>,
    /// The shows whose waiting rooms it has come through. Left out while there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    passes_for: Vec<String>,
    /// An offer to somebody on the waiting list takes no more places. Left out for other carts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    is_offer: bool,
    #[schema(required = false)]
    metadata: Metadata,
    etag: ETag,
    /// The credential for this cart and its order. Only the answer that opens the cart has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    token: Option<String>,
}

/// A seat or a standing place, priced when it was held.
#[derive(Serialize, ToSchema)]
#[schema(as = Item)]
struct ItemView {
    id: String,
    show_id: String,
    #[schema(required)]
    seat_id: Option<i64>,
    #[schema(required)]
    area_id: Option<i64>,
    label: String,
    category: String,
    /// A wheelchair place.
    #[schema(required = false)]
    accessible: bool,
    ticket_type: String,
    /// The price, after `discount` and without `fee`.
    amount: i64,
    discount: i64,
    /// The booking fee, fixed when the place was held. A free place has none.
    #[schema(required = false)]
    fee: i64,
    /// The seat that was asked for, if this one is its substitute.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    substitute_for: Option<i64>,
    /// If it is one date of a package, whose price `amount` is then a share of.
    package_id: Option<String>,
    /// With `package_id`: the seat's label on the first date. The items of one subscription share both.
    package_seat: Option<String>,
}

impl Tagged for CartView {
    fn etag(&self) -> ETag {
        self.etag
    }
}

impl Cart {
    pub fn view(&self) -> CartView {
        CartView {
            id: self.id.clone(),
            show_id: self.show_id.clone(),
            status: self.status,
            items: self.items.iter().map(Item::view).collect(),
            donation: self.donation,
            total: self.donation + self.items.iter().map(|item| item.cost.total()).sum::<i64>(),
            currency: self.currency.clone(),
            expires_at: self.expires_at,
            buyer: self.buyer.clone(),
            promo_code: self.promo.as_ref().map(|promo| promo.code.clone()),
            order_id: self.order_id.clone(),
            passes_for: self.passes_for.clone(),
            is_offer: self.offered_to.is_some(),
            metadata: self.metadata.clone(),
            etag: ETag { version: self.version, expired: self.status == CartStatus::Expired },
            token: None,
        }
    }

    pub fn view_with_token(&self, tokens: &Tokens) -> CartView {
        CartView { token: Some(tokens.for_cart(&self.id, &self.show_id)), ..self.view() }
    }
}

impl Item {
    fn view(&self) -> ItemView {
        ItemView {
            id: self.id.clone(),
            show_id: self.show_id.clone(),
            seat_id: self.seat_id,
            area_id: self.area_id,
            label: self.label.clone(),
            category: self.category.clone(),
            accessible: self.accessible,
            ticket_type: self.ticket_type.clone(),
            amount: self.cost.amount,
            discount: self.cost.discount,
            fee: self.cost.fee(),
            substitute_for: self.substitute_for,
            package_id: self.package_id.clone(),
            package_seat: self.package_seat.clone(),
        }
    }
}
