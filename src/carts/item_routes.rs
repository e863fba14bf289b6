//! Releasing an item, and changing its ticket type.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Cart, CartView, Item, OwnCart, places_of, subscription};
use crate::context::Ctx;
use crate::http::{Json, Path, Reply};
use crate::problem::{Problem, Result};
use crate::shows::Terms;

/// Release one item
///
/// The other dates of its package go with it.
#[utoipa::path(delete, path = "/v1/carts/{id}/items/{item_id}", tag = "Carts",
    security(("bearer" = ["cart"])),
    responses(
        (status = 200, description = "The cart", body = CartView),
        (status = 409, description = "`cart_expired`, `cart_checked_out` or `single_seat_left`")))]
pub async fn release_item(
    State(ctx): State<Ctx>,
    own: OwnCart,
    Path((_, item_id)): Path<(String, String)>,
) -> Result<Reply> {
    ctx.db
        .write("release_item", async move |tx| {
            let mut cart = Cart::lock(tx, &own.id).await?;
            let named = find(&cart, &item_id)?;
            cart.ensure_open()?;
            if named.package_id.is_none() && !own.caller.is_seller() {
                cart.ensure_leaves_no_gap(tx, &own.halls, &named).await?;
            }
            let gone = Vec::from_iter(cart.items.extract_if(.., |item| item.goes_with(&named)));
            places_of(&gone).release(tx, &cart.id).await?;
            cart.save(tx).await?;
            Ok(Reply::tagged(&cart.view()))
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetTicketType {
    #[schema(example = "Concession")]
    ticket_type: String,
}

/// Change an item's ticket type, and so its price
///
/// In a package, the seat changes on every date.
#[utoipa::path(post, path = "/v1/carts/{id}/items/{item_id}/ticket-type", tag = "Carts",
    security(("bearer" = ["cart"])), request_body = SetTicketType,
    responses(
        (status = 200, description = "The cart", body = CartView),
        (status = 409, description = "`cart_expired` or `cart_checked_out`; `wrong_state` if its package has other dates by now")))]
pub async fn set_ticket_type(
    State(ctx): State<Ctx>,
    own: OwnCart,
    Path((_, item_id)): Path<(String, String)>,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("set_ticket_type", async move |tx| {
            let mut cart = Cart::lock(tx, &own.id).await?;
            let named = find(&cart, &item_id)?;
            cart.ensure_open()?;
            let SetTicketType { ticket_type } = body.parse()?;
            let mut items = Vec::from_iter(cart.items.iter_mut().filter(|it| it.goes_with(&named)));
            if let Some(package_id) = &named.package_id {
                subscription::retype(tx, package_id, items, &ticket_type, &own.caller).await?;
            } else {
                let terms = Terms::load(tx, &named.show_id).await?;
                let price = terms.price(&named.category, Some(&ticket_type), &own.caller)?;
                (items[0].ticket_type, items[0].cost) =
                    (price.ticket_type.clone(), named.cost.at_price(price.amount));
            }
            cart.save(tx).await?;
            Ok(Reply::tagged(&cart.view()))
        })
        .await
}

fn find(cart: &Cart, item_id: &str) -> Result<Item> {
    let item = cart.items.iter().find(|item| item.id == item_id);
    item.cloned().ok_or_else(|| Problem::not_found("item"))
}
