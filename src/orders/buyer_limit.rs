//! The limit on the places that one email address may have in a show.

use crate::books::{Order, TicketStatus};
use crate::carts::IsLive;
use crate::db::{Conn, Tx};
use crate::problem::{Code, Result};
use crate::shows::Terms;

/// Paid at time `$1`, or able to be. Money can come after the deadline while a payment is open.
macro_rules! is_live {
    () => {
        "(orders.status = 'paid' OR (orders.status = 'pending' AND orders.expires_at > $1)
          OR (orders.status IN ('pending', 'expired') AND EXISTS
            (SELECT 1 FROM payments WHERE order_id = orders.id AND payments.status = 'pending')))"
    };
}

pub const IS_LIVE: IsLive = IsLive(|conn, order_id| {
    Box::pin(async move {
        let now = conn.now;
        let query = conn.sql(concat!("SELECT id FROM orders WHERE id = $2 AND ", is_live!()));
        Ok(query.bind(now).bind(order_id).value::<String>().await?.is_some())
    })
});

/// Whether the address can have `quantity` places besides those of its orders other than `except`.
pub async fn ensure_buyer_may_have(
    conn: &mut Conn,
    terms: &Terms,
    email_key: &str,
    quantity: i64,
    except: &str,
) -> Result<()> {
    let Some(limit) = terms.max_seats_per_buyer.filter(|_| quantity > 0) else { return Ok(()) };
    let now = conn.now;
    // The `||` keeps the planner from starting at the show's tickets, which may be thousands.
    let others = conn.sql(concat!(
        "SELECT count(*) FROM orders JOIN tickets ON order_id = orders.id
         WHERE email_key = $2 AND orders.id <> $3 AND tickets.show_id || '' = $4
           AND tickets.status <> 'void' AND ",
        is_live!()
    ));
    let others = others.bind(now).bind(email_key).bind(except).bind(&terms.show_id);
    if quantity + others.value().await?.unwrap_or(0) > limit {
        // It does not say how many the address has: anybody can type any.
        let advice =
            format!("One buyer may have {limit} places in this show, in all their orders.");
        return Err(Code::BuyerLimit.because(advice).about_show(&terms.show_id));
    }
    Ok(())
}

impl Order {
    /// Two orders of one buyer share no row, and each would count without the other: a phantom. So
    /// they queue for the address's name first.
    pub(super) async fn lock_buyers(tx: &mut Tx, orders: &[&Order], shows: &[Terms]) -> Result<()> {
        if shows.iter().all(|terms| terms.max_seats_per_buyer.is_none()) {
            return Ok(());
        }
        let addresses = orders.iter().filter_map(|order| order.email_key());
        tx.lock_names(addresses.map(|address| format!("buyer {address}")).collect()).await
    }

    /// After `lock_buyers`.
    pub(super) async fn ensure_within_buyer_limit(
        &self,
        tx: &mut Tx,
        shows: &[Terms],
    ) -> Result<()> {
        for terms in shows.iter().filter(|terms| terms.max_seats_per_buyer.is_some()) {
            let Some(email_key) = self.email_key() else { break };
            let own = self.tickets.iter().filter(|ticket| ticket.show_id == terms.show_id);
            let own = own.filter(|ticket| ticket.status != TicketStatus::Void).count() as i64;
            ensure_buyer_may_have(tx, terms, &email_key, own, &self.id).await?;
        }
        Ok(())
    }
}
