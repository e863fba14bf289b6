//! Opening, reading and editing carts.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::cart::{CartStatus, places_of};
use super::{Buyer, Cart, CartBatches, CartView, OwnCart, hold_any, hold_named, promo_routes};
use crate::auth::{Seller, Shopper};
use crate::context::Ctx;
use crate::http::{IfMatch, IfNoneMatch, Json, List, Page, Params, Path, Reply, Routes};
use crate::metadata::Metadata;
use crate::pricing::PromoTerms;
use crate::problem::{Checks, Problem, Result};
use crate::{money, text};

pub fn routes() -> Routes {
    promo_routes::routes()
        .routes(routes!(create_cart, list_carts))
        .routes(routes!(get_cart, edit_cart, delete_cart))
        .routes(routes!(hold_named::hold_seats))
        .routes(routes!(hold_any::hold_best_available))
        .routes(routes!(hold_any::hold_standing_places))
        .routes(routes!(release_item))
        .routes(routes!(set_ticket_type))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewCart {
    show_id: String,
    /// Its order inherits it.
    #[serde(default)]
    metadata: Metadata,
}

/// Open a cart
///
/// It lasts the show's `hold_seconds`. Keep its `token`: no other answer has it.
#[utoipa::path(post, path = "/v1/carts", tag = "Carts", security((), ("bearer" = [])),
    request_body = NewCart,
    responses(
        (status = 201, description = "The cart, with its token", body = CartView,
            headers(("Location" = String, description = "The cart's path"))),
        (status = 403, description = "`forbidden`: a viewer's key only reads"),
        (status = 404, description = "No such show, or a draft"),
        (status = 409, description = "`not_on_sale`")))]
async fn create_cart(
    State(ctx): State<Ctx>,
    Extension(carts): Extension<Arc<CartBatches>>,
    Shopper(caller): Shopper,
    body: Json,
) -> Result<Reply> {
    let NewCart { show_id, metadata } = body.parse()?;
    let cart = carts.open.ask(&show_id, (caller, metadata.checked()?)).await?;
    Ok(Reply::tagged(&cart.view_with_token(&ctx.tokens))
        .created_at(format!("/v1/carts/{}", cart.id)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct CartFilter {
    show_id: Option<String>,
    status: Option<CartStatus>,
}

/// List carts
#[utoipa::path(get, path = "/v1/carts", tag = "Carts", security(("bearer" = ["seller"])),
    params(CartFilter, Page),
    responses((status = 200, description = "Newest first", body = List<CartView>)))]
async fn list_carts(
    State(ctx): State<Ctx>,
    _: Seller,
    Params(filter): Params<CartFilter>,
    page: Page,
) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    let now = conn.now;
    let mut carts: Vec<Cart> = conn
        .sql(
            "SELECT * FROM carts WHERE id < $1 AND show_id = COALESCE($2, show_id)
               AND ($3 IS NULL OR $3 = CASE WHEN order_id IS NOT NULL THEN 'checked_out'
                                            WHEN expires_at <= $4 THEN 'expired' ELSE 'open' END)
             ORDER BY id DESC LIMIT $5",
        )
        .bind(page.before_id()?)
        .bind(filter.show_id)
        .bind(filter.status)
        .bind(now)
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    carts.iter_mut().for_each(|cart| cart.set_status(now));
    let views = carts.iter().map(Cart::view).collect();
    Ok(Reply::ok(&page.list(views, |cart: &CartView| cart.id.clone())))
}

/// Read a cart
#[utoipa::path(get, path = "/v1/carts/{id}", tag = "Carts", security(("bearer" = ["cart"])),
    responses((status = 200, description = "The cart", body = CartView)))]
async fn get_cart(State(ctx): State<Ctx>, own: OwnCart, known: IfNoneMatch) -> Result<Reply> {
    let (cart, _) = Cart::load(&mut ctx.db.read().await?, &own.id).await?;
    Ok(Reply::tagged(&cart.view()).unless(&known))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CartPatch {
    #[serde(default)]
    buyer: Buyer,
    /// Null removes the code. Sending it again, as the only member, checks how many uses are left.
    #[schema(max_length = 50, example = "FRIENDS")]
    promo_code: Option<String>,
    /// Added to the total, untaxed.
    #[serde(default)]
    #[schema(minimum = 0, maximum = 1_000_000_000_000_i64)]
    donation: i64,
    #[serde(default)]
    metadata: Metadata,
}

const READ_ONLY: &[&str] = &[
    "id",
    "show_id",
    "status",
    "items",
    "total",
    "currency",
    "expires_at",
    "order_id",
    "etag",
    "token",
];

/// Set the buyer, the promo code, a donation or the metadata
#[utoipa::path(patch, path = "/v1/carts/{id}", tag = "Carts", security(("bearer" = ["cart"])),
    request_body = CartPatch,
    responses(
        (status = 200, description = "The cart", body = CartView),
        (status = 409, description = "`cart_expired` or `cart_checked_out`")))]
async fn edit_cart(
    State(ctx): State<Ctx>,
    own: OwnCart,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("edit_cart", async move |tx| {
            let (mut cart, _) = Cart::lock_unchanged(tx, &own.id, &if_match).await?;
            let seen = cart.view();
            let patch: CartPatch = body.patch(&seen, READ_ONLY)?;
            let mut checks = Checks::default();
            checks.number("/donation", patch.donation, 0..=money::MAX_AMOUNT);
            patch.metadata.check(&mut checks);
            checks.finish()?;
            (cart.donation, cart.metadata) = (patch.donation, patch.metadata);
            cart.buyer = patch.buyer.checked()?;
            // A client that sends back what it read must keep its prices.
            if patch.promo_code != seen.promo_code || body.is_only("promo_code") {
                cart.promo = match patch.promo_code.filter(|code| !code.trim().is_empty()) {
                    Some(code) => {
                        let is_guess =
                            cart.promo.as_ref().is_none_or(|has| has.code != text::fold(&code));
                        let guesser = own.client.as_ref().filter(|_| is_guess);
                        Some(PromoTerms::find(tx, &code, &cart.show_id, guesser).await?)
                    }
                    None => None,
                };
            }
            cart.save(tx).await?;
            Ok(Reply::tagged(&cart.view()))
        })
        .await
}

/// Give up a cart and all that it holds
#[utoipa::path(delete, path = "/v1/carts/{id}", tag = "Carts", security(("bearer" = ["cart"])),
    responses(
        (status = 204, description = "Gone"),
        (status = 409, description = "`cart_expired` or `cart_checked_out`"),
        (status = 412)))]
async fn delete_cart(
    State(ctx): State<Ctx>,
    own: OwnCart,
    if_match: IfMatch,
) -> Result<StatusCode> {
    ctx.db
        .write("delete_cart", async move |tx| {
            let (cart, _) = Cart::lock_unchanged(tx, &own.id, &if_match).await?;
            places_of(&cart.items).release(tx, &cart.id).await?;
            tx.sql("DELETE FROM carts WHERE id = $1").bind(&cart.id).run().await?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}

/// Release one item
#[utoipa::path(delete, path = "/v1/carts/{id}/items/{item_id}", tag = "Carts",
    security(("bearer" = ["cart"])),
    responses(
        (status = 200, description = "The cart", body = CartView),
        (status = 409, description = "`cart_expired` or `cart_checked_out`")))]
async fn release_item(
    State(ctx): State<Ctx>,
    own: OwnCart,
    Path((_, item_id)): Path<(String, String)>,
) -> Result<Reply> {
    ctx.db
        .write("release_item", async move |tx| {
            let (mut cart, _) = Cart::lock(tx, &own.id).await?;
            let item = cart.items.remove(position(&cart, &item_id)?);
            cart.ensure_open()?;
            places_of([&item]).release(tx, &cart.id).await?;
            cart.save(tx).await?;
            Ok(Reply::tagged(&cart.view()))
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SetTicketType {
    #[schema(example = "Concession")]
    ticket_type: String,
}

/// Change an item's ticket type, and so its price
#[utoipa::path(post, path = "/v1/carts/{id}/items/{item_id}/ticket-type", tag = "Carts",
    security(("bearer" = ["cart"])), request_body = SetTicketType,
    responses(
        (status = 200, description = "The cart", body = CartView),
        (status = 409, description = "`cart_expired` or `cart_checked_out`")))]
async fn set_ticket_type(
    State(ctx): State<Ctx>,
    own: OwnCart,
    Path((_, item_id)): Path<(String, String)>,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("set_ticket_type", async move |tx| {
            let (mut cart, terms) = Cart::lock(tx, &own.id).await?;
            let index = position(&cart, &item_id)?;
            cart.ensure_open()?;
            let SetTicketType { ticket_type } = body.parse()?;
            let item = &mut cart.items[index];
            let price = terms.price(&item.category, Some(&ticket_type), &own.caller)?;
            (item.ticket_type, item.cost) =
                (price.ticket_type.clone(), item.cost.at_price(price.amount));
            cart.save(tx).await?;
            Ok(Reply::tagged(&cart.view()))
        })
        .await
}

fn position(cart: &Cart, item_id: &str) -> Result<usize> {
    cart.items.iter().position(|item| item.id == item_id).ok_or_else(|| Problem::not_found("item"))
}
