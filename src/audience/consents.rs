//! Who wants the venue's news, as a spreadsheet.

use axum::extract::State;
use axum::response::Response;

use crate::auth::Viewer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::csv_download;
use crate::problem::Result;
use crate::text::spreadsheet;

#[derive(sqlx::FromRow)]
struct Consent {
    email_key: String,
    buyer_email: String,
    buyer_name: Option<String>,
    locale: Option<String>,
    marketing_consent_at: Time,
    reference: String,
}

/// Export the addresses that have consented to marketing
///
/// An order that ended unpaid does not count, as its buyer was never mailed the link that withdraws.
#[utoipa::path(get, path = "/v1/marketing-consents.csv", tag = "Audience", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "A line for each address, with its latest consent",
        content_type = "text/csv", body = String)))]
pub async fn export_consents(State(ctx): State<Ctx>, _: Viewer) -> Result<Response> {
    let mut consents: Vec<Consent> = (ctx.db.report().await?)
        .sql(
            "SELECT email_key, buyer_email, buyer_name, locale, marketing_consent_at, reference FROM orders
             WHERE marketing_consent_at IS NOT NULL
               AND (paid_at IS NOT NULL OR (status = 'pending' AND expires_at > $1))
             ORDER BY email_key, marketing_consent_at DESC, id DESC",
        )
        .bind(ctx.db.clock.now())
        .all()
        .await?;
    consents.dedup_by(|older, latest| older.email_key == latest.email_key);
    let rows = consents.into_iter().map(|it| {
        let [name, locale] = [it.buyer_name, it.locale].map(Option::unwrap_or_default);
        [
            it.buyer_email,
            name,
            locale,
            it.marketing_consent_at.timestamp().to_string(),
            it.reference,
        ]
    });
    let header = ["Email", "Name", "Language", "Consented at", "Reference"];
    Ok(csv_download("marketing-consents", spreadsheet::to_csv(header, rows)))
}
