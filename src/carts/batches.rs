//! The two things that a whole crowd does with carts, each done for many at once.

use std::sync::Arc;

use super::cart::Cart;
use crate::auth::Caller;
use crate::db::{Batch, Db, Lane};
use crate::metadata::Metadata;
use crate::problem::Result;
use crate::shows::Terms;

/// Both are keyed by the show.
pub struct CartBatches {
    pub open: Batch<(Caller, Metadata), Cart>,
    /// By the cart's id.
    pub load: Batch<String, (Cart, Terms)>,
}

impl CartBatches {
    pub fn new(db: &Db) -> Arc<CartBatches> {
        Arc::new(CartBatches { open: db.batch(open), load: db.batch(load) })
    }
}

async fn open(
    db: Db,
    show_id: String,
    asked: Vec<(Caller, Metadata)>,
) -> Result<Vec<Result<Cart>>> {
    let has_seller = asked.iter().any(|(caller, _)| caller.is_seller());
    let lane = if has_seller { Lane::Paying } else { Lane::Arriving };
    let write = db.write("open_carts", async move |tx| {
        let (terms, now) = (Terms::load(tx, &show_id).await?, tx.now);
        let cart_for = |(caller, metadata)| {
            terms.status.ensure_visible_to(&caller)?;
            terms.ensure_on_sale(&caller, now)?;
            Ok(Cart { metadata, ..Cart::new(tx.random.id("cart"), &show_id, &terms, now) })
        };
        let carts: Vec<_> = asked.into_iter().map(cart_for).collect();
        Cart::insert_alike(tx, carts.iter().flatten().collect()).await?;
        Ok(carts)
    });
    lane.carry(write).await
}

async fn load(db: Db, _: String, ids: Vec<String>) -> Result<Vec<Result<(Cart, Terms)>>> {
    Cart::load_each(&mut db.read().await?, &ids).await
}
