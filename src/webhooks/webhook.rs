//! A webhook, its row and its view.

use serde::Serialize;
use utoipa::ToSchema;

use super::secrets::Secrets;
use crate::clock::Time;
use crate::db::{Conn, Json, Tx};
use crate::events::{Event, EventType};
use crate::http::{ETag, Tagged};
use crate::problem::{Problem, Result};

#[derive(Clone, sqlx::FromRow)]
pub struct Webhook {
    pub id: String,
    pub version: i64,
    pub url: String,
    #[sqlx(json(nullable))]
    pub types: Option<Vec<EventType>>,
    pub enabled: bool,
    #[sqlx(json)]
    pub secrets: Secrets,
    /// Its cursor in the event log.
    pub position: i64,
    pub failing_since: Option<Time>,
    pub last_error: Option<String>,
    pub created_at: Time,
}

#[derive(PartialEq, Serialize, ToSchema)]
#[schema(as = Webhook)]
pub struct WebhookView {
    pub id: String,
    url: String,
    /// Null for every type, later ones too.
    #[schema(required)]
    types: Option<Vec<EventType>>,
    /// While false, its events wait. An answer of 410 turns it off, as do three days of failures.
    enabled: bool,
    /// Since when every attempt has failed.
    #[schema(required)]
    failing_since: Option<Time>,
    /// Why the last of those failed.
    #[schema(required)]
    last_error: Option<String>,
    /// Until then, the secrets from before the last rotation sign too.
    #[schema(required)]
    overlap_ends_at: Option<Time>,
    created_at: Time,
    etag: ETag,
    /// Verifies its deliveries. Only the answer that makes it has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    secret: Option<String>,
}

impl Tagged for WebhookView {
    fn etag(&self) -> ETag {
        self.etag
    }
}

impl Webhook {
    pub async fn load(conn: &mut Conn, id: &str) -> Result<Webhook> {
        let query = conn.sql("SELECT * FROM webhooks WHERE id = $1");
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("webhook"))
    }

    /// Whoever changes a webhook or its deliveries starts here.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<Webhook> {
        let query = tx.sql("SELECT * FROM webhooks WHERE id = $1 FOR UPDATE");
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("webhook"))
    }

    pub async fn put(&self, tx: &mut Tx) -> Result<()> {
        tx.sql(
            "INSERT INTO webhooks (id, version, url, types, enabled, secrets, position, failing_since,
               last_error, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
             ON CONFLICT (id) DO UPDATE SET version = $2, url = $3, types = $4, enabled = $5,
               secrets = $6, position = $7, failing_since = $8, last_error = $9",
        )
        .bind(&self.id)
        .bind(self.version)
        .bind(&self.url)
        .bind(self.types.as_ref().map(Json))
        .bind(self.enabled)
        .bind(Json(&self.secrets))
        .bind(self.position)
        .bind(self.failing_since)
        .bind(&self.last_error)
        .bind(self.created_at)
        .run()
        .await
        .map(drop)
    }

    pub fn wants(&self, event: &Event) -> bool {
        self.types.as_ref().is_none_or(|types| types.iter().any(|it| it.name() == event.r#type))
    }

    pub fn forget_failures(&mut self) {
        (self.failing_since, self.last_error) = (None, None);
    }

    pub fn view(&self) -> WebhookView {
        WebhookView {
            id: self.id.clone(),
            url: self.url.clone(),
            types: self.types.clone(),
            enabled: self.enabled,
            failing_since: self.failing_since,
            last_error: self.last_error.clone(),
            overlap_ends_at: self.secrets.overlap_end(),
            created_at: self.created_at,
            etag: self.version.into(),
            secret: None,
        }
    }

    pub fn view_with_secret(&self) -> WebhookView {
        WebhookView { secret: Some(self.secrets.reveal()), ..self.view() }
    }
}
