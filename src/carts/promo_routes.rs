//! Managing promo codes.

use axum::extract::State;
use axum::http::StatusCode;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::auth::Admin;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::{Json, List, Page, Path, Reply, Routes};
use crate::problem::Checks;
use crate::problem::{Problem, Result};
use crate::seats::quota;
use crate::shows::{Show, parse_time};
use crate::{money, quota_remaining, text};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_promo_code, list_promo_codes))
        .routes(routes!(delete_promo_code))
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct PromoCode {
    id: String,
    code: String,
    #[schema(required)]
    show_id: Option<String>,
    #[schema(required)]
    percent: Option<i64>,
    #[schema(required)]
    amount: Option<i64>,
    uses: i64,
    remaining: i64,
    starts_at: Option<Time>,
    ends_at: Option<Time>,
}

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPromoCode {
    /// Buyers may type it in any letter case.
    #[schema(min_length = 1, max_length = 50, example = "FRIENDS")]
    code: String,
    /// Null for every show. An `amount` needs one, for its currency.
    show_id: Option<String>,
    /// Off each ticket. Give this or `amount`.
    #[schema(minimum = 1, maximum = 100, example = 20)]
    percent: Option<i64>,
    /// Off each ticket, in the currency's minor unit.
    #[schema(minimum = 1)]
    amount: Option<i64>,
    /// How many tickets it is good for in all.
    #[schema(minimum = 1, maximum = 1_000_000_000, example = 100)]
    uses: i64,
    /// When it can first be entered. With `show_id`, a time without an offset is the show's local time.
    starts_at: Option<String>,
    /// From then on it cannot be entered or checked out with.
    ends_at: Option<String>,
}

/// Create a promo code
#[utoipa::path(post, path = "/v1/promo-codes", tag = "Promo codes", security(("bearer" = ["admin"])),
    request_body = NewPromoCode,
    responses((status = 201, description = "The code", body = PromoCode)))]
async fn create_promo_code(State(ctx): State<Ctx>, _: Admin, body: Json) -> Result<Reply> {
    let new: NewPromoCode = body.parse()?;
    let mut checks = Checks::default();
    checks.name("/code", &new.code, 50);
    checks.number("/uses", new.uses, 1..=quota::MAX_USES);
    checks.number("/percent", new.percent.unwrap_or(1), 1..=100);
    checks.number("/amount", new.amount.unwrap_or(1), 1..=money::MAX_AMOUNT);
    checks.require(
        new.percent.is_some() != new.amount.is_some(),
        "/percent",
        "give either `percent` or `amount`",
    );
    checks.require(
        new.amount.is_none() || new.show_id.is_some(),
        "/show_id",
        "is required with `amount`, for its currency",
    );
    checks.finish()?;
    let created = ctx.db.write("create_promo_code", async move |tx| insert(tx, new).await).await?;
    Ok(Reply::ok(&created).created())
}

async fn insert(tx: &mut Tx, new: NewPromoCode) -> Result<PromoCode> {
    let NewPromoCode { code, show_id, percent, amount, uses, starts_at, ends_at } = new;
    let mut zone = None;
    if let Some(show_id) = &show_id {
        zone = Some(Show::lock(tx, show_id).await.map_err(|it| it.at("/show_id"))?.zone());
    }
    let time = |pointer, text: String| {
        let time = match &zone {
            None if text.parse::<Timestamp>().is_err() => Err("needs an offset, such as +01:00"),
            zone => parse_time(&text, zone.as_ref().unwrap_or(&TimeZone::UTC)),
        };
        time.map_err(|detail| Problem::invalid(pointer, detail))
    };
    let starts_at = starts_at.map(|text| time("/starts_at", text)).transpose()?;
    let ends_at = ends_at.map(|text| time("/ends_at", text)).transpose()?;
    if starts_at.zip(ends_at).is_some_and(|(start, end)| end <= start) {
        return Err(Problem::invalid("/ends_at", "must be after `starts_at`"));
    }
    let (id, code) = (tx.random.id("promo"), text::fold(&code));
    quota::create(tx, &[&id], uses).await?;
    let inserted = tx
        .sql(
            "INSERT INTO promo_codes (id, code, show_id, percent, amount, starts_at, ends_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        )
        .bind(&id)
        .bind(&code)
        .bind(&show_id)
        .bind(percent)
        .bind(amount)
        .bind(starts_at)
        .bind(ends_at)
        .run()
        .await?;
    if inserted == 0 {
        return Err(Problem::invalid(
            "/code",
            "this code exists already; delete it or choose another",
        ));
    }
    Ok(PromoCode { id, code, show_id, percent, amount, uses, remaining: uses, starts_at, ends_at })
}

/// List promo codes
#[utoipa::path(get, path = "/v1/promo-codes", tag = "Promo codes", security(("bearer" = ["admin"])),
    params(Page),
    responses((status = 200, description = "Newest first", body = List<PromoCode>)))]
async fn list_promo_codes(State(ctx): State<Ctx>, _: Admin, page: Page) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    let now = conn.now;
    let codes: Vec<PromoCode> = conn
        .sql(concat!(
            "SELECT promo_codes.*, capacity AS uses, ",
            quota_remaining!(),
            " AS remaining FROM promo_codes JOIN quotas USING (id)
             WHERE promo_codes.id < $2 ORDER BY promo_codes.id DESC LIMIT $3"
        ))
        .bind(now)
        .bind(page.before_id()?)
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    Ok(Reply::ok(&page.list(codes, |code| code.id.clone())))
}

/// Withdraw a promo code
///
/// Orders keep their discount. A cart that has the code can no longer check out with it.
#[utoipa::path(delete, path = "/v1/promo-codes/{id}", tag = "Promo codes",
    security(("bearer" = ["admin"])),
    responses((status = 204, description = "Gone")))]
async fn delete_promo_code(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    // The quota stays, since unpaid orders hold shares of it.
    let delete = async move |tx: &mut Tx| {
        tx.sql("DELETE FROM promo_codes WHERE id = $1").bind(id).run().await
    };
    match ctx.db.write("delete_promo_code", delete).await? {
        0 => Err(Problem::not_found("promo code")),
        _ => Ok(StatusCode::NO_CONTENT),
    }
}
