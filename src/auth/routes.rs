//! Managing staff keys over HTTP.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::caller::{Admin, Staff};
use super::keys::{self, Role, StaffKey};
use crate::context::Ctx;
use crate::http::{Json, List, Page, Path, Reply, Routes};
use crate::problem::Result;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_me))
        .routes(routes!(create_key, list_keys))
        .routes(routes!(revoke_key))
}

/// See whose staff key this is
#[utoipa::path(get, path = "/v1/me", tag = "Staff", security(("bearer" = ["door"]), ("bearer" = ["viewer"])),
    responses((status = 200, description = "The key's name and role", body = Staff)))]
async fn get_me(staff: Staff) -> Reply {
    Reply::ok(&staff)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewKey {
    /// Shown as `taken_by` on payments and refunds.
    #[schema(min_length = 1, max_length = 100, example = "Front desk")]
    name: String,
    role: Role,
}

/// Create a staff key
#[utoipa::path(post, path = "/v1/keys", tag = "Staff", security(("bearer" = ["admin"])),
    request_body = NewKey,
    responses((status = 201, description = "The key, with its secret", body = StaffKey)))]
async fn create_key(State(ctx): State<Ctx>, _: Admin, body: Json) -> Result<Reply> {
    let NewKey { name, role } = body.parse()?;
    Ok(Reply::ok(&keys::create(&ctx.db, name, role).await?).created())
}

/// List staff keys
#[utoipa::path(get, path = "/v1/keys", tag = "Staff", security(("bearer" = ["admin"])),
    params(Page),
    responses((status = 200, description = "Oldest first", body = List<StaffKey>)))]
async fn list_keys(State(ctx): State<Ctx>, _: Admin, page: Page) -> Result<Reply> {
    let keys = keys::list(&mut ctx.db.read().await?, page.after()?, page.rows_to_fetch()).await?;
    Ok(Reply::ok(&page.list(keys, |key| key.id.clone())))
}

/// Revoke a staff key
#[utoipa::path(post, path = "/v1/keys/{id}/revoke", tag = "Staff", security(("bearer" = ["admin"])),
    responses(
        (status = 200, description = "Revoked, now or before", body = StaffKey),
        (status = 409, description = "`last_admin_key`, unless the server runs with `--admin-key`")))]
async fn revoke_key(State(ctx): State<Ctx>, _: Admin, Path(id): Path<String>) -> Result<Reply> {
    let key = match ctx.settings.admin_key {
        Some(_) => keys::revoke(&ctx.db, id).await?,
        None => keys::revoke_unless_last_admin(&ctx.db, id).await?,
    };
    Ok(Reply::ok(&key))
}
