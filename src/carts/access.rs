//! Who may use a cart.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::cart::Cart;
use super::client::Client;
use crate::auth::{Caller, Role};
use crate::context::Ctx;
use crate::context::tokens::Token;
use crate::http::{Json, Path};
use crate::problem::{Problem, Result};
use crate::seats::HallCache;

/// The cart in the path, with a caller who has its token or is a seller.
#[derive(Clone)]
pub struct OwnCart {
    pub id: String,
    /// The show that the request is about: the cart's, unless a hold names another.
    pub show_id: String,
    pub caller: Caller,
    /// `None` for staff, and where the rate limit is off.
    pub client: Option<Client>,
    pub halls: Arc<HallCache>,
}

impl OwnCart {
    /// A malformed `show_id` is left for the hold to refuse in its turn.
    pub(super) fn for_hold(self, body: &Json) -> OwnCart {
        OwnCart { show_id: body.text("show_id").map_or(self.show_id, String::from), ..self }
    }
}

impl FromRequestParts<Ctx> for OwnCart {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<OwnCart> {
        let caller = Caller::from_request_parts(parts, ctx).await?;
        let token = caller.token_unless(Role::Seller)?;
        let id = Path::id(parts).await?;
        let show_id = match token {
            Some(Token::Cart { cart_id, show_id }) if *cart_id == id => show_id.clone(),
            Some(_) => return Err(Problem::not_found("cart")),
            None => Cart::load(&mut ctx.db.read().await?, &id).await?.show_id,
        };
        let client = token.and(parts.extensions.remove());
        let halls = parts.extensions.get().cloned().expect("the router has a cache of halls");
        Ok(OwnCart { id, show_id, caller, client, halls })
    }
}
