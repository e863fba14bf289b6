//! The letters to somebody on the waiting list, from their entry as it is by then.

use super::layout::{Content, Link};
use super::letterhead::Letterhead;
use super::mailing::mailer;
use super::occasions::{occasion, seat};
use crate::carts::{Cart, Item};
use crate::context::{Context, Ctx};
use crate::language::{Voice, say};
use crate::mail::Letter;
use crate::problem::Result;
use crate::shows::Show;
use crate::waitlist::{Entry, EntryStatus, Tell, WriteToEntry};

pub async fn write_to_entry(ctx: Ctx, task: WriteToEntry) -> Result<()> {
    let mailer = mailer(&ctx)?;
    match write(&ctx, task).await? {
        Some(letter) => mailer.send(letter).await,
        None => Ok(()),
    }
}

/// `None` if the entry has gone, or there is no longer anything to say.
async fn write(ctx: &Context, task: WriteToEntry) -> Result<Option<Letter>> {
    let mut conn = ctx.db.snapshot().await?;
    let Some(entry) = Entry::find(&mut conn, &task.entry_id).await? else { return Ok(None) };
    let Some(show) = Show::find(&mut conn, &task.show_id).await? else { return Ok(None) };
    let letterhead = Letterhead::load(&mut conn, entry.locale.as_deref()).await?;
    let (voice, count, title) = (&letterhead.voice, entry.party.quantity, &show.title);
    let wanted = match entry.waits_for == show.id {
        true => occasion(voice, &show),
        false => say!(voice, "mail-list.any-date", title = title),
    };
    let (subject, paragraphs, label, small_print) = match (task.tell, entry.status_at(conn.now)) {
        (Tell::Joined, EntryStatus::Unconfirmed) => (
            say!(voice, "mail-list-confirm.subject", title = title),
            vec![say!(voice, "mail-list-confirm", count = count, occasion = wanted)],
            say!(voice, "mail-list-confirm.link"),
            say!(voice, "mail-list-confirm.unasked"),
        ),
        (Tell::Joined, EntryStatus::Waiting) => (
            say!(voice, "mail-list.subject", title = title),
            vec![say!(voice, "mail-list", count = count, occasion = wanted)],
            say!(voice, "mail-list.link"),
            say!(voice, "mail-list.leave"),
        ),
        (Tell::Offered, EntryStatus::Offered) if entry.show_id == show.id => (
            say!(voice, "mail-list-offer.subject", count = count, title = title),
            Cart::offer_to(&mut conn, &entry.id)
                .await?
                .map(|cart| offer(voice, &show, &cart))
                .unwrap_or_default(),
            say!(voice, "mail-list-offer.link", count = count),
            say!(voice, "mail-list-offer.otherwise"),
        ),
        (Tell::Cancelled, _) => (
            say!(voice, "mail-list-cancelled.subject", title = title),
            vec![say!(voice, "mail-list-cancelled", occasion = occasion(voice, &show))],
            say!(voice, "mail-list.link"),
            match entry.waits_for == show.id {
                true => say!(voice, "mail-list-cancelled.over"),
                false => say!(voice, "mail-list-cancelled.other-dates"),
            },
        ),
        _ => return Ok(None),
    };
    let content = Content {
        heading: subject.clone(),
        subject,
        paragraphs,
        links: vec![Link { about: None, label, url: entry.link(ctx) }],
        small_print: vec![small_print],
        ..Content::default()
    };
    Ok(Some(letterhead.letter(task.id, entry.email, content)))
}

fn offer(voice: &Voice, show: &Show, cart: &Cart) -> Vec<String> {
    let place =
        |it: &Item| if it.seat_id.is_some() { seat(voice, &it.label) } else { it.label.clone() };
    let mut places = Vec::from_iter(cart.items.iter().map(place));
    places.dedup();
    let deadline = voice.day_and_time(&show.local(cart.expires_at));
    vec![
        say!(voice, "mail-list-offer", count = cart.items.len(), occasion = occasion(voice, show)),
        places.join("\n"),
        say!(voice, "mail-list-offer.deadline", deadline = deadline),
    ]
}
