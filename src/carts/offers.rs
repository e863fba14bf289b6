//! Offers to the waiting list. An offer is a cart, filled for its buyer and open until its deadline.

use std::sync::Arc;

use super::hold::Holding;
use super::list_first::cutoff;
use super::{Buyer, Cart};
use crate::auth::Caller;
use crate::context::Ctx;
use crate::db::{self, Conn, Tx};
use crate::problem::{Code, Result};
use crate::seats::quota::Share;
use crate::seats::{HallCache, Vacancy, areas, quota};
use crate::shows::{Terms, gate};
use crate::waitlist::{Entry, EntryStatus, Fit, Tell};

/// A large unblocking can make thousands due, and neither a buyer nor the leader can wait for them all.
const MAX_TRIES: usize = 4;
const OFFERS_PER_TRY: usize = 5;
const OFFERS_PER_TURN: usize = 50;

/// Runs `hold`, and again after the offers that it finds to be due.
pub(super) async fn after_the_list<T, F: Future<Output = Result<T>>>(
    ctx: &Ctx,
    halls: &Arc<HallCache>,
    hold: impl Fn() -> F,
) -> Result<T> {
    for _ in 1..MAX_TRIES {
        match hold().await {
            Err(refusal) if refusal.code == Code::WaitingListFirst => {
                let show_id = refusal.document.show_id.unwrap_or_default();
                Box::pin(make_offers(ctx, halls, &show_id, OFFERS_PER_TRY)).await?;
            }
            answer => return answer,
        }
    }
    hold().await
}

/// Periodic, so that an offer does not wait for a buyer to come along.
pub async fn make_due_offers(ctx: &Ctx, halls: &Arc<HallCache>) -> Result<()> {
    let show_ids: Vec<String> = (ctx.db.read().await?)
        .sql(
            "SELECT id FROM shows WHERE status = 'on_sale' AND COALESCE(sales_end, starts_at) > $1
               AND EXISTS (SELECT 1 FROM waiting_list
                 WHERE waits_for IN (shows.id, shows.production_id) AND waiting_list.status = 'waiting')
             ORDER BY starts_at, id",
        )
        .bind(ctx.db.clock.now())
        .column()
        .await?;
    for show_id in show_ids {
        // Nearly always there is none, and finding that out needs no write.
        let is_due = next_due(&mut ctx.db.read().await?, halls, &show_id).await?.is_some();
        if is_due {
            make_offers(ctx, halls, &show_id, OFFERS_PER_TURN).await?;
        }
    }
    Ok(())
}

/// Each in a transaction of its own, so that seats are only ever locked in order.
async fn make_offers(ctx: &Ctx, halls: &Arc<HallCache>, show_id: &str, most: usize) -> Result<()> {
    let (context, halls, show_id) = (ctx.clone(), halls.clone(), show_id.to_owned());
    let write = async move |tx: &mut Tx| make_offer(tx, &context, &halls, &show_id).await;
    for _ in 0..most {
        if ctx.shutdown.is_cancelled() || !ctx.db.write("offer_to_list", write.clone()).await? {
            break;
        }
    }
    Ok(())
}

async fn next_due(
    conn: &mut Conn,
    halls: &HallCache,
    show_id: &str,
) -> Result<Option<(Terms, Entry, Fit)>> {
    let terms = Terms::load(conn, show_id).await?;
    let Some(cutoff) = cutoff(conn, &terms).await? else { return Ok(None) };
    let mut vacancy = Vacancy::none(halls.geometry(conn, show_id).await?);
    vacancy.read_all(conn, show_id).await?;
    let first = Entry::first_to_fit(conn, &terms, cutoff, &vacancy).await?;
    Ok(first.map(|(entry, fit)| (terms, entry, fit)))
}

/// False if none is due.
async fn make_offer(tx: &mut Tx, ctx: &Ctx, halls: &HallCache, show_id: &str) -> Result<bool> {
    gate::enter(tx, &[show_id]).await?;
    // The entry's row would stop a second offer to it, but a crowd would all choose it and start over.
    tx.lock_name(&format!("offers {show_id}")).await?;
    let Some((terms, waiting, fit)) = next_due(tx, halls, show_id).await? else { return Ok(false) };
    let deadline = tx.now.plus_seconds(terms.offer_seconds).min(terms.last_chance_to_pay(tx.now));
    let cart = Cart {
        expires_at: deadline,
        buyer: Buyer { email: Some(waiting.email.clone()), ..Buyer::default() },
        offered_to: Some(waiting.id.clone()),
        ..Cart::new(tx.random.id("cart"), &terms, tx.now)
    };
    let (status, quantity) = (EntryStatus::Offered, waiting.party.quantity);
    let entry = Entry {
        status,
        show_id: show_id.to_owned(),
        offer_ends_at: Some(deadline),
        ..waiting.clone()
    };
    entry.save(tx, &waiting).await?;

    terms.fix_currency(tx).await?;
    let mut holding = Holding::new((cart, terms), &Caller::Anyone, None);
    match fit {
        Fit::Seats(seat_ids) => {
            let won = holding.claim(false).take(tx, &seat_ids).await?;
            holding.add_seats(&won, &tx.moment())?;
        }
        Fit::Standing(area) => {
            let (quota_id, holder) = (areas::quota_id(show_id, area.id), &holding.cart.id);
            let share = Share { holder, wanted: quantity..=quantity, until: deadline };
            let won = quota::take(tx, &quota_id, share).await?;
            holding.add_standing(area.id, (area.name, area.category), won, &tx.moment())?;
        }
    }
    if holding.cart.items.len() as i64 != quantity {
        return Err(db::contended());
    }
    holding.cart.save(tx).await?;
    entry.tell(tx, ctx, Tell::Offered).await.map(|()| true)
}

impl Cart {
    /// The newest, as each reopening of its order makes another.
    pub async fn offer_to(conn: &mut Conn, entry_id: &str) -> Result<Option<Cart>> {
        let query = conn.sql("SELECT * FROM carts WHERE offered_to = $1 ORDER BY id DESC LIMIT 1");
        let mut cart: Option<Cart> = query.bind(entry_id).optional().await?;
        cart.iter_mut().for_each(|cart| cart.set_status(conn.now));
        Ok(cart)
    }

    pub async fn end_offer(&self, tx: &mut Tx, outcome: EntryStatus) -> Result<()> {
        match &self.offered_to {
            Some(entry_id) => Entry::end_offer(tx, entry_id, &self.show_id, outcome).await,
            None => Ok(()),
        }
    }
}

/// Forgets an entry, and frees what is on offer to it.
pub async fn remove_entry(tx: &mut Tx, entry_id: &str) -> Result<()> {
    let Some(entry) = Entry::find(tx, entry_id).await? else { return Ok(()) };
    let carts = tx.sql(
        "SELECT * FROM carts WHERE offered_to = $1 AND order_id IS NULL ORDER BY id FOR UPDATE",
    );
    let carts: Vec<Cart> = carts.bind(entry_id).all().await?;
    entry.delete(tx).await?;
    for cart in carts {
        cart.delete(tx).await?;
    }
    Ok(())
}
