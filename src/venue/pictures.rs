//! Pictures in the database. One never changes: a new picture has a new address.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::PictureFile;
use crate::db::{Conn, Tx};
use crate::http::{IfMatch, Tagged};
use crate::problem::Result;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Picture {
    pub id: String,
    /// The path of the file as it was uploaded.
    pub url: String,
    /// The path of a PNG or JPEG copy, of a size for pages.
    pub small_url: String,
    /// In pixels, as uploaded.
    pub width: i64,
    pub height: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Size {
    Original,
    Small,
}

impl Picture {
    /// Puts `file` in the place of what `slot` has. The caller saves the row that `slot` is part of.
    pub async fn replace(
        tx: &mut Tx,
        slot: &mut Option<Picture>,
        file: Option<PictureFile>,
    ) -> Result<()> {
        if let Some(old) = slot.take() {
            tx.sql("DELETE FROM pictures WHERE id = $1").bind(old.id).run().await?;
        }
        let Some(PictureFile { original, small, size }) = file else { return Ok(()) };
        let id = tx.random.id("pic");
        tx.sql("INSERT INTO pictures VALUES ($1, $2, $3, $4, $5)")
            .bind(&id)
            .bind(original.0)
            .bind(&original.1[..])
            .bind(small.as_ref().map(|small| small.0))
            .bind(small.as_ref().map(|small| &small.1[..]))
            .run()
            .await?;
        let url = format!("/v1/pictures/{id}");
        let (width, height) = (size.0.into(), size.1.into());
        *slot = Some(Picture { id, small_url: format!("{url}/small"), url, width, height });
        Ok(())
    }

    /// The media type and the bytes.
    pub async fn file(conn: &mut Conn, id: &str, size: Size) -> Result<Option<(String, Vec<u8>)>> {
        let query = conn.sql(match size {
            Size::Original => "SELECT media_type, file FROM pictures WHERE id = $1",
            Size::Small => {
                "SELECT COALESCE(small_type, media_type), COALESCE(small_file, file) FROM pictures
                 WHERE id = $1"
            }
        });
        query.bind(id).optional().await
    }
}

/// The header, on an upload. A first picture overwrites nobody's work, so it needs none.
#[derive(Clone, IntoParams)]
#[into_params(parameter_in = Header)]
pub struct ReplacesPicture {
    /// The `etag` that you last read, or `*`. Required if there is a picture already.
    #[param(rename = "If-Match", value_type = Option<String>, nullable = false)]
    tags: IfMatch,
}

impl ReplacesPicture {
    pub fn check(&self, owner: &impl Tagged, picture: &Option<Picture>) -> Result<()> {
        if self.tags.is_present() || picture.is_some() { self.tags.check(owner) } else { Ok(()) }
    }
}

impl<S: Sync> FromRequestParts<S> for ReplacesPicture {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Self::Rejection> {
        Ok(ReplacesPicture { tags: IfMatch::from_request_parts(parts, state).await? })
    }
}
