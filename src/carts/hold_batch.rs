//! The transaction of a batch of holds, whichever kind they are.

use std::sync::Arc;

use super::access::OwnCart;
use super::cart::Cart;
use super::client::Client;
use super::hold::{Answer, Got, Holding};
use super::list_first;
use super::offers::after_the_list;
use crate::context::Ctx;
use crate::db::{BatchedWrite, Member, Tx};
use crate::http::Reply;
use crate::http::idempotency::{Keys, Once};
use crate::problem::Result;
use crate::shows::Terms;

/// All of a batch are for one show.
pub struct Hold<R> {
    pub own: OwnCart,
    pub once: Once,
    pub request: R,
}

/// A way to choose places of one show.
pub trait Kind: Sized + Send + Sync + 'static {
    const NAME: &str;

    /// Admits the members, and wins their places. One that does not come back has its verdict.
    fn take<'b>(
        tx: &mut Tx,
        carts: Vec<Locked<'b, Self>>,
    ) -> impl Future<Output = Result<Vec<Held<'b, Self>>>> + Send;
}

/// A member with its open cart, and the show's terms.
pub type Locked<'b, K> = (&'b Member<Hold<K>>, (Cart, Terms));

impl<K: Kind> Hold<K> {
    pub async fn together(self, ctx: &Ctx) -> Result<Reply> {
        let hold = Arc::new(self);
        let write = || ctx.db.write_together(&hold.own.show_id, hold.clone());
        after_the_list(ctx, &hold.own.halls, write).await.map(Answer::into_reply)
    }
}

impl<K: Kind> BatchedWrite for Hold<K> {
    const NAME: &str = K::NAME;
    type Answer = Answer;

    async fn write_all(tx: &mut Tx, batch: &[Member<Self>]) -> Result<()> {
        let keys = Keys::claim(tx, batch).await?;
        let carts = lock_carts(tx, batch).await?;
        if let Some(terms) = carts.first().map(|(_, (_, terms))| terms.clone()) {
            // If nobody gets a place, this is rolled back with the rest.
            terms.fix_currency(tx).await?;
            let held = K::take(tx, carts).await?;
            Held::save(tx, held, &[terms]).await?;
        }
        keys.settle(tx, Answer::written).await
    }
}

impl<R> AsRef<Once> for Hold<R> {
    fn as_ref(&self) -> &Once {
        &self.once
    }
}

/// A member whose cart has its new places, and has yet to be saved.
pub struct Held<'b, R>
where
    Hold<R>: BatchedWrite,
{
    pub member: &'b Member<Hold<R>>,
    pub cart: Cart,
    pub items_before: usize,
    pub got: Got,
}

/// For those who are still to be decided. A second request for a cart goes alone.
async fn lock_carts<'b, K: Kind>(
    tx: &mut Tx,
    batch: &'b [Member<Hold<K>>],
) -> Result<Vec<Locked<'b, K>>> {
    let members = Member::undecided(batch);
    let ids = Vec::from_iter(members.iter().map(|member| &*member.own.id));
    let mut rows = Cart::lock_each_for(tx, &ids, &batch[0].own.show_id).await?;
    let with_cart = |member: &'b Member<Hold<K>>| {
        let (cart, terms) = member.or_not_found(rows.remove(&member.own.id), "cart or show")?;
        member.or_refuse(member.own.ensure_can_add_to(&cart, &terms))?;
        Some((member, (cart, terms)))
    };
    Ok(members.into_iter().filter_map(with_cart).collect())
}

impl<'b, R> Held<'b, R>
where
    Hold<R>: BatchedWrite<Answer = Answer>,
{
    pub fn new(member: &'b Member<Hold<R>>, holding: Holding, got: Got) -> Self {
        Held { member, cart: holding.cart, items_before: holding.items_before, got }
    }

    /// Every hold ends here, with the rules that can be judged only once it has its places.
    pub async fn save(tx: &mut Tx, mut held: Vec<Self>, dates: &[Terms]) -> Result<()> {
        // As one, or two neighbours could each take half of what would suit somebody on the list.
        let buyers = Vec::from_iter(held.iter().filter(|it| !it.member.own.caller.is_seller()));
        for terms in dates.iter().filter(|terms| terms.is_waited_for) {
            let added = buyers.iter().flat_map(|it| &it.cart.items[it.items_before..]);
            let taken = Vec::from_iter(added.filter(|item| item.show_id == terms.show_id));
            if !taken.is_empty() {
                list_first::ensure_none_is_due(tx, &buyers[0].member.own.halls, terms, &taken)
                    .await?;
            }
        }
        held.sort_by_key(|it| it.member.own.pass_in_turn().map(|pass| pass.number));
        for Held { member, cart, .. } in &mut held {
            member.or_undo(cart.claim_pass(tx, &member.own).await);
            if let Some(client) = &member.own.client {
                cart.client = Some(client.pseudonym.clone());
            }
        }
        Cart::save_all(tx, held.iter_mut().map(|it| &mut it.cart).collect()).await?;

        let capped = held
            .iter()
            .filter_map(|it| Some((it.member, (it.member.own.client.as_ref()?, &it.cart))));
        let (members, carts): (Vec<_>, Vec<_>) = capped.unzip();
        for (member, outcome) in
            members.into_iter().zip(Client::enforce_unpaid_caps(tx, &carts, dates).await?)
        {
            member.or_undo(outcome);
        }
        for Held { member, cart, got, .. } in held {
            member.answer(Answer::new(&member.once, cart, got));
        }
        Ok(())
    }
}
