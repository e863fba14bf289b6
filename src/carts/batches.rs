//! The two things that a whole crowd does with carts, each done for many at once.

use std::sync::Arc;

use super::access_code::Access;
use super::cart::Cart;
use super::client::Client;
use crate::auth::Caller;
use crate::db::{Batch, Conn, Db, Lane};
use crate::metadata::Metadata;
use crate::problem::Result;
use crate::shows::Terms;

#[derive(Clone)]
pub struct Opening {
    pub caller: Caller,
    pub client: Option<Client>,
    pub access_code: Option<String>,
    pub metadata: Metadata,
}

/// Both are keyed by the show.
pub struct CartBatches {
    pub open: Batch<Opening, Cart>,
    /// By the cart's id.
    pub load: Batch<String, (Cart, Terms)>,
}

impl CartBatches {
    pub fn new(db: &Db) -> Arc<CartBatches> {
        Arc::new(CartBatches { open: db.batch(open), load: db.batch(load) })
    }
}

async fn open(db: Db, show_id: String, asked: Vec<Opening>) -> Result<Vec<Result<Cart>>> {
    let has_seller = asked.iter().any(|it| it.caller.is_seller());
    let lane = if has_seller { Lane::Paying } else { Lane::Arriving };
    let write = db.write("open_carts", async move |tx| {
        let (terms, mut carts) = (Terms::load(tx, &show_id).await?, Vec::new());
        for opening in asked {
            carts.push(opening.cart(tx, &terms).await);
        }
        Cart::insert_alike(tx, carts.iter().flatten().collect()).await?;
        Ok(carts)
    });
    lane.carry(write).await
}

impl Opening {
    async fn cart(self, conn: &mut Conn, terms: &Terms) -> Result<Cart> {
        let Opening { caller, client, access_code, metadata } = self;
        terms.status.ensure_visible_to(&caller)?;
        let mut cart = Cart { metadata, ..Cart::new(conn.random.id("cart"), terms, conn.now) };
        if let Some(code) = access_code.filter(|_| terms.is_presale_for(&caller, conn.now)) {
            // A package's code will do, as its holder needs a cart too.
            let access = Access::find(conn, &code, &terms.show_id, |_| true, client.as_ref());
            cart.access = access.await?;
        }
        terms.ensure_on_sale(&caller, !cart.access.is_empty(), conn.now).map(|()| cart)
    }
}

async fn load(db: Db, show_id: String, ids: Vec<String>) -> Result<Vec<Result<(Cart, Terms)>>> {
    Cart::load_each_for(&mut db.read().await?, &ids, &show_id).await
}
