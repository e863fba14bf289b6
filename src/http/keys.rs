//! The rows of idempotency keys, with the answers that they keep.

use axum::body::Bytes;
use axum::http::StatusCode;
use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};

use super::Reply;
use crate::db::Tx;
use crate::problem::{Code, Fault, Problem, Result};

const KEPT_SECONDS: i64 = 48 * 3600;

#[derive(Clone)]
pub struct Claim {
    pub caller: String,
    pub key: String,
    pub fingerprint: String,
    pub subject: Option<String>,
}

#[derive(sqlx::FromRow)]
struct Stored {
    caller: String,
    key: String,
    fingerprint: String,
    status: Option<i64>,
    /// Storage version 5 has this in place of `packed_body`.
    body: Option<String>,
    packed_body: Option<Vec<u8>>,
    etag: Option<String>,
    location: Option<String>,
}

impl Stored {
    fn body(&self) -> Result<Option<Vec<u8>>> {
        let unpacked = self.packed_body.as_deref().map(decompress_size_prepended);
        let unpacked = unpacked.transpose().map_err(Problem::internal)?;
        Ok(unpacked.or_else(|| self.body.clone().map(String::into_bytes)))
    }
}

/// Returns the caller and the key of those that were not there.
pub async fn insert(tx: &mut Tx, claims: &[&Claim]) -> Result<Vec<(String, String)>> {
    let now = tx.now;
    tx.rows(
        "INSERT INTO idempotency_keys (caller, key, fingerprint, created_at, subject) VALUES {rows}
         ON CONFLICT DO NOTHING RETURNING caller, key",
        claims,
    )
    .column(|claim| &claim.caller)
    .column(|claim| &claim.key)
    .column(|claim| &claim.fingerprint)
    .column(|_| now)
    .column(|claim| &claim.subject)
    .all()
    .await
}

/// The rows are there. An insert finds them by their index, whatever the planner thinks of the table.
pub async fn answer(tx: &mut Tx, answers: &[(&Claim, &Reply)]) -> Result<()> {
    let now = tx.now;
    tx.rows(
        "INSERT INTO idempotency_keys (caller, key, fingerprint, created_at, subject, status, packed_body,
           etag, location) VALUES {rows}
         ON CONFLICT (caller, key) DO UPDATE SET status = excluded.status,
           packed_body = excluded.packed_body, etag = excluded.etag, location = excluded.location",
        answers,
    )
    .column(|(claim, _)| &claim.caller)
    .column(|(claim, _)| &claim.key)
    .column(|(claim, _)| &claim.fingerprint)
    .column(|_| now)
    .column(|(claim, _)| &claim.subject)
    .column(|(_, reply)| i64::from(reply.status.as_u16()))
    .column(|(_, reply)| compress_prepend_size(&reply.body))
    .column(|(_, reply)| &reply.etag)
    .column(|(_, reply)| &reply.location)
    .run()
    .await
}

impl Claim {
    /// For a key that was there.
    pub async fn first_answer(&self, tx: &mut Tx) -> Result<Option<Reply>> {
        let first: Stored = tx
            .sql("SELECT * FROM idempotency_keys WHERE caller = $1 AND key = $2 FOR UPDATE")
            .bind(&self.caller)
            .bind(&self.key)
            .optional()
            .await?
            .ok_or_else(|| Code::Contended.because("The key was just released. Try again."))?;
        if first.fingerprint != self.fingerprint {
            let detail = "This Idempotency-Key was used for a different request. Use a new key.";
            return Err(Problem::with_faults(
                Code::IdempotencyKeyReused,
                vec![Fault::at("", detail)],
            ));
        }
        Ok(first.status.zip(first.body()?).map(|(status, body)| Reply {
            status: StatusCode::from_u16(status as u16).unwrap_or_default(),
            etag: first.etag,
            location: first.location,
            replayed: true,
            ..Reply::of_json(Bytes::from(body))
        }))
    }

    pub async fn delete(&self, tx: &mut Tx) -> Result<()> {
        let delete = tx.sql("DELETE FROM idempotency_keys WHERE caller = $1 AND key = $2");
        delete.bind(&self.caller).bind(&self.key).run().await.map(drop)
    }
}

/// Returns how many keys went.
pub async fn prune(tx: &mut Tx, most: i64) -> Result<u64> {
    let cutoff = tx.now.plus_seconds(-KEPT_SECONDS);
    tx.sql(
        "DELETE FROM idempotency_keys WHERE (caller, key) IN
           (SELECT caller, key FROM idempotency_keys WHERE created_at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED)",
    )
    .bind(cutoff)
    .bind(most)
    .run()
    .await
}

/// Rewrites the stored answers about the cart or order `id`, for erasing personal details.
pub async fn redact(tx: &mut Tx, id: &str, redact: fn(&mut serde_json::Value)) -> Result<()> {
    let about = tx.sql("SELECT * FROM idempotency_keys WHERE subject = $1").bind(id);
    for stored in about.all::<Stored>().await? {
        let Some(body) = stored.body()? else { continue };
        let mut body = serde_json::from_slice(&body).map_err(Problem::internal)?;
        redact(&mut body);
        tx.sql("UPDATE idempotency_keys SET body = NULL, packed_body = $3 WHERE caller = $1 AND key = $2")
            .bind(stored.caller)
            .bind(stored.key)
            .bind(compress_prepend_size(body.to_string().as_bytes()))
            .run()
            .await?;
    }
    Ok(())
}
