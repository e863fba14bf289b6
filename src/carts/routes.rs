//! Opening, reading and editing carts.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::cart::CartStatus;
use super::opening::{Opened, Opening};
use super::{
    Buyer, Cart, CartView, Client, IsLive, OwnCart, hold_best, hold_named, hold_package,
    hold_standing, item_routes, passes, presale_routes, promo_routes,
};
use crate::auth::{Seller, Shopper};
use crate::context::Ctx;
use crate::db::Lane;
use crate::http::{IfMatch, IfNoneMatch, Json, List, Page, Params, Reply, Routes};
use crate::metadata::Metadata;
use crate::problem::{Checks, Result};
use crate::queue::{Pass, Rooms};
use crate::waitlist::EntryStatus;
use crate::{money, text};

pub fn routes() -> Routes {
    promo_routes::routes()
        .merge(presale_routes::routes())
        .routes(routes!(create_cart, list_carts))
        .routes(routes!(get_cart, edit_cart, delete_cart))
        .routes(routes!(hold_named::hold_seats))
        .routes(routes!(hold_best::hold_best_available))
        .routes(routes!(hold_standing::hold_standing_places))
        .routes(routes!(hold_package::hold_package))
        .routes(routes!(passes::present_queue_pass))
        .routes(routes!(item_routes::release_item))
        .routes(routes!(item_routes::set_ticket_type))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewCart {
    show_id: String,
    /// Before the show's sales start. The cart keeps it for its holds.
    access_code: Option<String>,
    /// Once a show with a waiting room is on sale, when it is this pass's turn.
    queue_pass: Option<String>,
    /// Its order inherits it.
    #[serde(default)]
    metadata: Metadata,
}

/// Open a cart
///
/// It lasts the show's `hold_seconds`, and can hold places of other shows too. Keep its `token`: no other answer has it.
#[utoipa::path(post, path = "/v1/carts", tag = "Carts", security((), ("bearer" = [])),
    request_body = NewCart,
    responses(
        (status = 200, description = "The open cart that `queue_pass` has already, with its token", body = CartView),
        (status = 201, description = "The cart, with its token", body = CartView,
            headers(("Location" = String, description = "The cart's path"))),
        (status = 403, description = "`queue_pass_required`; or `forbidden`: a viewer's key only reads"),
        (status = 404, description = "No such show, or a draft"),
        (status = 409, description = "`not_on_sale`, `queue_turn_not_reached` or `queue_turn_over`")))]
async fn create_cart(
    State(ctx): State<Ctx>,
    Extension(rooms): Extension<Arc<Rooms>>,
    Extension(is_live): Extension<IsLive>,
    Shopper(caller): Shopper,
    client: Option<Extension<Client>>,
    body: Json,
) -> Result<Reply> {
    let NewCart { show_id, access_code, queue_pass, metadata } = body.parse()?;
    let (client, metadata) = (client.map(|Extension(client)| client), metadata.checked()?);
    let mut pass = None;
    if let Some(text) = queue_pass.filter(|_| !caller.is_seller()) {
        let signed = Pass::read(&ctx.tokens, &text)?.for_show(&show_id)?;
        pass = rooms.admit(signed, access_code.is_some()).await?;
    }
    // Whoever has waited their turn must not be turned away by those who are still arriving.
    let lane = if pass.is_some() { Lane::Holding } else { Lane::current() };
    let opening =
        Opening { show_id: show_id.clone(), caller, client, access_code, pass, is_live, metadata };
    let reply = |cart: &Cart| Reply::tagged(&cart.view_with_token(&ctx.tokens));
    Ok(match lane.carry(ctx.db.write_together(&show_id, Arc::new(opening))).await? {
        Opened::New(cart) => reply(&cart).created_at(format!("/v1/carts/{}", cart.id)),
        Opened::Before(cart) => reply(&cart),
    })
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct CartFilter {
    /// Those opened for this show, or with places in it.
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
            "SELECT * FROM carts WHERE id < $1 AND (show_id = COALESCE($2, show_id)
                 OR $2 IN (SELECT value FROM jsonb_array_elements_text(other_show_ids) AS value))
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
    let cart = Cart::load(&mut ctx.db.read().await?, &own.id).await?;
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
    "passes_for",
    "is_offer",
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
            let mut cart = Cart::lock_unchanged(tx, &own.id, &if_match).await?;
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
                        Some(cart.find_promo(tx, &code, guesser).await?)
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
            let cart = Cart::lock_unchanged(tx, &own.id, &if_match).await?;
            cart.end_offer(tx, EntryStatus::Lapsed).await?;
            cart.delete(tx).await?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}
