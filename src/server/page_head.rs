//! What the shop's page says of itself: a title and a picture for shared links, and data for search
//! engines.

use maud::{PreEscaped, html};
use serde::Deserialize;
use serde_json::Value;

use crate::auth::Caller;
use crate::context::Context;
use crate::language::say;
use crate::packages::Package;
use crate::problem::Result;
use crate::programme::{self, Counts};
use crate::shows::{Production, Show, ShowStatus};
use crate::text::{self, markdown};
use crate::venue::Profile;

const MAX_EVENTS: i64 = 100;
const DESCRIPTION_CHARS: usize = 300;

#[derive(Default, Deserialize)]
pub struct Asked {
    show: Option<String>,
    production: Option<String>,
    package: Option<String>,
    lang: Option<String>,
}

pub async fn describe(ctx: &Context, counts: &Counts, asked: Asked) -> Result<String> {
    let (profile, show, production, package) = load(ctx, &asked).await?;
    let voice = profile.voice(asked.lang.as_deref());
    let venue = profile.name.clone().unwrap_or_else(|| say!(voice, "box-office"));
    let summary =
        text::unless_blank(production.as_ref().map(|it| markdown::summary(&it.description)));
    let (title, description, query, dates) = match (show, &production) {
        (Some(show), _) => {
            let title =
                format!("{} · {}", show.title, voice.day_and_time(&show.local(show.starts_at)));
            let description = summary.clone().or(Some(show.description.clone()));
            (title, description, format!("?show={}", show.id), vec![show])
        }
        (None, Some(Production { id, title, .. })) => {
            let dates = programme::on_sale(&ctx.db, Some(id), None, MAX_EVENTS).await?;
            (title.clone(), summary.clone(), format!("?production={id}"), dates)
        }
        (None, None) => match package {
            Some(it) => (it.title, Some(it.description), format!("?package={}", it.id), Vec::new()),
            None => {
                (format!("{} · {venue}", say!(voice, "whats-on")), None, String::new(), Vec::new())
            }
        },
    };
    let description = text::unless_blank(description).map(|it| shortened(&it));
    let poster = production.as_ref().and_then(|it| it.poster.as_ref());
    let picture = poster.or(profile.logo.as_ref());
    let picture = picture.map(|it| format!("{}{}", ctx.public_url, it.small_url));
    let listings = if dates.is_empty() { Vec::new() } else { counts.list(&ctx.db, dates).await? };
    let event = |listing| {
        let (summary, picture) = (summary.as_deref(), picture.as_deref());
        programme::event_data(
            &ctx.public_url,
            &profile,
            production.as_ref(),
            summary,
            picture,
            listing,
        )
    };
    let head = html! {
        title { (title) @if !query.is_empty() { " · " (venue) } }
        meta property="og:type" content="website";
        meta property="og:site_name" content=(venue);
        meta property="og:title" content=(title);
        meta property="og:url" content={ (ctx.public_url) "/" (query) };
        @if let Some(description) = &description {
            meta name="description" content=(description);
            meta property="og:description" content=(description);
        }
        @if let Some(picture) = &picture { meta property="og:image" content=(picture); }
        meta name="twitter:card" content=(if poster.is_some() { "summary_large_image" } else { "summary" });
        @for listing in &listings {
            script type="application/ld+json" { (as_script(&event(listing))) }
        }
    };
    Ok(head.into_string())
}

type Subject = (Profile, Option<Show>, Option<Production>, Option<Package>);

/// A draft is not described, as the API would not show it.
async fn load(ctx: &Context, asked: &Asked) -> Result<Subject> {
    let mut conn = ctx.db.read().await?;
    let (show, production_id) = match &asked.show {
        Some(id) => {
            let show = Show::find(&mut conn, id).await?.filter(|it| it.status != ShowStatus::Draft);
            (show.clone(), show.and_then(|show| show.production_id))
        }
        None => (None, asked.production.clone()),
    };
    let production = Production::find(&mut conn, production_id.as_deref()).await?;
    let package = match &asked.package {
        Some(id) => Package::load_for(&mut conn, id, &Caller::Anyone).await.ok(),
        None => None,
    };
    Ok((Profile::load(&mut conn).await?, show, production, package))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(DESCRIPTION_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// HTML's escapes mean nothing in a script, and JSON's keep `</script>` from ending it.
fn as_script(data: &Value) -> PreEscaped<String> {
    PreEscaped(data.to_string().replace('<', "\\u003c"))
}
