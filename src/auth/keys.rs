//! Staff keys. Only a hash is stored; a key has too many random bits to need a slow one.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::clock::Time;
use crate::context::Context;
use crate::db::{Conn, Db, Lane, Tx};
use crate::problem::Checks;
use crate::problem::{Code, Problem, Result};

/// A door scans and a viewer reads. A seller may do what both may, and an admin everything.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, clap::ValueEnum, sqlx::Type,
)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum Role {
    Door,
    Seller,
    Admin,
    Viewer,
}

impl Role {
    pub fn includes(self, other: Role) -> bool {
        match self {
            Role::Admin => true,
            Role::Seller => other != Role::Admin,
            Role::Door | Role::Viewer => other == self,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Role::Door => "door",
            Role::Seller => "seller",
            Role::Admin => "admin",
            Role::Viewer => "viewer",
        }
    }
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct StaffKey {
    pub id: String,
    pub name: String,
    pub role: Role,
    pub created_at: Time,
    #[schema(required)]
    pub revoked_at: Option<Time>,
    /// The secret. Only the answer that creates the key has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[sqlx(skip)]
    pub key: Option<String>,
}

pub(super) fn hash(key: &str) -> String {
    hex::encode(Sha256::digest(key))
}

pub async fn create(db: &Db, name: String, role: Role) -> Result<StaffKey> {
    let mut checks = Checks::default();
    checks.name("/name", &name, 100);
    checks.finish()?;
    db.write("create_key", async move |tx| {
        let (id, key, now) = (tx.random.id("key"), format!("bo_{}", tx.random.secret()), tx.now);
        let created = tx
            .sql(
                "INSERT INTO staff_keys (id, name, role, hash, created_at)
                 VALUES ($1, $2, $3, $4, $5) RETURNING *",
            )
            .bind(id)
            .bind(name.trim())
            .bind(role)
            .bind(hash(&key))
            .bind(now)
            .one()
            .await?;
        Ok(StaffKey { key: Some(key), ..created })
    })
    .await
}

pub async fn list(conn: &mut Conn, after: Option<String>, most: i64) -> Result<Vec<StaffKey>> {
    conn.sql("SELECT * FROM staff_keys WHERE id > $1 ORDER BY id LIMIT $2")
        .bind(after.unwrap_or_default())
        .bind(most)
        .all()
        .await
}

/// Any key, for whoever has the database and so can always make another.
pub async fn revoke(db: &Db, id: String) -> Result<StaffKey> {
    db.write("revoke_key", async move |tx| mark_revoked(tx, &id).await).await
}

/// Two admins who revoke each other change different rows, and each would count the other as left:
/// write skew. So both lock every working admin key, and the second finds only one.
pub(super) async fn revoke_unless_last_admin(db: &Db, id: String) -> Result<StaffKey> {
    db.write("revoke_key", async move |tx| {
        let admins: Vec<String> = tx
            .sql("SELECT id FROM staff_keys WHERE role = 'admin' AND revoked_at IS NULL ORDER BY id FOR UPDATE")
            .column()
            .await?;
        if admins == [id.as_str()] {
            return Err(Code::LastAdminKey.because("This is the last admin key. Create another first."));
        }
        mark_revoked(tx, &id).await
    })
    .await
}

async fn mark_revoked(tx: &mut Tx, id: &str) -> Result<StaffKey> {
    let now = tx.now;
    tx.sql("UPDATE staff_keys SET revoked_at = COALESCE(revoked_at, $2) WHERE id = $1 RETURNING *")
        .bind(id)
        .bind(now)
        .optional()
        .await?
        .ok_or_else(|| Problem::not_found("key"))
}

pub(super) async fn find(conn: &mut Conn, hash: &str) -> Result<Option<StaffKey>> {
    conn.sql("SELECT * FROM staff_keys WHERE hash = $1 AND revoked_at IS NULL")
        .bind(hash)
        .optional()
        .await
}

/// However many made-up keys arrive, this asks the database once a second.
pub(super) async fn is_listed(ctx: &Context, hash: &String) -> bool {
    let working = async {
        let mut conn = ctx.db.read().await?;
        Ok(conn.sql("SELECT hash FROM staff_keys WHERE revoked_at IS NULL").column().await?.into())
    };
    let listed = ctx.listed_keys.or_read(Lane::Paying.carry(working)).await;
    listed.is_ok_and(|hashes| hashes.contains(hash))
}

pub async fn all(db: &Db) -> Result<Vec<StaffKey>> {
    list(&mut db.read().await?, None, i64::MAX).await
}
