//! Lays a letter out, as text and as HTML.

use std::fmt::Write;

use maud::{DOCTYPE, html};

use super::occasions::occasion;
use super::story::Story;
use super::words::Words;
use crate::context::Context;
use crate::mail::Letter;
use crate::orders::tasks::{News, SendMail};
use crate::problem::Result;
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
    story: &Story,
    (subject, paragraphs): Words,
) -> Result<Letter> {
    let order = &story.order;
    let subject = format!("{subject} ({})", order.reference);
    let (mut tickets, mut images) = (Vec::new(), Vec::new());
    if matches!(task.news, News::Tickets | News::Repriced { .. }) {
        for ticket in order.valid_tickets().take(MAX_TICKETS) {
            let kind = format!("{}, {}", ticket.ticket_type, story.ticket_price(ticket.cost));
            let wheelchair = if ticket.accessible { " (wheelchair place)" } else { "" };
            let occasion = story.show(&ticket.show_id).map(occasion).unwrap_or_default();
            let lines = [occasion, ticket.label.clone() + wheelchair, kind];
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
    // Only a buyer who has paid some of it is sent one, with which to pay the rest.
    let is_reservation = matches!(task.news, News::ShowMoved { .. }) && order.paid_at.is_none();
    let link = (is_for_buyer && !is_reservation).then(|| order.link(ctx));
    let purpose = if order.balance_due() > 0 && story.can_pay_online { "pay" } else { "print" };
    let invitation = format!("See and {purpose} order {}", order.reference);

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
