//! What staff write to a show's audience.

use super::layout::Content;
use super::letterhead::Letterhead;
use super::occasions::occasion;
use crate::clock::Time;
use crate::db::{Conn, Tx};
use crate::language::say;
use crate::problem::{Problem, Result};
use crate::shows::Show;

#[derive(Clone, sqlx::FromRow)]
pub struct Message {
    pub id: String,
    pub show_id: String,
    pub subject: String,
    pub text: String,
    pub recipients: i64,
    pub sent_by: String,
    pub created_at: Time,
}

impl Message {
    pub async fn load(conn: &mut Conn, id: &str) -> Result<Message> {
        let query = conn.sql("SELECT * FROM messages WHERE id = $1");
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("message"))
    }

    pub async fn insert(&self, tx: &mut Tx) -> Result<()> {
        (tx.sql("INSERT INTO messages VALUES ($1, $2, $3, $4, $5, $6, $7)"))
            .bind(&self.id)
            .bind(&self.show_id)
            .bind(&self.subject)
            .bind(&self.text)
            .bind(self.recipients)
            .bind(&self.sent_by)
            .bind(self.created_at)
            .run()
            .await
            .map(drop)
    }

    /// Their words as they wrote them, and ours to say which show is meant.
    pub fn content(&self, Letterhead { voice, .. }: &Letterhead, show: &Show) -> Content {
        let text = Vec::from_iter(self.text.trim().lines().map(str::trim_end)).join("\n");
        Content {
            subject: self.subject.clone(),
            heading: self.subject.clone(),
            paragraphs: text.split("\n\n").map(String::from).collect(),
            small_print: vec![say!(voice, "mail-message-reason", occasion = occasion(voice, show))],
            ..Content::default()
        }
    }
}
