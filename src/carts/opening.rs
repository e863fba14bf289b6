//! Opening a cart, for all who want one for the same show.

use super::access_code::Access;
use super::cart::Cart;
use super::client::Client;
use super::passes::{self, IsLive, Use};
use crate::auth::Caller;
use crate::db::{BatchedWrite, Conn, Member, Tx};
use crate::metadata::Metadata;
use crate::problem::Result;
use crate::queue::Pass;
use crate::shows::Terms;

pub struct Opening {
    pub show_id: String,
    pub caller: Caller,
    pub client: Option<Client>,
    pub access_code: Option<String>,
    /// Whose turn it is.
    pub pass: Option<Pass>,
    pub is_live: IsLive,
    pub metadata: Metadata,
}

pub enum Opened {
    New(Cart),
    /// The open cart that its pass has.
    Before(Cart),
}

impl BatchedWrite for Opening {
    const NAME: &str = "open_carts";
    type Answer = Opened;

    async fn write_all(tx: &mut Tx, batch: &[Member<Self>]) -> Result<()> {
        let terms = match Terms::load(tx, &batch[0].show_id).await {
            Ok(terms) => terms,
            Err(refusal) => return Member::refuse_all(batch, refusal),
        };
        let mut carts = Vec::new();
        for member in batch {
            carts
                .extend(member.or_refuse(member.cart(tx, &terms).await).map(|cart| (member, cart)));
        }
        // The carts are there first, so that a pass that comes twice in one batch finds its own.
        Cart::insert_all(tx, &Vec::from_iter(carts.iter().map(|(_, cart)| cart))).await?;
        carts.sort_by_key(|(member, _)| member.pass.as_ref().map(|pass| pass.number));
        let uses = carts.iter().filter_map(|(it, cart)| Some((it.pass.as_ref()?, &*cart.id)));
        let first_uses = passes::claim_unused(tx, &Vec::from_iter(uses)).await?;
        for (member, cart) in carts {
            if let Some(opened) = member.or_refuse(member.opened(tx, cart, &first_uses).await) {
                member.answer(opened);
            }
        }
        Ok(())
    }
}

impl Opening {
    async fn cart(&self, conn: &mut Conn, terms: &Terms) -> Result<Cart> {
        let (Opening { caller, client, access_code, pass, .. }, metadata) =
            (self, self.metadata.clone());
        terms.status.ensure_visible_to(caller)?;
        let mut cart = Cart { metadata, ..Cart::new(conn.random.id("cart"), terms, conn.now) };
        if let Some(code) = access_code.as_ref().filter(|_| terms.is_presale_for(caller, conn.now))
        {
            // A package's code will do, as its holder needs a cart too.
            let access = Access::find(conn, code, &terms.show_id, |_| true, client.as_ref());
            cart.access = access.await?;
        }
        cart.passes_for.extend(pass.as_ref().map(|pass| pass.show_id.clone()));
        terms.ensure_on_sale(caller, !cart.access.is_empty(), conn.now)?;
        cart.ensure_has_queued(terms, caller, conn.now).map(|()| cart)
    }

    /// Takes the new cart back if its pass is in use.
    async fn opened(&self, tx: &mut Tx, cart: Cart, first_uses: &[String]) -> Result<Opened> {
        let Some(pass) = self.pass.as_ref().filter(|_| !first_uses.contains(&cart.id)) else {
            return Ok(Opened::New(cart));
        };
        let instead = match passes::claim(tx, pass, &cart.id, self.is_live).await? {
            Use::Claimed => return Ok(Opened::New(cart)),
            Use::OpenCart(open) => Ok(Opened::Before(*open)),
            Use::Order => Err(passes::spent(pass)),
        };
        cart.delete(tx).await.and(instead)
    }
}
