//! What an offer to renew says, and the letter that goes with an invoice.

use super::occasions::seat;
use super::story::Story;
use super::words::Words;
use crate::books::OrderStatus;
use crate::language::say;

impl Story {
    pub fn renewal(&self, package: &str) -> Option<Words> {
        let (voice, order) = (self.voice(), &self.order);
        let list = |labels: Vec<&String>| {
            voice.list(&Vec::from_iter(labels.iter().map(|it| seat(voice, it))))
        };
        let mut seats = Vec::from_iter(order.tickets.iter().flat_map(|it| &it.package_seat));
        seats.dedup();
        let (count, seats) = (seats.len(), list(seats));
        let mut paragraphs =
            vec![say!(voice, "mail-renewal", count = count, seats = seats, title = package)];
        let dates = self.shows_ahead().into_iter();
        let dates = dates
            .map(|show| format!("{} · {}", self.day_and_time(show, show.starts_at), show.title));
        paragraphs.push(Vec::from_iter(dates).join("\n"));
        if !order.seats_not_renewed.is_empty() {
            let seats = list(order.seats_not_renewed.iter().collect());
            paragraphs.push(say!(voice, "mail-renewal.lost", seats = seats));
        }
        paragraphs.extend(self.due());
        paragraphs.push(say!(voice, "mail-renewal.otherwise"));
        let subject = say!(voice, "mail-renewal.subject", title = package);
        (order.status == OrderStatus::Pending).then_some((subject, paragraphs))
    }

    pub fn invoice(&self, id: &str, title: &str, occasions: &str) -> Option<Words> {
        let invoice =
            self.order.invoices.iter().find(|it| it.id == id && !self.order.has_lapsed())?;
        // As text, or it would get a thousands separator.
        let (voice, number, total) =
            (self.voice(), &invoice.number.to_string(), self.price(invoice.total));
        let mut paragraphs = vec![say!(
            voice,
            "mail-invoice",
            number = number,
            total = total,
            occasions = occasions
        )];
        paragraphs.extend(self.due());
        if let Some(details) =
            invoice.seller.payment_details.as_ref().filter(|_| self.order.balance_due() > 0)
        {
            paragraphs
                .push(format!("{}\n{details}", say!(voice, "mail-invoice.how", number = number)));
        }
        Some((say!(voice, "mail-invoice.subject", number = number, title = title), paragraphs))
    }
}
