//! Managing access codes, and trying one.

use std::collections::BTreeSet;

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::client::Client;
use super::presale::Presenting;
use crate::auth::{Admin, Caller, Shopper};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, List, Page, Path, Reply, Routes, csv_download};
use crate::packages::Package;
use crate::problem::{Checks, Problem, Result};
use crate::seats::quota;
use crate::shows::{Show, Terms, parse_time};
use crate::text::spreadsheet;
use crate::{quota_remaining, text};

const MAX_BATCH: i64 = 20_000;
const ONE_TARGET: &str = "give either `show_id` or `package_id`";

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_access_code, list_access_codes))
        .routes(routes!(delete_access_code))
        .routes(routes!(export_access_codes))
        .routes(routes!(check_access_code))
}

/// One shared code, or a batch of single-use ones.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct AccessCode {
    id: String,
    /// Null for a batch.
    #[schema(required)]
    code: Option<String>,
    #[schema(required)]
    show_id: Option<String>,
    #[schema(required)]
    package_id: Option<String>,
    starts_at: Time,
    uses: i64,
    remaining: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewAccessCode {
    /// Buyers may type it in any letter case.
    #[schema(min_length = 1, max_length = 50, example = "MEMBERS")]
    code: Option<String>,
    /// In place of `code`: make `uses` random codes, at most 20,000, each good for one order.
    #[serde(default)]
    #[schema(default = false)]
    single_use: bool,
    show_id: Option<String>,
    /// In place of `show_id`. It opens the package, and not its dates one by one.
    package_id: Option<String>,
    /// Without an offset, in the show's time zone. Null for at once.
    #[schema(example = "2031-01-10T10:00:00")]
    starts_at: Option<String>,
    /// How many pending or paid orders it is good for.
    #[schema(minimum = 1, maximum = 1_000_000_000, example = 100)]
    uses: i64,
}

/// Create an access code, or a batch of single-use ones
///
/// It opens sales before the show's `sales_start`, to a cart that is opened or filled with it.
#[utoipa::path(post, path = "/v1/access-codes", tag = "Access codes", security(("bearer" = ["admin"])),
    params(OptionalKey), request_body = NewAccessCode,
    responses((status = 201, description = "The code or batch", body = AccessCode)))]
async fn create_access_code(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &body);
    ctx.db
        .write("create_access_code", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let created = body.parse::<NewAccessCode>()?.checked(tx).await?;
            created.insert(tx).await?;
            once.answer(tx, Reply::ok(&created).created()).await
        })
        .await
}

impl NewAccessCode {
    async fn checked(self, tx: &mut Tx) -> Result<AccessCode> {
        let NewAccessCode { code, single_use, show_id, package_id, starts_at, uses } = self;
        let mut checks = Checks::default();
        checks.require(code.is_some() != single_use, "/code", "give either `code` or `single_use`");
        code.iter().for_each(|code| checks.name("/code", code, 50));
        checks.number("/uses", uses, 1..=if single_use { MAX_BATCH } else { quota::MAX_USES });
        checks.require(show_id.is_some() != package_id.is_some(), "/show_id", ONE_TARGET);
        checks.finish()?;

        let first_date = match &package_id {
            Some(id) => Package::keep(tx, id).await.map_err(|it| it.at("/package_id"))?.show_ids,
            None => Vec::from_iter(show_id.clone()),
        };
        let show = Show::lock(tx, &first_date[0]).await.map_err(|it| it.at("/show_id"))?;
        let starts_at = starts_at.map_or(Ok(tx.now), |text| parse_time(&text, &show.zone()));
        let starts_at = starts_at.map_err(|detail| Problem::invalid("/starts_at", detail))?;
        let (id, code) = (tx.random.id("code"), code.as_deref().map(text::fold));
        Ok(AccessCode { id, code, show_id, package_id, starts_at, uses, remaining: uses })
    }
}

impl AccessCode {
    async fn insert(&self, tx: &mut Tx) -> Result<()> {
        let (codes, uses) = match &self.code {
            Some(code) => (vec![(self.id.clone(), code.clone())], self.uses),
            None => {
                let mut codes = BTreeSet::new();
                while (codes.len() as i64) < self.uses {
                    // With a letter first, no spreadsheet takes it for a number.
                    codes.insert(format!("K{}", tx.random.code(10)));
                }
                (codes.into_iter().map(|code| (tx.random.id("code"), code)).collect(), 1)
            }
        };
        quota::create(tx, &Vec::from_iter(codes.iter().map(|(id, _)| &**id)), uses).await?;
        tx.rows(
            "INSERT INTO access_codes (id, code, batch_id, show_id, package_id, starts_at) VALUES {rows}
             ON CONFLICT DO NOTHING",
            &codes)
.column(|(id, _)| id)
.column(|(_, code)| code)
.column(|_| &self.id)
.column(|_| &self.show_id)
.column(|_| &self.package_id)
.column(|_| self.starts_at)
.run()
.await?;
        let inserted = tx.sql("SELECT id FROM access_codes WHERE batch_id = $1 LIMIT 1");
        let taken =
            || Problem::invalid("/code", "this code exists already; delete it or choose another");
        inserted.bind(&self.id).value::<String>().await?.map(drop).ok_or_else(taken)
    }
}

/// List access codes
#[utoipa::path(get, path = "/v1/access-codes", tag = "Access codes", security(("bearer" = ["admin"])),
    params(Page),
    responses((status = 200, description = "Newest first", body = List<AccessCode>)))]
async fn list_access_codes(State(ctx): State<Ctx>, _: Admin, page: Page) -> Result<Reply> {
    let mut conn = ctx.db.report().await?;
    let now = conn.now;
    let query = conn.sql(concat!(
        "SELECT batch_id AS id, max(CASE WHEN batch_id = quotas.id THEN code END) AS code, show_id,
           package_id, starts_at, CAST(sum(capacity) AS BIGINT) AS uses, CAST(sum(",
        quota_remaining!(),
        ") AS BIGINT) AS remaining FROM access_codes JOIN quotas USING (id) WHERE batch_id < $2
         GROUP BY batch_id, show_id, package_id, starts_at ORDER BY batch_id DESC LIMIT $3"
    ));
    let codes = query.bind(now).bind(page.before_id()?).bind(page.rows_to_fetch()).all().await?;
    Ok(Reply::ok(&page.list(codes, |code: &AccessCode| code.id.clone())))
}

/// Export a batch of access codes as a spreadsheet
#[utoipa::path(get, path = "/v1/access-codes/{id}/codes.csv", tag = "Access codes",
    security(("bearer" = ["admin"])),
    responses((status = 200, description = "A row for each code, with its link and the uses left",
        content_type = "text/csv", body = String)))]
async fn export_access_codes(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
) -> Result<Response> {
    let mut conn = ctx.db.report().await?;
    let now = conn.now;
    let query = conn.sql(concat!(
        "SELECT code, COALESCE('show=' || show_id, 'package=' || package_id), ",
        quota_remaining!(),
        " FROM access_codes JOIN quotas USING (id) WHERE batch_id = $2 ORDER BY quotas.id"
    ));
    let codes: Vec<(String, String, i64)> = query.bind(now).bind(id).all().await?;
    if codes.is_empty() {
        return Err(Problem::not_found("access code"));
    }
    let rows = codes.into_iter().map(|(code, page, uses_left)| {
        // In the fragment, which never reaches a server's log.
        let escaped = String::from_iter(url::form_urlencoded::byte_serialize(code.as_bytes()));
        [code, format!("{}/?{page}#code={escaped}", ctx.public_url), uses_left.to_string()]
    });
    Ok(csv_download("access-codes", spreadsheet::to_csv(["Code", "Link", "Uses left"], rows)))
}

/// Withdraw an access code, or a whole batch
///
/// Orders stay. A cart with places that were held by it can no longer check out with them.
#[utoipa::path(delete, path = "/v1/access-codes/{id}", tag = "Access codes",
    security(("bearer" = ["admin"])),
    responses((status = 204, description = "Gone")))]
async fn delete_access_code(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    // The quotas stay, since orders hold shares of them.
    let delete = async move |tx: &mut Tx| {
        tx.sql("DELETE FROM access_codes WHERE batch_id = $1").bind(id).run().await
    };
    match ctx.db.write("delete_access_code", delete).await? {
        0 => Err(Problem::not_found("access code")),
        _ => Ok(StatusCode::NO_CONTENT),
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CheckAccessCode {
    #[schema(example = "MEMBERS")]
    access_code: String,
    show_id: Option<String>,
    /// In place of `show_id`.
    package_id: Option<String>,
}

/// Try an access code without opening a cart
///
/// It is refused as a hold would refuse it, and a wrong one counts as a guess.
#[utoipa::path(post, path = "/v1/access-codes/check", tag = "Access codes", security((), ("bearer" = [])),
    request_body = CheckAccessCode,
    responses(
        (status = 204, description = "It opens the sales, or they have started"),
        (status = 403, description = "`forbidden`: a viewer's key only reads"),
        (status = 404, description = "No such show or package, or a draft"),
        (status = 409, description = "`not_on_sale`, with `opens_at`: its presale is still to come")))]
async fn check_access_code(
    State(ctx): State<Ctx>,
    _: Shopper,
    client: Option<Extension<Client>>,
    body: Json,
) -> Result<StatusCode> {
    let CheckAccessCode { access_code, show_id, package_id } = body.parse()?;
    let (mut conn, caller) = (ctx.db.read().await?, &Caller::Anyone);
    let dates = match (&show_id, &package_id) {
        (Some(id), None) => vec![Terms::load(&mut conn, id).await?],
        (None, Some(id)) => {
            let package = Package::load_for(&mut conn, id, caller).await?;
            Terms::load_each(&mut conn, &package.show_ids).await?
        }
        _ => return Err(Problem::invalid("/show_id", ONE_TARGET)),
    };
    dates.iter().try_for_each(|terms| terms.status.ensure_visible_to(caller))?;
    let (code, package_id, guesser) =
        (Some(&*access_code), package_id.as_deref(), client.as_deref());
    Presenting { code, package_id, caller, guesser }
        .to(&mut conn, &dates, &mut Vec::new(), &mut [])
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
