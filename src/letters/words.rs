//! What each kind of news says.

use super::occasions::{day_and_time, occasion, occasions, titles};
use super::story::Story;
use crate::books::OrderStatus;
use crate::clock::Time;
use crate::orders::tasks::News;
use crate::shows::Show;

/// A subject, which lacks the order's reference, and paragraphs.
pub type Words = (String, Vec<String>);

impl Story {
    /// `None` if the news has been overtaken.
    pub fn words(&self, news: &News) -> Option<Words> {
        let shows = self.shows_concerned();
        let (title, occasions) = (titles(&shows), occasions(&shows));
        let has_tickets = self.order.valid_tickets().next().is_some();
        Some(match *news {
            News::Tickets | News::Repriced { refunded: 0 } if !has_tickets => return None,
            News::Tickets => (format!("Your tickets for {title}"), self.tickets(&occasions, None)),
            News::Repriced { refunded } if has_tickets => (
                format!("Your tickets for {title} have a new price"),
                self.tickets(&occasions, Some(refunded)),
            ),
            News::Refund { amount } | News::Repriced { refunded: amount } => {
                self.refund(&title, &occasions, amount)
            }
            News::PaymentReceived { amount } => {
                let what = format!("We have received {} for {occasions}.", self.price(amount));
                let done = self.order.has_been_paid().then(|| "Nothing is left to pay.".to_owned());
                let paragraphs = [what, self.total()].into_iter().chain(self.due().or(done));
                (format!("Your payment for {title}"), paragraphs.collect())
            }
            News::DepositReturned { amount } => {
                let ending = match self.order.status {
                    OrderStatus::Expired => "was not paid in full in time",
                    OrderStatus::Cancelled => "has been cancelled",
                    _ => return None,
                };
                let what = format!("Your order for {occasions} {ending}, and keeps no places.");
                (format!("Your refund for {title}"), [vec![what], self.ways_back(amount)].concat())
            }
            News::Unhonoured { amount } => {
                let why = match self.order.has_been_paid() {
                    true => "was more than was due by the time it arrived",
                    false => "arrived when we could no longer keep your seats",
                };
                let what = format!("Your payment for {occasions} {why}.");
                let paragraphs = [vec![what], self.ways_back(amount), vec![self.still_valid()]];
                (format!("We are refunding your payment for {title}"), paragraphs.concat())
            }
            News::EmailChanged { .. } => {
                let what = format!(
                    "The email address of order {}, for {occasions}, has been changed. Mail about \
                     it no longer comes here.",
                    self.order.reference
                );
                let advice = "If this is your order and you did not ask for that, contact the box \
                              office: somebody else may have its link. They can replace the tickets.";
                (format!("Your email address for {title} was changed"), vec![what, advice.into()])
            }
            News::ShowMoved { ref show_id, previous_start } => {
                let show = self.shows_ahead().into_iter().find(|show| show.id == *show_id)?;
                self.show_moved(show, previous_start)
            }
            News::ShowCancelled { ref show_id, amount } => match self.show(show_id) {
                Some(show) => self.show_cancelled(show, amount),
                None => self.refund(&title, &occasions, amount),
            },
        })
    }

    /// After a change of price, `refunded` is what went back.
    fn tickets(&self, occasions: &str, refunded: Option<i64>) -> Vec<String> {
        let mut paragraphs = vec![format!(
            "Here are your tickets for {occasions}. Show them at the door, on a phone or on paper."
        )];
        if self.order.token_generation > 0 {
            paragraphs.push("This order's tickets have been reissued. Use only the newest.".into());
        }
        paragraphs.extend(refunded.map(|_| "The price of a ticket has changed.".into()));
        paragraphs.push(self.total());
        paragraphs.extend(refunded.into_iter().flat_map(|amount| self.ways_back(amount)));
        paragraphs.extend(self.due());
        paragraphs
    }

    fn refund(&self, title: &str, occasions: &str, amount: i64) -> Words {
        let is_waiver = self.refunds.first().is_some_and(|refund| refund.ticket_ids.is_empty());
        let (subject, what) = match amount {
            0 if is_waiver => ("Less to pay", "We have lowered what you have to pay".to_owned()),
            0 => ("Cancelled tickets", "We have cancelled tickets of your order".to_owned()),
            _ => ("Your refund", format!("You get {} back from your order", self.price(amount))),
        };
        let mut paragraphs = vec![format!("{what} for {occasions}.")];
        paragraphs.extend(self.ways_back(amount).into_iter().chain(self.kept()));
        paragraphs.extend(self.order.has_been_paid().then(|| self.still_valid()));
        paragraphs.extend(self.due());
        (format!("{subject} for {title}"), paragraphs)
    }

    fn show_moved(&self, show: &Show, previous_start: Time) -> Words {
        let (now, before) = (occasion(show), day_and_time(show, previous_start));
        let standing = match self.order.status {
            OrderStatus::Pending => format!(
                "Order {} is not {}. We keep your seats until {}.",
                self.order.reference,
                if self.order.is_part_paid() { "paid in full yet" } else { "paid yet" },
                day_and_time(show, self.order.expires_at)
            ),
            _ => "Your tickets stay valid, and need not be printed again.".to_owned(),
        };
        let mut paragraphs = vec![
            format!("Your places are now for {now}. The show was to start on {before}."),
            standing,
            "If you cannot come then, please contact the box office.".to_owned(),
        ];
        paragraphs.extend(self.unaffected_by(show));
        (format!("{} has a new date or time", show.title), paragraphs)
    }

    fn show_cancelled(&self, show: &Show, amount: i64) -> Words {
        let mut paragraphs = vec![format!("We are sorry: {} has been cancelled.", occasion(show))];
        paragraphs.extend((amount == 0).then(|| "There is nothing to refund.".to_owned()));
        paragraphs.extend(self.ways_back(amount));
        paragraphs.extend(self.unaffected_by(show).into_iter().chain(self.due()));
        (format!("{} has been cancelled", show.title), paragraphs)
    }

    fn unaffected_by(&self, changed: &Show) -> Option<String> {
        let mut others = self.shows_ahead();
        others.retain(|show| show.id != changed.id);
        let sentence = format!("This does not affect your tickets for {}.", occasions(&others));
        (!others.is_empty()).then_some(sentence)
    }

    fn still_valid(&self) -> String {
        match self.order.valid_tickets().count() {
            0 => "The order has no valid tickets.".to_owned(),
            count => format!("Tickets that are still valid: {count}."),
        }
    }
}
