//! What a letter is written from: the order as it is by now, its shows and the venue.

use std::collections::BTreeSet;

use super::letterhead::Letterhead;
use crate::books::{Method, Order, Refund, Ticket, TicketStatus};
use crate::context::Context;
use crate::db::Conn;
use crate::language::Voice;
use crate::orders::tasks::SendMail;
use crate::packages::Package;
use crate::problem::Result;
use crate::shows::{Production, Show};

pub struct Story {
    pub order: Order,
    /// Those that the news is about. None if it is not known which they were.
    pub refunds: Vec<Refund>,
    pub can_pay_online: bool,
    /// Earliest first, and never empty.
    shows: Vec<Show>,
    productions: Vec<Production>,
    packages: Vec<Package>,
    pub letterhead: Letterhead,
}

impl Story {
    pub async fn load(conn: &mut Conn, ctx: &Context, order: Order) -> Result<Story> {
        let mut shows = Show::find_each(conn, &Vec::from_iter(order.show_ids())).await?;
        // Storage version 5 let a show be deleted once the tickets moved to it were void.
        if shows.is_empty() {
            shows.push(Show::load(conn, &order.first_show_id).await?);
        }
        let mut productions = Vec::new();
        for id in BTreeSet::from_iter(shows.iter().map(|show| show.production_id.as_deref())) {
            productions.extend(Production::find(conn, id).await?);
        }
        let packages = Package::find_each(conn, &order.package_ids()).await?;
        let letterhead = Letterhead::load(conn, order.locale.as_deref()).await?;
        let can_pay_online = !Method::offered_to_buyers(ctx).is_empty();
        Ok(Story {
            order,
            refunds: Vec::new(),
            can_pay_online,
            shows,
            productions,
            packages,
            letterhead,
        })
    }

    pub fn with_refunds_of(self, task: &SendMail) -> Story {
        let ids = task.refund_ids.clone().unwrap_or_else(|| self.order.refunds_behind(&task.news));
        let refunds =
            self.order.refunds.iter().filter(|it| ids.contains(&it.id)).cloned().collect();
        Story { refunds, ..self }
    }

    pub fn voice(&self) -> &Voice {
        &self.letterhead.voice
    }

    /// Rises with every change to the order or to a show that it has ever had.
    pub fn revision(&self) -> i64 {
        self.order.version + self.shows.iter().map(|show| show.etag.version).sum::<i64>()
    }

    pub fn production_of(&self, show: &Show) -> Option<&Production> {
        self.productions.iter().find(|it| Some(&it.id) == show.production_id.as_ref())
    }

    pub fn package_of(&self, ticket: &Ticket) -> Option<&Package> {
        self.packages.iter().find(|it| Some(&it.id) == ticket.package_id.as_ref())
    }

    /// The package that the whole order is of, if `shows` are all that it has left.
    pub fn package_for(&self, shows: &[&Show]) -> Option<&Package> {
        let is_all = self.order.tickets.iter().all(|ticket| ticket.package_id.is_some());
        let is_whole = shows.iter().map(|it| &it.id).eq(self.shows_ahead().iter().map(|it| &it.id));
        self.packages.first().filter(|_| self.packages.len() == 1 && is_all && is_whole)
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
