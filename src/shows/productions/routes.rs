//! Creating, reading, editing and deleting productions.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::poster;
use super::production::{NewProduction, Production, ProductionView};
use crate::auth::{Actor, Admin, Caller};
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{IfMatch, IfNoneMatch, Json, List, Page, Params, Path, Reply, Routes};
use crate::problem::{Code, Result};
use crate::shows::Show;
use crate::venue::Picture;

const READ_ONLY: &[&str] = &["id", "description_html", "summary", "poster", "etag"];

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_production, list_productions))
        .routes(routes!(get_production, edit_production, delete_production))
        .routes(routes!(poster::upload_poster, poster::delete_poster))
}

/// Create a production
///
/// Its dates are the shows that have its id as `production_id`.
#[utoipa::path(post, path = "/v1/productions", tag = "Productions", security(("bearer" = ["admin"])),
    params(OptionalKey), request_body = NewProduction,
    responses((status = 201, description = "The production", body = ProductionView,
        headers(("Location" = String, description = "The production's path")))))]
async fn create_production(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &body);
    ctx.db
        .write("create_production", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let blank = Production::blank(tx.random.id("prod"));
            let production = body.parse::<NewProduction>()?.into_production(blank)?;
            production.insert(tx).await?;
            let path = format!("/v1/productions/{}", production.id);
            once.answer(tx, Reply::tagged(&production.view()).created_at(path)).await
        })
        .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ProductionFilter {
    /// Only those with a date in the programme.
    #[serde(default)]
    on_sale: bool,
}

/// List productions
///
/// Only admins are shown one whose dates are all drafts, or that has none.
#[utoipa::path(get, path = "/v1/productions", tag = "Productions", security((), ("bearer" = [])),
    params(ProductionFilter, Page),
    responses((status = 200, description = "Oldest first", body = List<ProductionView>)))]
async fn list_productions(
    State(ctx): State<Ctx>,
    caller: Caller,
    Params(filter): Params<ProductionFilter>,
    page: Page,
) -> Result<Reply> {
    let productions: Vec<Production> = (ctx.db.read().await?)
        .sql(
            "SELECT * FROM productions WHERE id > $1 AND ($2 OR EXISTS (
               SELECT 1 FROM shows WHERE production_id = productions.id AND status <> 'draft'
                 AND (NOT $3 OR (status = 'on_sale' AND COALESCE(sales_end, starts_at) > $4))))
             ORDER BY id LIMIT $5",
        )
        .bind(page.after::<String>()?.unwrap_or_default())
        .bind(caller.is_admin() && !filter.on_sale)
        .bind(filter.on_sale)
        .bind(ctx.db.clock.now())
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    let views = productions.iter().map(Production::view).collect();
    Ok(Reply::ok(&page.list(views, |production: &ProductionView| production.id.clone())))
}

/// Read a production
#[utoipa::path(get, path = "/v1/productions/{id}", tag = "Productions", security((), ("bearer" = [])),
    responses((status = 200, description = "The production", body = ProductionView)))]
async fn get_production(
    State(ctx): State<Ctx>,
    _: Caller,
    Path(id): Path<String>,
    known: IfNoneMatch,
) -> Result<Reply> {
    let production = Production::load(&mut ctx.db.read().await?, &id).await?;
    Ok(Reply::tagged(&production.view()).unless(&known))
}

/// Edit a production
///
/// A new title goes also to each date to come that had the old one.
#[utoipa::path(patch, path = "/v1/productions/{id}", tag = "Productions", security(("bearer" = ["admin"])),
    request_body = NewProduction,
    responses((status = 200, description = "The production", body = ProductionView)))]
async fn edit_production(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    Path(id): Path<String>,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("edit_production", async move |tx| {
            let current = Production::load(tx, &id).await?;
            let (seen, old_title) = (current.view(), current.title.clone());
            if_match.check(&seen)?;
            let fields: NewProduction = body.patch(&seen, READ_ONLY)?;
            let mut production = fields.into_production(current)?;
            production.save(tx).await?;
            if production.title != old_title {
                retitle_dates(tx, &production, &old_title, &staff.actor()).await?;
            }
            Ok(Reply::tagged(&production.view()))
        })
        .await
}

async fn retitle_dates(tx: &mut Tx, production: &Production, old: &str, by: &Actor) -> Result<()> {
    let now = tx.now;
    let dates = tx.sql(
        "SELECT * FROM shows WHERE production_id = $1 AND title = $2 AND starts_at > $3
         ORDER BY id FOR NO KEY UPDATE",
    );
    for before in dates.bind(&production.id).bind(old).bind(now).all::<Show>().await? {
        Show { title: production.title.clone(), ..before.clone() }.save(tx, &before, by).await?;
    }
    Ok(())
}

/// Delete a production that has no dates
#[utoipa::path(delete, path = "/v1/productions/{id}", tag = "Productions", security(("bearer" = ["admin"])),
    responses(
        (status = 204, description = "Gone, with its poster"),
        (status = 409, description = "`wrong_state`: it has dates"),
        (status = 412)))]
async fn delete_production(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    if_match: IfMatch,
) -> Result<StatusCode> {
    ctx.db
        .write("delete_production", async move |tx| {
            // A show that is joining it commits first, and so is seen below.
            tx.sql("SELECT id FROM productions WHERE id = $1 FOR UPDATE").bind(&id).run().await?;
            let mut production = Production::load(tx, &id).await?;
            if_match.check(&production.view())?;
            let date = tx.sql("SELECT id FROM shows WHERE production_id = $1 LIMIT 1");
            if date.bind(&id).value::<String>().await?.is_some() {
                let advice =
                    "This production has dates. Delete them, or take them out of it, first.";
                return Err(Code::WrongState.because(advice));
            }
            Picture::replace(tx, &mut production.poster, None).await?;
            tx.sql("DELETE FROM productions WHERE id = $1").bind(&id).run().await?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}
