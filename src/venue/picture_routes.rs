//! Serving pictures. A crowd shares one copy of each, in the database's reads and in memory.

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use moka::future::Cache;
use utoipa_axum::routes;

use super::{Picture, Size};
use crate::context::Ctx;
use crate::db::Db;
use crate::http::{File, Path, Routes};
use crate::problem::{Problem, Result};

const CACHED_BYTES: u64 = 32 << 20;

/// The media type and the bytes.
type Files = Cache<(String, Size), (String, Bytes)>;

pub fn routes() -> Routes {
    let files =
        Files::builder().weigher(|_, (_, file)| file.len() as u32).max_capacity(CACHED_BYTES);
    Routes::new()
        .routes(routes!(get_picture))
        .routes(routes!(get_small_picture))
        .layer(Extension(files.build()))
}

/// Get a picture as it was uploaded
#[utoipa::path(get, path = "/v1/pictures/{id}", tag = "Venue", security(()),
    responses((status = 200, description = "The file, which never changes",
        content((File = "image/png"), (File = "image/jpeg"), (File = "image/webp")))))]
async fn get_picture(
    State(ctx): State<Ctx>,
    Extension(files): Extension<Files>,
    Path(id): Path<String>,
) -> Result<Response> {
    serve(&ctx.db, &files, &id, Size::Original).await
}

/// Get a picture at a size for pages
///
/// A poster fits in 1200 by 1200 pixels, and a logo in 480 by 160.
#[utoipa::path(get, path = "/v1/pictures/{id}/small", tag = "Venue", security(()),
    responses((status = 200, description = "The file, which never changes",
        content((File = "image/png"), (File = "image/jpeg")))))]
async fn get_small_picture(
    State(ctx): State<Ctx>,
    Extension(files): Extension<Files>,
    Path(id): Path<String>,
) -> Result<Response> {
    serve(&ctx.db, &files, &id, Size::Small).await
}

async fn serve(db: &Db, files: &Files, id: &str, size: Size) -> Result<Response> {
    let missing = || Problem::not_found("picture");
    // Another replica may have removed it.
    let row =
        db.read().await?.sql("SELECT id FROM pictures WHERE id = $1").bind(id).value().await?;
    let read = async {
        let found = Picture::file(&mut db.read().await?, id, size).await?;
        found.map(|(media_type, file)| (media_type, file.into())).ok_or_else(missing)
    };
    let cached = files.try_get_with((row.ok_or_else(missing)?, size), read).await;
    let (media_type, file) = cached.map_err(|problem| Problem::clone(&problem))?;
    let for_good = "public, max-age=31536000, immutable".to_owned();
    Ok(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, for_good)], file)
        .into_response())
}
