//! Who may use an order.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::order::Order;
use crate::auth::Caller;
use crate::context::{Context, Ctx};
use crate::http::Path;
use crate::problem::{Problem, Result};
use crate::tokens::Token;

/// The order in the path, with a caller who has its token, has its cart's, or is a seller.
#[derive(Clone)]
pub struct OwnOrder {
    pub id: String,
    pub show_id: String,
    pub caller: Caller,
}

impl FromRequestParts<Ctx> for OwnOrder {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<OwnOrder> {
        let caller = Caller::from_request_parts(parts, ctx).await?;
        let token = caller.token_unless_seller()?;
        let id = Path::id(parts).await?;
        let (show_id, its_cart, current_generation): (String, String, i64) =
            (ctx.db.read().await?)
                .sql("SELECT show_id, cart_id, token_generation FROM orders WHERE id = $1")
                .bind(&id)
                .optional()
                .await?
                .ok_or_else(|| Problem::not_found("order"))?;
        let generation = match token {
            None => current_generation,
            // Replacing the link ends the cart's token too, or it would show the new codes.
            Some(Token::Cart { cart_id, .. }) if *cart_id == its_cart => 0,
            Some(Token::Order { order_id, generation }) if *order_id == id => *generation,
            Some(_) => return Err(Problem::not_found("order")),
        };
        if generation != current_generation {
            return Err(Caller::unknown());
        }
        Ok(OwnOrder { id, show_id, caller })
    }
}

impl Order {
    pub(super) fn token(&self, ctx: &Context) -> String {
        ctx.tokens.for_order(&self.id, self.token_generation)
    }

    /// The token is in the fragment, which never reaches a server's log.
    pub(super) fn link(&self, ctx: &Context) -> String {
        format!("{}/order#{}", ctx.public_url, self.token(ctx))
    }
}
