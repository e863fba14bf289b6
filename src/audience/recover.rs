//! Lost tickets. Anybody may ask, so the answer tells nothing, and an address gets few mails.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::context::Ctx;
use crate::db::Tx;
use crate::http::Json;
use crate::language::checked_locale;
use crate::letters::coming_orders;
use crate::mail;
use crate::orders::tasks::{News, tell_buyers};
use crate::problem::Result;

const MAILS_A_DAY: i64 = 3;
const DAY_SECONDS: i64 = 86_400;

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
        let has_room = count_mail(tx, &ctx.tokens.pseudonym(&key), next.is_some()).await?;
        tell_buyers(tx, &ctx, Vec::from_iter(next.filter(|_| has_room)), news).await
    })
    .await?;
    Ok(StatusCode::ACCEPTED)
}

/// One statement counts and reads, so requests that race at different replicas cannot pass the limit.
async fn count_mail(tx: &mut Tx, pseudonym: &str, is_sent: bool) -> Result<bool> {
    let now = tx.now;
    let count = tx.sql(
        "INSERT INTO recoveries (pseudonym, mails, since) VALUES ($1, $2, $3)
         ON CONFLICT (pseudonym) DO UPDATE SET
           mails = CASE WHEN recoveries.since <= $4 THEN 0 ELSE recoveries.mails END + $2,
           since = CASE WHEN recoveries.since <= $4 THEN $3 ELSE recoveries.since END
         RETURNING mails",
    );
    let count = count.bind(pseudonym).bind(i64::from(is_sent)).bind(now);
    Ok(count.bind(now.plus_seconds(-DAY_SECONDS)).value().await? <= Some(MAILS_A_DAY))
}

/// Returns how many rows went.
pub async fn prune_recoveries(tx: &mut Tx, most: i64) -> Result<u64> {
    let cutoff = tx.now.plus_seconds(-DAY_SECONDS);
    let delete = tx.sql(
        "DELETE FROM recoveries WHERE pseudonym IN
           (SELECT pseudonym FROM recoveries WHERE since <= $1 LIMIT $2 FOR UPDATE SKIP LOCKED)",
    );
    delete.bind(cutoff).bind(most).run().await
}
