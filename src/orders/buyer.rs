//! Changing whom an order is for.

use std::collections::BTreeSet;

use super::tasks::News;
use crate::auth::{Caller, Role};
use crate::books::{EmailChange, Order, TicketStatus};
use crate::carts::Buyer;
use crate::context::Context;
use crate::db::Tx;
use crate::mail;
use crate::problem::Result;
use crate::shows::Terms;

/// Bounds the row and the mail that one order can cause. The first are kept, or a thief could push
/// the owner's address off the list.
const MAX_EMAIL_CHANGES: usize = 10;

impl Order {
    pub(super) async fn change_buyer(
        &mut self,
        tx: &mut Tx,
        ctx: &Context,
        buyer: Buyer,
        by: &Caller,
    ) -> Result<()> {
        let is_new_address = buyer.email.as_deref().map(mail::address_key) != self.email_key();
        if is_new_address {
            // It was the old address that had asked for news.
            self.marketing_consent_at = None;
            let previous_email = self.buyer.email.clone();
            if self.email_changes.len() >= MAX_EMAIL_CHANGES {
                self.email_changes.pop();
            } else if let Some(previous) = previous_email.clone() {
                self.tell_buyer(tx, ctx, News::EmailChanged { previous }).await?;
            }
            let changed_by = by.staff(Role::Seller).map(|staff| staff.name.clone());
            self.email_changes.push(EmailChange { previous_email, changed_at: tx.now, changed_by });
        }
        self.buyer = buyer;
        if is_new_address && !by.is_seller() {
            let live = self.tickets.iter().filter(|ticket| ticket.status != TicketStatus::Void);
            let show_ids = BTreeSet::from_iter(live.map(|ticket| ticket.show_id.clone()));
            let shows = Terms::load_each(tx, &Vec::from_iter(show_ids)).await?;
            Order::lock_buyers(tx, &[self], &shows).await?;
            self.ensure_within_buyer_limit(tx, &shows).await?;
        }
        Ok(())
    }
}
