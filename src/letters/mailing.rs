//! Sends the mail that an order's changes have queued, from the order as it is by then.

use std::collections::BTreeMap;

use super::letter;
use crate::books::{Order, TicketStatus};
use crate::context::Ctx;
use crate::orders::tasks::{News, SendMail};
use crate::problem::{Code, Result};
use crate::shows::Show;

pub async fn send_mail(ctx: Ctx, mut task: SendMail) -> Result<()> {
    let mailer = ctx
        .mailer
        .as_ref()
        .ok_or_else(|| Code::ProviderUnavailable.because("--smtp-url is not set"))?;
    let mut conn = ctx.db.snapshot().await?;
    let order = Order::load(&mut conn, &task.order_id).await?;
    match task.news {
        News::ShowMoved { ref show_id, .. } if !order.is_coming_to(show_id) => return Ok(()),
        // Storage version 5 let a show be deleted once the tickets moved to it were void.
        News::ShowCancelled { ref show_id, amount }
            if Show::find(&mut conn, show_id).await?.is_none() =>
        {
            task.news = News::Refund { amount };
        }
        _ => {}
    }
    let main_show = match &task.news {
        News::ShowCancelled { show_id, .. } | News::ShowMoved { show_id, .. } => show_id,
        _ => order.valid_tickets().next().map_or(&order.first_show_id, |ticket| &ticket.show_id),
    };
    let mut shows = BTreeMap::new();
    for id in order.valid_tickets().map(|ticket| &ticket.show_id).chain([main_show]) {
        if !shows.contains_key(id) {
            shows.insert(id.clone(), Show::load(&mut conn, id).await?);
        }
    }
    drop(conn);

    let recipient = match &task.news {
        News::EmailChanged { previous } => Some(previous.clone()),
        News::Tickets if order.valid_tickets().next().is_none() => None,
        _ => order.buyer.email.clone(),
    };
    match recipient {
        Some(to) => {
            mailer.send(letter::write(&ctx, &task, to, &order, &shows[main_show], &shows)?).await
        }
        None => Ok(()),
    }
}

impl Order {
    fn is_coming_to(&self, show_id: &str) -> bool {
        (self.tickets.iter())
            .any(|ticket| ticket.show_id == show_id && self.status_of(ticket) != TicketStatus::Void)
    }
}
