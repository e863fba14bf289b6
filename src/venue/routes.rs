//! Reading and editing the profile.

use axum::extract::{Request, State};
use utoipa_axum::routes;

use super::profile::ProfilePatch;
use super::{Picture, PictureFile, Profile, ReplacesPicture, picture_routes};
use crate::auth::{Admin, Caller, Role};
use crate::context::Ctx;
use crate::http::{File, IfMatch, IfNoneMatch, Json, Reply, Routes};
use crate::problem::Result;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_profile, edit_profile))
        .routes(routes!(upload_logo, delete_logo))
        .merge(picture_routes::routes())
}

/// Read the venue's profile
#[utoipa::path(get, path = "/v1/shop/profile", tag = "Venue", security((), ("bearer" = [])),
    responses((status = 200, description = "The profile", body = Profile)))]
async fn get_profile(State(ctx): State<Ctx>, caller: Caller, known: IfNoneMatch) -> Result<Reply> {
    let profile = Profile::load(&mut ctx.db.read().await?).await?;
    // Never a 304, as the copy that a browser has under this tag may be the public one.
    if caller.staff(Role::Viewer).is_some() {
        return Ok(Reply::tagged(&profile));
    }
    let public = Profile { legal_name: None, tax_number: None, payment_details: None, ..profile };
    Ok(Reply::tagged(&public).public().unless(&known))
}

/// Edit the venue's profile
#[utoipa::path(patch, path = "/v1/shop/profile", tag = "Venue", security(("bearer" = ["admin"])),
    request_body = ProfilePatch,
    responses((status = 200, description = "The profile", body = Profile)))]
async fn edit_profile(
    State(ctx): State<Ctx>,
    _: Admin,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    ctx.db
        .write("edit_profile", async move |tx| {
            let current = Profile::load(tx).await?;
            if_match.check(&current)?;
            let patch: ProfilePatch = body.patch(&current, &["logo", "etag"])?;
            let mut profile = patch.into_profile(current)?;
            profile.save(tx).await?;
            Ok(Reply::tagged(&profile))
        })
        .await
}

/// Upload the logo
///
/// PNG, JPEG or WebP, of at most 5 MB and 25 million pixels.
#[utoipa::path(put, path = "/v1/shop/profile/logo", tag = "Venue", security(("bearer" = ["admin"])),
    params(ReplacesPicture),
    request_body(content((File = "application/octet-stream"), (File = "image/png"), (File = "image/jpeg"),
        (File = "image/webp"))),
    responses((status = 200, description = "The profile", body = Profile)))]
async fn upload_logo(
    State(ctx): State<Ctx>,
    _: Admin,
    replaces: ReplacesPicture,
    request: Request,
) -> Result<Reply> {
    let file = PictureFile::from_body(request, PictureFile::LOGO).await?;
    ctx.db
        .write("upload_logo", async move |tx| {
            let mut profile = Profile::load(tx).await?;
            replaces.check(&profile, &profile.logo)?;
            Picture::replace(tx, &mut profile.logo, Some(file)).await?;
            profile.save(tx).await?;
            Ok(Reply::ok(&profile))
        })
        .await
}

/// Remove the logo
#[utoipa::path(delete, path = "/v1/shop/profile/logo", tag = "Venue", security(("bearer" = ["admin"])),
    responses((status = 200, description = "The profile", body = Profile), (status = 412)))]
async fn delete_logo(State(ctx): State<Ctx>, _: Admin, if_match: IfMatch) -> Result<Reply> {
    ctx.db
        .write("delete_logo", async move |tx| {
            let mut profile = Profile::load(tx).await?;
            if_match.check(&profile)?;
            Picture::replace(tx, &mut profile.logo, None).await?;
            profile.save(tx).await?;
            Ok(Reply::tagged(&profile))
        })
        .await
}
