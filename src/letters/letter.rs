//! The words of the mail to buyers.

use std::collections::BTreeMap;
use std::fmt::Write;

use maud::{DOCTYPE, html};

use crate::books::{Order, OrderStatus, Refund};
use crate::clock::Time;
use crate::context::Context;
use crate::mail::Letter;
use crate::money;
use crate::orders::tasks::{News, SendMail};
use crate::problem::Result;
use crate::shows::Show;
use crate::text::qr;

/// The rest of a large order's tickets are behind its link.
const MAX_TICKETS: usize = 20;

struct Printed<'o> {
    lines: [String; 3],
    code: &'o str,
}

pub fn write(
    ctx: &Context,
    task: &SendMail,
    to: String,
    order: &Order,
    show: &Show,
    shows: &BTreeMap<String, Show>,
) -> Result<Letter> {
    let (subject, paragraphs) = words(&task.news, order, show);
    let (mut tickets, mut images) = (Vec::new(), Vec::new());
    if matches!(task.news, News::Tickets | News::Repriced { .. }) {
        for ticket in order.valid_tickets().take(MAX_TICKETS) {
            let kind = format!("{}, {}", ticket.ticket_type, price(ticket.cost.total(), order));
            let wheelchair = if ticket.accessible { " (wheelchair place)" } else { "" };
            let lines =
                [occasion(&shows[&ticket.show_id]), ticket.label.clone() + wheelchair, kind];
            tickets.push(Printed { lines, code: &ticket.code });
            let image = qr::png(&ticket.qr_text(&ctx.public_url).unwrap_or_default())?;
            images.push((format!("{}@boxoffice", ticket.id), image));
        }
    }
    // An address that was replaced may be a stranger's, who must get neither name nor link.
    let is_for_buyer = !matches!(task.news, News::EmailChanged { .. });
    let name = order.buyer.name.as_ref().filter(|_| is_for_buyer);
    let greeting = name.map_or("Hello,".to_owned(), |name| format!("Hello {name},"));
    // An unpaid order cannot be reissued, so a link sent to a mistyped address could not be ended.
    let is_reservation = matches!(task.news, News::ShowMoved { .. }) && order.paid_at.is_none();
    let link = (is_for_buyer && !is_reservation).then(|| order.link(ctx));
    let invitation = format!("See and print order {}", order.reference);

    let mut text = format!("{greeting}\n\n{}\n", paragraphs.join("\n\n"));
    text.extend(link.as_ref().map(|link| format!("\n{invitation}:\n{link}\n")));
    for Printed { lines, code } in &tickets {
        let _ = write!(text, "\n{}\nCode: {code}\n", lines.join("\n"));
    }
    let html = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { (subject) } }
            body style="font-family: sans-serif; line-height: 1.5; max-width: 36em" {
                p { (greeting) }
                @for paragraph in &paragraphs { p { (paragraph) } }
                @if let Some(link) = link { p { a href=(link) { (invitation) } } }
                @for (Printed { lines: [occasion, label, kind], code }, (image_id, _)) in tickets.iter().zip(&images) {
                    hr;
                    p { (occasion) br; strong { (label) } br; (kind) }
                    p { img src={ "cid:" (image_id) } width="220" height="220" alt="QR code"; br; code { (code) } }
                }
            }
        }
    };
    Ok(Letter { id: task.id.clone(), to, subject, text, html: html.into_string(), images })
}

fn words(news: &News, order: &Order, show: &Show) -> (String, Vec<String>) {
    let (title, occasion, reference) = (&show.title, occasion(show), &order.reference);
    let still_valid = match order.valid_tickets().count() {
        0 => "The order has no valid tickets.".to_owned(),
        count => format!("Tickets that are still valid: {count}."),
    };
    match news {
        News::PaymentReceived { amount } => {
            let what = format!("We have received {} for {occasion}.", price(*amount, order));
            (format!("Your payment for {title} ({reference})"), vec![what])
        }
        News::Tickets | News::Repriced { .. } => {
            let total = format!(
                "Total: {}, including {} tax.",
                price(order.total(), order),
                price(order.tax(), order)
            );
            let welcome = format!(
                "Here are your tickets for {occasion}. Show them at the door, on a phone or on paper."
            );
            let reissued = (order.token_generation > 0).then(|| {
                "This order's tickets have been reissued. Use only the newest.".to_owned()
            });
            let paragraphs = [welcome].into_iter().chain(reissued).chain([total]).collect();
            (format!("Your tickets for {title} ({reference})"), paragraphs)
        }
        News::Refund { amount: 0 } => {
            let what = format!("We have cancelled tickets of your order for {occasion}.");
            (format!("Cancelled tickets for {title} ({reference})"), vec![what, still_valid])
        }
        News::Refund { amount } | News::DepositReturned { amount } => {
            let what =
                format!("We are refunding {} of your order for {occasion}.", price(*amount, order));
            (format!("Your refund for {title} ({reference})"), vec![what, still_valid])
        }
        News::Unhonoured { amount } => {
            let why = match order.paid_at {
                Some(_) => "the order had already been paid",
                None => "we could no longer keep your seats",
            };
            let what = format!(
                "Your payment for {occasion} arrived when {why}. We are refunding the {}.",
                price(*amount, order)
            );
            (
                format!("We are refunding your payment for {title} ({reference})"),
                vec![what, still_valid],
            )
        }
        News::EmailChanged { .. } => {
            let what = format!(
                "The email address of order {reference}, for {occasion}, has been changed. \
                 Mail about it no longer comes here."
            );
            let advice = "If this is your order and you did not ask for that, contact the box \
                          office: somebody else may have its link. They can replace the tickets.";
            (
                format!("Your email address for {title} was changed ({reference})"),
                vec![what, advice.to_owned()],
            )
        }
        News::ShowMoved { previous_start, .. } => {
            let what = format!(
                "Your order is now for {occasion}. The show was to start on {}.",
                day_and_time(show, *previous_start)
            );
            let standing = match order.status {
                OrderStatus::Pending => format!(
                    "Order {reference} is not paid yet. We keep your seats until {}.",
                    day_and_time(show, order.expires_at)
                ),
                _ => "Your tickets stay valid, and need not be printed again.".to_owned(),
            };
            let advice = "If you cannot come then, please contact the box office.".to_owned();
            (format!("{title} has a new date or time ({reference})"), vec![what, standing, advice])
        }
        News::ShowCancelled { amount, .. } => {
            let at_the_desk = order.refunds.iter().any(Refund::is_to_hand_back);
            let money = match (*amount, at_the_desk) {
                (0, _) => "There is nothing to refund.".to_owned(),
                (_, true) => format!(
                    "Please collect your refund of {} at the box office.",
                    price(*amount, order)
                ),
                (_, false) => {
                    format!("We are refunding {} the way that you paid.", price(*amount, order))
                }
            };
            (
                format!("{title} has been cancelled ({reference})"),
                vec![format!("We are sorry: {occasion} has been cancelled."), money],
            )
        }
    }
}

/// In the show's own time, wherever the server and the reader are.
fn day_and_time(show: &Show, time: Time) -> String {
    show.local(time).strftime("%A %-d %B %Y at %H:%M").to_string()
}

fn occasion(show: &Show) -> String {
    let start = day_and_time(show, show.starts_at);
    match show.venue.as_str() {
        "" => format!("{} on {start}", show.title),
        venue => format!("{}, {venue}, on {start}", show.title),
    }
}

fn price(amount: i64, order: &Order) -> String {
    money::with_currency(amount, &order.currency)
}
