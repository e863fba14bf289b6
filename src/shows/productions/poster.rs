//! A production's poster.

use axum::extract::{Request, State};

use super::production::{Production, ProductionView};
use crate::auth::Admin;
use crate::context::Ctx;
use crate::http::{File, IfMatch, Path, Reply};
use crate::problem::Result;
use crate::venue::{Picture, PictureFile, ReplacesPicture};

/// Upload a production's poster
///
/// PNG, JPEG or WebP, of at most 5 MB and 25 million pixels.
#[utoipa::path(put, path = "/v1/productions/{id}/poster", tag = "Productions",
    security(("bearer" = ["admin"])), params(ReplacesPicture),
    request_body(content((File = "application/octet-stream"), (File = "image/png"), (File = "image/jpeg"),
        (File = "image/webp"))),
    responses((status = 200, description = "The production", body = ProductionView)))]
pub async fn upload_poster(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    replaces: ReplacesPicture,
    request: Request,
) -> Result<Reply> {
    let file = PictureFile::from_body(request, PictureFile::POSTER).await;
    ctx.db
        .write("upload_poster", async move |tx| {
            let mut production = Production::lock(tx, &id).await?;
            replaces.check(&production.view(), &production.poster)?;
            Picture::replace(tx, &mut production.poster, Some(file?)).await?;
            production.save(tx).await?;
            Ok(Reply::ok(&production.view()))
        })
        .await
}

/// Remove a production's poster
#[utoipa::path(delete, path = "/v1/productions/{id}/poster", tag = "Productions",
    security(("bearer" = ["admin"])),
    responses((status = 200, description = "The production", body = ProductionView), (status = 412)))]
pub async fn delete_poster(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    if_match: IfMatch,
) -> Result<Reply> {
    ctx.db
        .write("delete_poster", async move |tx| {
            let mut production = Production::lock(tx, &id).await?;
            if_match.check(&production.view())?;
            Picture::replace(tx, &mut production.poster, None).await?;
            production.save(tx).await?;
            Ok(Reply::tagged(&production.view()))
        })
        .await
}
