//! A production and its row.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Time;
use crate::db::{Conn, Json, Query, Tx};
use crate::http::{ETag, Tagged};
use crate::problem::{Checks, Problem, Result};
use crate::text::markdown;
use crate::venue::Picture;

#[derive(Clone, sqlx::FromRow)]
pub struct Production {
    pub id: String,
    pub version: i64,
    pub title: String,
    pub description: String,
    pub running_minutes: Option<i64>,
    #[sqlx(json)]
    pub poster: Option<Picture>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Production)]
pub struct ProductionView {
    pub id: String,
    title: String,
    /// Markdown.
    description: String,
    /// Safe to put in a page: it has only formatting, and links to the web, mail and phones.
    description_html: String,
    /// The description's first paragraph, as text.
    summary: String,
    #[schema(required)]
    running_minutes: Option<i64>,
    #[schema(required)]
    poster: Option<Picture>,
    etag: ETag,
}

impl Tagged for ProductionView {
    const PRIVATE: bool = false;

    fn etag(&self) -> ETag {
        self.etag
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewProduction {
    #[schema(min_length = 1, max_length = 200, example = "The Tempest")]
    title: String,
    /// Markdown. HTML in it is shown as text.
    #[serde(default)]
    #[schema(max_length = 10_000)]
    description: String,
    /// With the interval. It gives calendar entries their end.
    #[schema(minimum = 1, maximum = 1440)]
    running_minutes: Option<i64>,
}

impl NewProduction {
    /// `current` with these fields.
    pub fn into_production(self, current: Production) -> Result<Production> {
        let NewProduction { title, description, running_minutes } = self;
        let mut checks = Checks::default();
        checks.name("/title", &title, 200);
        checks.text("/description", &description, 10_000);
        checks.number("/running_minutes", running_minutes.unwrap_or(1), 1..=1440);
        checks.finish().map(|()| Production { title, description, running_minutes, ..current })
    }
}

impl Production {
    pub fn blank(id: String) -> Production {
        let (title, description, running_minutes, poster) = Default::default();
        Production { id, version: 1, title, description, running_minutes, poster }
    }

    /// When a date of it is over, if its length is known.
    pub fn end_after(&self, start: Time) -> Option<Time> {
        self.running_minutes.map(|minutes| start.plus_seconds(minutes * 60))
    }

    pub fn view(&self) -> ProductionView {
        let Production { id, version, title, description, running_minutes, poster } = self.clone();
        let (description_html, summary) =
            (markdown::to_html(&description), markdown::summary(&description));
        let etag = version.into();
        ProductionView {
            id,
            title,
            description,
            description_html,
            summary,
            running_minutes,
            poster,
            etag,
        }
    }

    pub async fn find(conn: &mut Conn, id: Option<&str>) -> Result<Option<Production>> {
        let Some(id) = id else { return Ok(None) };
        conn.sql("SELECT * FROM productions WHERE id = $1").bind(id).optional().await
    }

    pub async fn load(conn: &mut Conn, id: &str) -> Result<Production> {
        Production::find(conn, Some(id)).await?.ok_or_else(|| Problem::not_found("production"))
    }

    pub(super) async fn lock(tx: &mut Tx, id: &str) -> Result<Production> {
        let query = tx.sql("SELECT * FROM productions WHERE id = $1 FOR NO KEY UPDATE");
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("production"))
    }

    /// For a show that joins it. It cannot be deleted until `tx` ends, and can be edited.
    pub async fn keep(tx: &mut Tx, id: Option<&str>) -> Result<()> {
        let Some(id) = id else { return Ok(()) };
        let query = tx.sql("SELECT id FROM productions WHERE id = $1 FOR KEY SHARE");
        let found = query.bind(id).value::<String>().await?;
        found.map(drop).ok_or_else(|| Problem::invalid("/production_id", "no such production"))
    }

    pub async fn insert(&self, tx: &mut Tx) -> Result<()> {
        let insert = tx.sql(
            "INSERT INTO productions (id, version, title, description, running_minutes, poster)
             VALUES ($1, $2, $3, $4, $5, $6)",
        );
        self.bind(insert).run().await.map(drop)
    }

    pub async fn save(&mut self, tx: &mut Tx) -> Result<()> {
        let update = tx.sql(
            "UPDATE productions SET version = version + 1, title = $3, description = $4,
               running_minutes = $5, poster = $6
             WHERE id = $1 AND version = $2",
        );
        self.bind(update).swap().await?;
        self.version += 1;
        Ok(())
    }

    fn bind<'c>(&self, query: Query<'c>) -> Query<'c> {
        (query.bind(&self.id).bind(self.version).bind(&self.title))
            .bind(&self.description)
            .bind(self.running_minutes)
            .bind(Json(&self.poster))
    }
}
