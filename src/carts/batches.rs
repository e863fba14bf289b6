//! The two things that a whole crowd does with carts, each done for many at once.

use std::sync::Arc;

use super::access_code::Access;
use super::cart::Cart;
use super::client::Client;
use super::passes::{self, IsLive, Use};
use crate::auth::Caller;
use crate::db::{Batch, Conn, Db, Lane, Tx};
use crate::metadata::Metadata;
use crate::problem::Result;
use crate::queue::Pass;
use crate::shows::Terms;

#[derive(Clone)]
pub struct Opening {
    pub caller: Caller,
    pub client: Option<Client>,
    pub access_code: Option<String>,
    /// Whose turn it is.
    pub pass: Option<Pass>,
    pub is_live: IsLive,
    pub metadata: Metadata,
}

#[derive(Clone)]
pub enum Opened {
    New(Cart),
    /// The open cart that its pass has.
    Before(Cart),
}

/// Both are keyed by the show.
pub struct CartBatches {
    pub open: Batch<Opening, Opened>,
    /// By the cart's id.
    pub load: Batch<String, (Cart, Terms)>,
}

impl CartBatches {
    pub fn new(db: &Db) -> Arc<CartBatches> {
        Arc::new(CartBatches { open: db.batch(open), load: db.batch(load) })
    }
}

async fn open(db: Db, show_id: String, asked: Vec<Opening>) -> Result<Vec<Result<Opened>>> {
    let has_seller = asked.iter().any(|it| it.caller.is_seller());
    let lane = match asked.iter().any(|it| it.pass.is_some()) {
        _ if has_seller => Lane::Paying,
        true => Lane::Holding,
        false => Lane::Arriving,
    };
    let write = db.write("open_carts", async move |tx| {
        let (terms, mut carts) = (Terms::load(tx, &show_id).await?, Vec::new());
        for opening in &asked {
            carts.push(opening.cart(tx, &terms).await);
        }
        Cart::insert_alike(tx, carts.iter().flatten().collect()).await?;
        claim_passes(tx, &asked, carts).await
    });
    lane.carry(write).await
}

/// The carts are there first, so that a pass that comes twice in one batch finds its own.
async fn claim_passes(
    tx: &mut Tx,
    asked: &[Opening],
    carts: Vec<Result<Cart>>,
) -> Result<Vec<Result<Opened>>> {
    let mut answers = Vec::from_iter(carts.into_iter().map(|cart| cart.map(Opened::New)));
    let mut in_lock_order = Vec::from_iter(asked.iter().zip(&mut answers));
    in_lock_order.sort_by_key(|(opening, _)| opening.pass.as_ref().map(|pass| pass.number));
    for (opening, answer) in in_lock_order {
        let (Some(pass), Ok(Opened::New(cart))) = (&opening.pass, &*answer) else { continue };
        let instead = match passes::claim(tx, pass, &cart.id, opening.is_live).await? {
            Use::Claimed => continue,
            Use::OpenCart(open) => Ok(Opened::Before(*open)),
            Use::Order => Err(passes::spent(pass)),
        };
        cart.delete(tx).await?;
        *answer = instead;
    }
    Ok(answers)
}

impl Opening {
    async fn cart(&self, conn: &mut Conn, terms: &Terms) -> Result<Cart> {
        let Opening { caller, client, access_code, pass, metadata, .. } = self.clone();
        terms.status.ensure_visible_to(&caller)?;
        let mut cart = Cart { metadata, ..Cart::new(conn.random.id("cart"), terms, conn.now) };
        if let Some(code) = access_code.filter(|_| terms.is_presale_for(&caller, conn.now)) {
            // A package's code will do, as its holder needs a cart too.
            let access = Access::find(conn, &code, &terms.show_id, |_| true, client.as_ref());
            cart.access = access.await?;
        }
        cart.passes_for.extend(pass.map(|pass| pass.show_id));
        terms.ensure_on_sale(&caller, !cart.access.is_empty(), conn.now)?;
        cart.ensure_has_queued(terms, &caller, conn.now).map(|()| cart)
    }
}

async fn load(db: Db, show_id: String, ids: Vec<String>) -> Result<Vec<Result<(Cart, Terms)>>> {
    Cart::load_each_for(&mut db.read().await?, &ids, &show_id).await
}
