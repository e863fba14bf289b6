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
    /// Those that it had tickets for when the request came, in lock order.
    pub show_ids: Vec<String>,
}

#[derive(Clone, sqlx::FromRow)]
struct Owner {
    id: String,
    cart_id: String,
    token_generation: i64,
    /// With spaces between them.
    show_ids: Option<String>,
}

async fn owners(db: Db, _: String, ids: Vec<String>) -> Result<Vec<Result<Owner>>> {
    let found: Vec<Owner> = (db.read().await?)
        .sql(
            "SELECT id, cart_id, token_generation, (SELECT string_agg(show_id, ' ' ORDER BY show_id) FROM
               (SELECT DISTINCT show_id FROM tickets WHERE order_id = orders.id) AS its) AS show_ids
             FROM orders WHERE id = ANY($1)",
        )
        .bind_list(&ids)
        .all()
        .await?;
    let owner = |id| found.iter().find(|it| it.id == id).cloned();
    Ok(ids.into_iter().map(|id| owner(id).ok_or_else(|| Problem::not_found("order"))).collect())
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
        let Owner { id, cart_id: its_cart, token_generation: current_generation, show_ids } =
            ctx.db.batch(owners).ask("", Path::id(parts).await?).await?;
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
        let show_ids = show_ids.unwrap_or_default().split_whitespace().map(String::from).collect();
        Ok(OwnOrder { id, caller, token_generation: generation, show_ids })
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
