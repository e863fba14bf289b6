//! What goes with an order's news: its link, its tickets and its calendar entries.

use super::layout::{Content, Date, Link, Printed};
use super::story::Story;
use super::words::Words;
use crate::books::Ticket;
use crate::context::Context;
use crate::language::say;
use crate::mail::File;
use crate::orders::tasks::News;
use crate::problem::Result;
use crate::shows::Show;
use crate::text::qr;

/// The rest of a large order's tickets are behind its link.
const MAX_TICKETS: usize = 20;

impl Story {
    pub fn content(&self, ctx: &Context, news: &News, words: Words) -> Result<Content> {
        let (order, voice, (heading, paragraphs)) = (&self.order, self.voice(), words);
        // An address that was replaced may be a stranger's, who must get neither name nor link.
        let is_for_buyer = !matches!(news, News::EmailChanged { .. });
        // An unpaid order cannot be reissued, so a link sent to a mistyped address could not be ended.
        // Only a buyer who has paid some of it is sent one, with which to pay the rest.
        let is_reservation = matches!(news, News::ShowMoved { .. }) && !order.has_been_paid();
        let is_enclosed = |ticket: &&Ticket| match news {
            News::Reminder { show_id, .. } => ticket.show_id == *show_id,
            _ => matches!(news, News::Tickets | News::Repriced { .. }),
        };
        let enclosed = Vec::from_iter(order.valid_tickets().filter(is_enclosed));
        let dates = match news {
            News::Tickets | News::Repriced { .. } => self.shows_ahead(),
            News::ShowMoved { show_id, .. } | News::ShowCancelled { show_id, .. } => {
                Vec::from_iter(self.show(show_id))
            }
            _ => Vec::new(),
        };
        let has_consent = matches!(news, News::Tickets) && order.marketing_consent_at.is_some();
        Ok(Content {
            subject: format!("{heading} ({})", order.reference),
            heading,
            paragraphs: [vec![self.greeting(is_for_buyer)], paragraphs].concat(),
            links: Vec::from_iter((is_for_buyer && !is_reservation).then(|| self.link(ctx))),
            dates: self.by_date(ctx, &enclosed)?,
            small_print: Vec::from_iter(has_consent.then(|| say!(voice, "mail-consent"))),
            calendar: (order.has_been_paid() && !dates.is_empty())
                .then(|| self.calendar(ctx, &dates)),
        })
    }

    fn by_date(&self, ctx: &Context, enclosed: &[&Ticket]) -> Result<Vec<Date>> {
        let (mut shows, mut room) = (self.shows_ahead(), MAX_TICKETS);
        shows.retain(|show| enclosed.iter().any(|ticket| ticket.show_id == show.id));
        let yesterday = ctx.db.clock.now().plus_seconds(-86_400);
        let date = |show: &&Show| {
            let its = Vec::from_iter(enclosed.iter().filter(|ticket| ticket.show_id == show.id));
            // Or in spring a subscriber's mail would have room only for the autumn's tickets.
            let is_over = show.starts_at < yesterday && shows.len() > 1;
            let (printed, rest) = its.split_at(if is_over { 0 } else { room.min(its.len()) });
            room -= printed.len();
            let start = self.day_and_time(show, show.starts_at);
            Ok(Date {
                heading: (shows.len() > 1).then(|| format!("{start} · {}", show.title)),
                tickets: printed.iter().map(|it| self.printed(ctx, it)).collect::<Result<_>>()?,
                rest: (!rest.is_empty())
                    .then(|| say!(self.voice(), "mail-more-tickets", count = rest.len())),
            })
        };
        shows.iter().map(date).collect()
    }

    pub fn greeting(&self, by_name: bool) -> String {
        match self.order.buyer.name.as_ref().filter(|_| by_name) {
            Some(name) => say!(self.voice(), "mail-hello.named", name = name),
            None => say!(self.voice(), "mail-hello"),
        }
    }

    pub fn link(&self, ctx: &Context) -> Link {
        let (voice, reference) = (self.voice(), &self.order.reference);
        let label = match self.order.balance_due() > 0 && self.can_pay_online {
            true => say!(voice, "mail-link.pay", reference = reference),
            false => say!(voice, "mail-link", reference = reference),
        };
        Link { about: None, label, url: self.order.link(ctx) }
    }

    fn printed(&self, ctx: &Context, ticket: &Ticket) -> Result<Printed> {
        let (voice, show) = (self.voice(), self.show(&ticket.show_id));
        let when_and_where = show.map(|show| {
            let (place, _) = self.letterhead.profile.place(&show.venue);
            Vec::from_iter([self.day_and_time(show, show.starts_at)].into_iter().chain(place))
        });
        let package =
            self.package_of(ticket).map(|it| format!("{} · ", it.title)).unwrap_or_default();
        Ok(Printed {
            title: show.map(|show| show.title.clone()).unwrap_or_default(),
            when_and_where: when_and_where.unwrap_or_default().join(" · "),
            place: match ticket.accessible {
                true => say!(voice, "mail-wheelchair-place", place = self.place(ticket)),
                false => self.place(ticket),
            },
            price: format!("{package}{}, {}", ticket.ticket_type, self.ticket_price(ticket.cost)),
            code: ticket.code.clone(),
            qr: File {
                name: format!("{}@boxoffice", ticket.id),
                media_type: "image/png".to_owned(),
                bytes: qr::png(&ticket.qr_text(&ctx.public_url).unwrap_or_default())?,
            },
        })
    }
}
