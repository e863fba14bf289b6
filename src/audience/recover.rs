//! Lost tickets. Anybody may ask, so the answer tells nothing, and an address gets few mails.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::context::Ctx;
use crate::http::Json;
use crate::language::checked_locale;
use crate::letters::{Ration, coming_orders};
use crate::mail;
use crate::orders::tasks::{News, tell_buyers};
use crate::problem::Result;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Recover {
    #[schema(example = "ada@example.org")]
    email: String,
    /// The language of the mail. By default, that of the next order.
    #[schema(max_length = 35, example = "de-AT")]
    locale: Option<String>,
}

/// Have lost tickets mailed
///
/// One mail has the links of that address's orders for shows still to come. An address gets at most
/// three in a day.
#[utoipa::path(post, path = "/v1/orders/recover", tag = "Audience", security(()), request_body = Recover,
    responses((status = 202, description = "The same whether or not anything is sent")))]
pub async fn recover_orders(State(ctx): State<Ctx>, body: Json) -> Result<StatusCode> {
    let Recover { email, locale } = body.parse()?;
    let news = News::Links { locale: locale.as_deref().map(checked_locale).transpose()? };
    let (key, db) = (mail::address_key(&email), ctx.db.clone());
    db.write("recover_orders", async move |tx| {
        let next = coming_orders(tx, &key).await?.into_iter().next();
        // An unknown address is written too, or the time of the commit would give it away.
        let has_room = Ration::LostTickets.take(tx, &ctx, &email, next.is_some()).await?;
        tell_buyers(tx, &ctx, Vec::from_iter(next.filter(|_| has_room)), news).await
    })
    .await?;
    Ok(StatusCode::ACCEPTED)
}
