//! What each kind of news says.

use super::story::Story;
use crate::books::OrderStatus;
use crate::clock::Time;
use crate::language::say;
use crate::orders::tasks::News;
use crate::shows::{Show, ShowStatus};

/// A subject, which lacks the order's reference, and paragraphs.
pub type Words = (String, Vec<String>);

impl Story {
    /// `None` if the news has been overtaken.
    pub fn words(&self, news: &News, now: Time) -> Option<Words> {
        let (voice, shows) = (self.voice(), self.shows_concerned());
        let (title, occasions) = (&self.titles(&shows), &self.occasions(&shows));
        let has_tickets = self.order.valid_tickets().next().is_some();
        Some(match *news {
            News::Links { .. } | News::Message { .. } => return None,
            News::Tickets | News::Repriced { refunded: 0 } if !has_tickets => return None,
            News::Tickets => {
                (say!(voice, "mail-tickets.subject", title = title), self.tickets(occasions, None))
            }
            News::Repriced { refunded } if has_tickets => (
                say!(voice, "mail-repriced.subject", title = title),
                self.tickets(occasions, Some(refunded)),
            ),
            News::Refund { amount } | News::Repriced { refunded: amount } => {
                self.refund(title, occasions, amount)
            }
            News::PaymentReceived { amount } => {
                let amount = self.price(amount);
                let what = say!(voice, "mail-payment", amount = amount, occasions = occasions);
                let done = self.order.has_been_paid().then(|| say!(voice, "mail-payment.done"));
                let paragraphs = [what, self.total()].into_iter().chain(self.due().or(done));
                (say!(voice, "mail-payment.subject", title = title), paragraphs.collect())
            }
            News::DepositReturned { amount } => {
                let what = match self.order.status {
                    OrderStatus::Expired => {
                        say!(voice, "mail-lapsed.expired", occasions = occasions)
                    }
                    OrderStatus::Cancelled => {
                        say!(voice, "mail-lapsed.cancelled", occasions = occasions)
                    }
                    _ => return None,
                };
                let subject = say!(voice, "mail-refund.subject", title = title);
                (subject, [vec![what], self.ways_back(amount)].concat())
            }
            News::Unhonoured { amount } => {
                let why = match self.order.has_been_paid() {
                    true => say!(voice, "mail-unhonoured.too-much", occasions = occasions),
                    false => say!(voice, "mail-unhonoured.too-late", occasions = occasions),
                };
                let paragraphs = [vec![why], self.ways_back(amount), vec![self.still_valid()]];
                (say!(voice, "mail-unhonoured.subject", title = title), paragraphs.concat())
            }
            News::EmailChanged { .. } => {
                let reference = &self.order.reference;
                let what =
                    say!(voice, "mail-address", reference = reference, occasions = occasions);
                let advice = say!(voice, "mail-address.advice");
                (say!(voice, "mail-address.subject", title = title), vec![what, advice])
            }
            News::ShowMoved { ref show_id, previous_start } => {
                self.show_moved(self.show_ahead(show_id)?, previous_start)
            }
            News::ShowCancelled { ref show_id, amount } => match self.show(show_id) {
                Some(show) => self.show_cancelled(show, amount),
                None => self.refund(title, occasions, amount),
            },
            News::Renewal => self.renewal(title)?,
            News::Invoice { ref id } => self.invoice(id, title, occasions)?,
            News::Reminder { ref show_id, starts_at } => {
                let show = self.show_ahead(show_id)?;
                let goes_ahead =
                    show.status != ShowStatus::Cancelled && show.starts_at == starts_at;
                (goes_ahead && now < starts_at).then(|| self.reminder(show))?
            }
        })
    }

    fn show_ahead(&self, id: &str) -> Option<&Show> {
        self.shows_ahead().into_iter().find(|show| show.id == id)
    }

    /// After a change of price, `refunded` is what went back.
    fn tickets(&self, occasions: &str, refunded: Option<i64>) -> Vec<String> {
        let (voice, count) = (self.voice(), self.order.valid_tickets().count());
        let mut paragraphs =
            vec![say!(voice, "mail-tickets", count = count, occasions = occasions)];
        if self.order.token_generation > 0 {
            paragraphs.push(say!(voice, "mail-tickets.reissued"));
        }
        paragraphs.extend(refunded.map(|_| say!(voice, "mail-repriced")));
        paragraphs.push(self.total());
        paragraphs.extend(refunded.into_iter().flat_map(|amount| self.ways_back(amount)));
        paragraphs.extend(self.due());
        paragraphs
    }

    fn reminder(&self, show: &Show) -> Words {
        let (voice, occasion) = (self.voice(), self.occasions(&[show]));
        let count = self.order.valid_tickets().filter(|it| it.show_id == show.id).count();
        let start = voice.short_day_and_time(&show.local(show.starts_at));
        let what = say!(voice, "mail-reminder", count = count, occasion = occasion);
        let subject = say!(voice, "mail-reminder.subject", title = &show.title, start = start);
        (subject, [what].into_iter().chain(self.due()).collect())
    }

    fn refund(&self, title: &str, occasions: &str, amount: i64) -> Words {
        let voice = self.voice();
        let is_waiver = self.refunds.first().is_some_and(|refund| refund.ticket_ids.is_empty());
        let (subject, what) = match amount {
            0 if is_waiver => (
                say!(voice, "mail-waiver.subject", title = title),
                say!(voice, "mail-waiver", occasions = occasions),
            ),
            0 => (
                say!(voice, "mail-voided.subject", title = title),
                say!(voice, "mail-voided", occasions = occasions),
            ),
            _ => (
                say!(voice, "mail-refund.subject", title = title),
                say!(voice, "mail-refund", amount = self.price(amount), occasions = occasions),
            ),
        };
        let mut paragraphs = [vec![what], self.ways_back(amount), self.kept()].concat();
        paragraphs.extend(self.order.has_been_paid().then(|| self.still_valid()));
        paragraphs.extend(self.due());
        (subject, paragraphs)
    }

    fn show_moved(&self, show: &Show, previous_start: Time) -> Words {
        let (voice, order) = (self.voice(), &self.order);
        let (occasion, before) = (self.occasions(&[show]), self.day_and_time(show, previous_start));
        let (reference, deadline) = (&order.reference, self.day_and_time(show, order.expires_at));
        let standing = match order.status {
            OrderStatus::Pending if order.is_part_paid() => {
                say!(voice, "mail-moved.part-paid", reference = reference, deadline = deadline)
            }
            OrderStatus::Pending => {
                say!(voice, "mail-moved.unpaid", reference = reference, deadline = deadline)
            }
            _ => say!(voice, "mail-moved.valid"),
        };
        let what = say!(voice, "mail-moved", occasion = occasion, before = before);
        let mut paragraphs = vec![what, standing, say!(voice, "mail-moved.advice")];
        paragraphs.extend(self.unaffected_by(show));
        (say!(voice, "mail-moved.subject", title = &show.title), paragraphs)
    }

    fn show_cancelled(&self, show: &Show, amount: i64) -> Words {
        let voice = self.voice();
        let mut paragraphs =
            vec![say!(voice, "mail-cancelled", occasion = self.occasions(&[show]))];
        paragraphs.extend((amount == 0).then(|| say!(voice, "mail-cancelled.no-refund")));
        paragraphs.extend(self.ways_back(amount));
        paragraphs.extend(self.unaffected_by(show).into_iter().chain(self.due()));
        (say!(voice, "mail-cancelled.subject", title = &show.title), paragraphs)
    }

    fn unaffected_by(&self, changed: &Show) -> Option<String> {
        let mut others = self.shows_ahead();
        others.retain(|show| show.id != changed.id);
        let sentence = say!(self.voice(), "mail-unaffected", occasions = self.occasions(&others));
        (!others.is_empty()).then_some(sentence)
    }

    fn still_valid(&self) -> String {
        say!(self.voice(), "mail-still-valid", count = self.order.valid_tickets().count())
    }
}
