//! Who may use a cart.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::cart::Cart;
use super::client::Client;
use super::passes::IsLive;
use crate::auth::{Caller, Role};
use crate::context::Ctx;
use crate::context::tokens::Token;
use crate::http::{Json, Path};
use crate::problem::{Problem, Result};
use crate::queue::{Pass, Rooms};
use crate::seats::HallCache;
use crate::shows::Terms;

/// The cart in the path, with a caller who has its token or is a seller.
#[derive(Clone)]
pub struct OwnCart {
    pub id: String,
    /// The show that the request is about: the cart's, unless a hold names another.
    pub show_id: String,
    pub caller: Caller,
    /// `None` for staff, and where the rate limit is off.
    pub client: Option<Client>,
    /// The show of the pass that the request brings, and what its room says to it.
    pub(super) pass: Option<(String, Result<Option<Pass>>)>,
    pub(super) is_live: IsLive,
    pub(super) halls: Arc<HallCache>,
    rooms: Arc<Rooms>,
}

impl OwnCart {
    /// A malformed `show_id` is left for the hold to refuse in its turn.
    pub(super) async fn for_hold(self, ctx: &Ctx, body: &Json) -> Result<OwnCart> {
        let show_id = body.text("show_id").unwrap_or(&self.show_id).to_owned();
        let own = self.with_pass(ctx, body, Some(&show_id)).await?;
        Ok(OwnCart { show_id, ..own })
    }

    pub(super) fn ensure_can_add_to(&self, cart: &Cart, terms: &Terms) -> Result<()> {
        terms.status.ensure_visible_to(&self.caller).and(cart.ensure_open())
    }

    pub(super) fn pass_in_turn(&self) -> Option<&Pass> {
        self.pass.as_ref()?.1.as_ref().ok()?.as_ref()
    }

    pub(super) async fn with_pass(
        mut self,
        ctx: &Ctx,
        body: &Json,
        only_for: Option<&str>,
    ) -> Result<OwnCart> {
        if let Some(text) = body.text("queue_pass").filter(|_| !self.caller.is_seller()) {
            let pass = Pass::read(&ctx.tokens, text)?;
            let show_id = only_for.unwrap_or(&pass.show_id).to_owned();
            let turn = self.rooms.admit(pass.for_show(&show_id)?, body.names("access_code"));
            self.pass = Some((show_id, Box::pin(turn).await));
        }
        Ok(self)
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
        let (is_live, halls, rooms) = (wired(parts), wired(parts), wired(parts));
        Ok(OwnCart { id, show_id, caller, client, pass: None, is_live, halls, rooms })
    }
}

fn wired<T: Clone + Send + Sync + 'static>(parts: &Parts) -> T {
    parts.extensions.get().cloned().expect("the router gives it to every request")
}
