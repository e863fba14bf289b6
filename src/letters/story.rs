//! What a letter is written from: the order as it is by now, and its shows.

use crate::books::{Order, Refund, Ticket, TicketStatus};
use crate::db::Conn;
use crate::orders::tasks::SendMail;
use crate::problem::Result;
use crate::shows::Show;

pub struct Story {
    pub order: Order,
    /// Those that the news is about. None if it is not known which they were.
    pub refunds: Vec<Refund>,
    pub can_pay_online: bool,
    /// Earliest first, and never empty.
    shows: Vec<Show>,
}

impl Story {
    pub async fn load(conn: &mut Conn, task: &SendMail, can_pay_online: bool) -> Result<Story> {
        let order = Order::load(conn, &task.order_id).await?;
        let mut shows = Vec::new();
        for id in order.show_ids() {
            shows.extend(Show::find(conn, id).await?);
        }
        // Storage version 5 let a show be deleted once the tickets moved to it were void.
        if shows.is_empty() {
            shows.push(Show::load(conn, &order.first_show_id).await?);
        }
        shows.sort_by_key(|show| show.starts_at);
        let ids = task.refund_ids.clone().unwrap_or_else(|| order.refunds_behind(&task.news));
        let refunds = order.refunds.iter().filter(|it| ids.contains(&it.id)).cloned().collect();
        Ok(Story { order, refunds, can_pay_online, shows })
    }

    pub fn show(&self, id: &str) -> Option<&Show> {
        self.shows.iter().find(|show| show.id == id)
    }

    /// Those that the order still has a place for.
    pub fn shows_ahead(&self) -> Vec<&Show> {
        self.shows_of(|ticket| self.order.status_of(ticket) != TicketStatus::Void)
    }

    /// Those of the tickets that were refunded, or else those ahead, or else all.
    pub fn shows_concerned(&self) -> Vec<&Show> {
        let choices = [self.shows_of(|ticket| self.has_voided(&ticket.id)), self.shows_ahead()];
        let first = choices.into_iter().find(|shows| !shows.is_empty());
        first.unwrap_or_else(|| self.shows.iter().collect())
    }

    pub fn has_voided(&self, ticket_id: &String) -> bool {
        self.refunds.iter().any(|refund| refund.ticket_ids.contains(ticket_id))
    }

    fn shows_of(&self, which: impl Fn(&Ticket) -> bool) -> Vec<&Show> {
        let tickets = || self.order.tickets.iter().filter(|ticket| which(ticket));
        self.shows.iter().filter(|show| tickets().any(|it| it.show_id == show.id)).collect()
    }
}
