//! Creating, reading and editing packages. Deleting one must look at orders, so it is in `management`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::fields::NewPackage;
use super::package::{Package, visible_packages};
use crate::auth::{Admin, Caller};
use crate::context::Ctx;
use crate::http::idempotency::OptionalKey;
use crate::http::{IfMatch, IfNoneMatch, Json, List, Page, Params, Path, Reply, Routes};
use crate::problem::Result;
use crate::seats::{Availability, HallCache};
use crate::shows::Show;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_package, list_packages))
        .routes(routes!(get_package, edit_package))
        .routes(routes!(list_package_shows))
        .routes(routes!(get_package_availability))
}

/// Create a package
///
/// Its shows must have one currency and some seats in common, or the answer is a 422 with the `reason`
/// `currencies_differ` or `no_common_seats`.
#[utoipa::path(post, path = "/v1/packages", tag = "Packages", security(("bearer" = ["admin"])),
    params(OptionalKey), request_body = NewPackage,
    responses((status = 201, description = "The package", body = Package,
        headers(("Location" = String, description = "The package's path")))))]
async fn create_package(
    State(ctx): State<Ctx>,
    Extension(halls): Extension<Arc<HallCache>>,
    Admin(staff): Admin,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &body);
    ctx.db
        .write("create_package", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let package = body.parse::<NewPackage>()?.into_package(tx, &halls, None).await?;
            package.insert(tx).await?;
            let path = format!("/v1/packages/{}", package.id);
            once.answer(tx, Reply::tagged(&package).created_at(path)).await
        })
        .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct PackageFilter {
    /// Only those that buyers can have now, or once their sales start.
    #[serde(default)]
    on_sale: bool,
    /// Only those with this date.
    show_id: Option<String>,
}

/// List packages
///
/// Only admins are shown one that has a draft among its dates.
#[utoipa::path(get, path = "/v1/packages", tag = "Packages", security((), ("bearer" = [])),
    params(PackageFilter, Page),
    responses((status = 200, description = "Oldest first", body = List<Package>)))]
async fn list_packages(
    State(ctx): State<Ctx>,
    caller: Caller,
    Params(filter): Params<PackageFilter>,
    page: Page,
) -> Result<Reply> {
    let packages: Vec<Package> = (ctx.db.read().await?)
        .sql(concat!(
            visible_packages!(),
            " AND id > $2
              AND ($3 IS NULL OR $3 IN (SELECT value FROM jsonb_array_elements_text(show_ids) AS value))
              AND NOT ($4 AND (closed OR EXISTS (SELECT 1 FROM shows
                WHERE shows.id IN (SELECT value FROM jsonb_array_elements_text(show_ids) AS value)
                  AND (status <> 'on_sale' OR COALESCE(sales_end, starts_at) <= $5))))
              ORDER BY id LIMIT $6"
        ))
        .bind(caller.is_admin())
        .bind(page.after::<String>()?.unwrap_or_default())
        .bind(filter.show_id)
        .bind(filter.on_sale)
        .bind(ctx.db.clock.now())
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    Ok(Reply::ok(&page.list(packages, |package| package.id.clone())))
}

/// Read a package
#[utoipa::path(get, path = "/v1/packages/{id}", tag = "Packages", security((), ("bearer" = [])),
    responses((status = 200, description = "The package", body = Package)))]
async fn get_package(
    State(ctx): State<Ctx>,
    caller: Caller,
    Path(id): Path<String>,
    known: IfNoneMatch,
) -> Result<Reply> {
    let package = Package::load_for(&mut ctx.db.read().await?, &id, &caller).await?;
    Ok(Reply::tagged(&package).unless(&known))
}

/// Edit a package
///
/// What has been held or sold keeps its dates and prices.
#[utoipa::path(patch, path = "/v1/packages/{id}", tag = "Packages", security(("bearer" = ["admin"])),
    request_body = NewPackage,
    responses((status = 200, description = "The package", body = Package)))]
async fn edit_package(
    State(ctx): State<Ctx>,
    Extension(halls): Extension<Arc<HallCache>>,
    _: Admin,
    Path(id): Path<String>,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("edit_package", async move |tx| {
            let current = Package::load(tx, &id).await?;
            if_match.check(&current)?;
            let fields: NewPackage = body.patch(&current, &["id", "currency", "etag"])?;
            let mut package = fields.into_package(tx, &halls, Some(current)).await?;
            package.save(tx).await?;
            Ok(Reply::tagged(&package))
        })
        .await
}

/// List a package's dates
#[utoipa::path(get, path = "/v1/packages/{id}/shows", tag = "Packages", security((), ("bearer" = [])),
    responses((status = 200, description = "All of them, earliest first", body = List<Show>)))]
async fn list_package_shows(
    State(ctx): State<Ctx>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    let package = Package::load_for(&mut conn, &id, &caller).await?;
    let items = Show::find_each(&mut conn, &package.show_ids).await?;
    Ok(Reply::ok(&List { items, next_cursor: None }))
}

/// Read which seats are free on all of a package's dates
///
/// The ids are those of its first show. A seat that a date lacks, or that has no price in the package,
/// is `b`. At most half a second old.
#[utoipa::path(get, path = "/v1/packages/{id}/availability", tag = "Packages",
    security((), ("bearer" = [])),
    responses((status = 200, description = "One character for each seat", body = Availability,
        headers(("ETag" = String, description = "For If-None-Match")))))]
async fn get_package_availability(
    State(ctx): State<Ctx>,
    Extension(halls): Extension<Arc<HallCache>>,
    caller: Caller,
    Path(id): Path<String>,
    known: IfNoneMatch,
) -> Result<Reply> {
    let package = Package::load_for(&mut ctx.db.read().await?, &id, &caller).await?;
    let is_priced = |category: &str| package.price_list(true).find(category, None).is_ok();
    Ok(halls.overlay(&package.show_ids, None).await?.reply_for(is_priced).unless(&known))
}
