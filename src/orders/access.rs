//! Who may use an order.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::store::LockedOrder;
use crate::auth::{Caller, Role};
use crate::books::Order;
use crate::context::tokens::Token;
use crate::context::{Context, Ctx};
use crate::db::{Db, Tx};
use crate::http::Path;
use crate::problem::{Problem, Result};

/// The order in the path, with a caller who has its token, has its cart's, or is a seller.
#[derive(Clone)]
pub struct OwnOrder {
    pub id: String,
    pub caller: Caller,
    token_generation: i64,
}

impl FromRequestParts<Ctx> for OwnOrder {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<OwnOrder> {
        OwnOrder::in_path(parts, ctx, Role::Seller).await
    }
}

/// The same, or with a viewer's key.
pub struct VisibleOrder(pub OwnOrder);

impl FromRequestParts<Ctx> for VisibleOrder {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<VisibleOrder> {
        OwnOrder::in_path(parts, ctx, Role::Viewer).await.map(VisibleOrder)
    }
}

impl OwnOrder {
    async fn in_path(parts: &mut Parts, ctx: &Ctx, role: Role) -> Result<OwnOrder> {
        let caller = Caller::from_request_parts(parts, ctx).await?;
        let token = caller.token_unless(role)?;
        let id = Path::id(parts).await?;
        let (its_cart, current_generation): (String, i64) = (ctx.db.read().await?)
            .sql("SELECT cart_id, token_generation FROM orders WHERE id = $1")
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
        Ok(OwnOrder { id, caller, token_generation: generation })
    }

    pub async fn read(&self, db: &Db) -> Result<Order> {
        let order = Order::read(db, &self.id).await?;
        self.ensure_still_own(&order).map(|()| order)
    }

    pub async fn lock(&self, tx: &mut Tx) -> Result<LockedOrder> {
        let order = LockedOrder::lock(tx, &self.id).await?;
        self.ensure_still_own(&order).map(|()| order)
    }

    /// A reissue since the first check would hand the new codes to the holder of the old link.
    fn ensure_still_own(&self, order: &Order) -> Result<()> {
        let is_own = matches!(self.caller, Caller::Staff(_))
            || order.token_generation == self.token_generation;
        is_own.then_some(()).ok_or_else(Caller::unknown)
    }
}

impl Order {
    pub(super) fn token(&self, ctx: &Context) -> String {
        ctx.tokens.for_order(&self.id, self.token_generation)
    }

    /// The token is in the fragment, which never reaches a server's log.
    pub fn link(&self, ctx: &Context) -> String {
        format!("{}/order#{}", ctx.public_url, self.token(ctx))
    }
}
