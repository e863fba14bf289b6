//! An entry and its row. Each step is a compare-and-swap on what it has read.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Time;
use crate::context::Context;
use crate::db::{Conn, Tx};
use crate::jobs::outbox::{self, Task};
use crate::mail;
use crate::problem::{Problem, Result};

const UNCONFIRMED_SECONDS: i64 = 2 * 86_400;
/// After the last date that it could be for.
const KEPT_SECONDS: i64 = 30 * 86_400;

/// `lapsed` is an offer that ran out or was given up, or a wait for a show that is cancelled. It and `taken` are final.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
#[schema(as = WaitingStatus)]
pub enum EntryStatus {
    Unconfirmed,
    Waiting,
    Offered,
    Taken,
    Lapsed,
}

#[derive(Clone, sqlx::FromRow)]
pub struct Party {
    pub quantity: i64,
    pub accessible_quantity: i64,
    pub category: Option<String>,
}

#[derive(Clone, sqlx::FromRow)]
pub struct Entry {
    pub id: String,
    pub show_id: String,
    /// The id of that show or of its production.
    pub waits_for: String,
    /// As stored. An offer lapses by the clock: see `status_at`.
    pub status: EntryStatus,
    pub email: String,
    /// A pseudonym of the network address that asked. `None` for staff, and where the rate limit is off.
    pub client: Option<String>,
    pub locale: Option<String>,
    #[sqlx(flatten)]
    pub party: Party,
    pub created_at: Time,
    pub offer_ends_at: Option<Time>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tell {
    Joined,
    Offered,
    Cancelled,
}

#[derive(Serialize, Deserialize)]
pub struct WriteToEntry {
    /// Names the letter, so that one sent twice can be told from a second.
    pub id: String,
    pub entry_id: String,
    pub show_id: String,
    pub tell: Tell,
}

impl Task for WriteToEntry {
    const KIND: &str = "write_to_waiting_list";

    fn subject(&self) -> &str {
        &self.show_id
    }
}

impl Entry {
    pub fn status_at(&self, now: Time) -> EntryStatus {
        match self.status {
            EntryStatus::Offered if self.offer_ends_at <= Some(now) => EntryStatus::Lapsed,
            status => status,
        }
    }

    /// The token is in the fragment, which never reaches a server's log.
    pub fn link(&self, ctx: &Context) -> String {
        format!("{}/?waiting#{}", ctx.public_url, ctx.tokens.for_waiting(&self.id))
    }

    pub async fn find(conn: &mut Conn, id: &str) -> Result<Option<Entry>> {
        conn.sql("SELECT * FROM waiting_list WHERE id = $1").bind(id).optional().await
    }

    pub async fn load(conn: &mut Conn, id: &str) -> Result<Entry> {
        Entry::find(conn, id).await?.ok_or_else(|| Problem::not_found("entry"))
    }

    /// Oldest first.
    pub async fn all_of(conn: &mut Conn, email: &str) -> Result<Vec<Entry>> {
        let query = conn.sql("SELECT * FROM waiting_list WHERE email_key = $1 ORDER BY id");
        query.bind(mail::address_key(email)).all().await
    }

    pub async fn insert(&self, tx: &mut Tx) -> Result<()> {
        tx.sql(
            "INSERT INTO waiting_list (id, show_id, waits_for, status, email, email_key, locale, quantity,
               accessible_quantity, category, created_at, client)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        )
        .bind(&self.id)
        .bind(&self.show_id)
        .bind(&self.waits_for)
        .bind(self.status)
        .bind(&self.email)
        .bind(mail::address_key(&self.email))
        .bind(&self.locale)
        .bind(self.party.quantity)
        .bind(self.party.accessible_quantity)
        .bind(&self.party.category)
        .bind(self.created_at)
        .bind(&self.client)
        .run()
        .await
        .map(drop)
    }

    /// Unless it is no longer as it was `read`. Staff can change a party while its status stays.
    pub async fn save(&self, tx: &mut Tx, read: &Entry) -> Result<()> {
        tx.sql(
            "UPDATE waiting_list SET status = $3, show_id = $4, quantity = $5, accessible_quantity = $6,
               category = $7, offer_ends_at = $8, client = $9
             WHERE id = $1 AND status = $2
               AND quantity = $10 AND accessible_quantity = $11
               AND category IS NOT DISTINCT FROM $12 AND client IS NOT DISTINCT FROM $13",
        )
        .bind(&self.id)
        .bind(read.status)
        .bind(self.status)
        .bind(&self.show_id)
        .bind(self.party.quantity)
        .bind(self.party.accessible_quantity)
        .bind(&self.party.category)
        .bind(self.offer_ends_at)
        .bind(&self.client)
        .bind(read.party.quantity)
        .bind(read.party.accessible_quantity)
        .bind(&read.party.category)
        .bind(&read.client)
        .swap()
        .await
    }

    /// Only the holder of the offer's cart comes here, so there is no race to lose.
    pub async fn end_offer(
        tx: &mut Tx,
        id: &str,
        show_id: &str,
        outcome: EntryStatus,
    ) -> Result<()> {
        let update =
            tx.sql("UPDATE waiting_list SET status = $2 WHERE id = $1 AND status = 'offered' AND show_id = $3");
        update.bind(id).bind(outcome).bind(show_id).run().await.map(drop)
    }

    /// Unless it has moved on since it was read: it may have an offer by now, which must go with it.
    pub async fn delete(&self, tx: &mut Tx) -> Result<()> {
        let delete = tx.sql("DELETE FROM waiting_list WHERE id = $1 AND status = $2");
        delete.bind(&self.id).bind(self.status).swap().await
    }

    pub async fn tell(&self, tx: &mut Tx, ctx: &Context, tell: Tell) -> Result<()> {
        if ctx.mailer.is_none() {
            return Ok(());
        }
        let (id, entry_id, show_id) = (tx.random.id("mail"), self.id.clone(), self.show_id.clone());
        outbox::enqueue(tx, WriteToEntry { id, entry_id, show_id, tell }).await
    }
}

/// For a cancelled show. Whoever would take any date goes back to their place in the line.
pub async fn call_off(tx: &mut Tx, ctx: &Context, show_id: &str) -> Result<()> {
    let now = tx.now;
    let entries = tx.sql(
        "SELECT * FROM waiting_list WHERE show_id = $1
           AND ((status = 'waiting' AND waits_for = $1) OR (status = 'offered' AND offer_ends_at > $2))
         ORDER BY id FOR UPDATE",
    );
    for entry in entries.bind(show_id).bind(now).all::<Entry>().await? {
        let status =
            if entry.waits_for == show_id { EntryStatus::Lapsed } else { EntryStatus::Waiting };
        Entry { status, offer_ends_at: None, ..entry.clone() }.save(tx, &entry).await?;
        entry.tell(tx, ctx, Tell::Cancelled).await?;
    }
    Ok(())
}

/// Returns how many went.
pub async fn prune(tx: &mut Tx, most: i64) -> Result<u64> {
    let now = tx.now;
    tx.sql(
        "DELETE FROM waiting_list WHERE id = ANY(ARRAY(
           SELECT id FROM waiting_list WHERE (status = 'unconfirmed' AND created_at < $1)
             OR waits_for NOT IN (SELECT id FROM shows WHERE starts_at > $2
               UNION ALL SELECT production_id FROM shows WHERE starts_at > $2 AND production_id IS NOT NULL)
           LIMIT $3 FOR UPDATE SKIP LOCKED))",
    )
    .bind(now.plus_seconds(-UNCONFIRMED_SECONDS))
    .bind(now.plus_seconds(-KEPT_SECONDS))
    .bind(most)
    .run()
    .await
}
