//! A date as a schema.org `Event`.

use serde_json::{Value, json};

use super::listing::{Availability, Listing};
use crate::money;
use crate::shows::{Production, ShowStatus};
use crate::text;
use crate::venue::Profile;

/// `summary` and `picture` are the page's, which all of its dates share.
pub fn event_data(
    public_url: &str,
    profile: &Profile,
    production: Option<&Production>,
    summary: Option<&str>,
    picture: Option<&str>,
    Listing { show, availability, price_from, .. }: &Listing,
) -> Value {
    let term = |name: &str| format!("https://schema.org/{name}");
    let url = format!("{public_url}/?show={}", show.id);
    let (place, address) = profile.place(&show.venue);
    let own_description = text::unless_blank(Some(show.description.clone()));
    let end = production.and_then(|it| it.end_after(show.starts_at));
    let is_cancelled = show.status == ShowStatus::Cancelled;
    let offer = (show.status == ShowStatus::OnSale).then(|| {
        json!({
            "@type": "Offer",
            "url": url,
            "price": price_from.map(|price| money::decimal(price, &show.currency)),
            "priceCurrency": show.currency,
            "availability": term(match availability {
                Availability::Available => "InStock",
                Availability::NearlyFull => "LimitedAvailability",
                Availability::AllHeld | Availability::SoldOut => "SoldOut",
            }),
            "validFrom": show.sales_start.map(|start| show.with_offset(start)),
            "validThrough": show.with_offset(show.sales_end.unwrap_or(show.starts_at)),
        })
    });
    let organizer = profile.name.as_ref().map(|name| {
        let url = profile.website_url.as_deref().unwrap_or(public_url);
        json!({ "@type": "Organization", "name": name, "url": url })
    });
    let mut event = json!({});
    // A merge drops the members that are null.
    let members = json!({
        "@context": "https://schema.org",
        "@type": "Event",
        "name": show.title,
        "url": url,
        "description": summary.or(own_description.as_deref()),
        "image": picture,
        "startDate": show.with_offset(show.starts_at),
        "endDate": end.map(|end| show.with_offset(end)),
        "eventStatus": term(if is_cancelled { "EventCancelled" } else { "EventScheduled" }),
        "location": place.map(|name| json!({ "@type": "Place", "name": name, "address": address })),
        "organizer": organizer,
        "offers": offer,
    });
    json_patch::merge(&mut event, &members);
    event
}
