//! Insert-if-absent of the `Idempotency-Key`, in the transaction of the work that it guards.
//!
//! ```text
//! if let Some(first) = once.claim(tx).await? { return Ok(first); }
//! … the work …
//! once.answer(tx, reply).await
//! ```
//!
//! A duplicate's insert waits for the first transaction. If that commits, the duplicate reads its
//! answer. If it is refused or its server dies, the key rolls back with it and was never used.

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use sha2::{Digest, Sha256};
use utoipa::IntoParams;

use super::{Json, Path, Reply};
use crate::db::Tx;
use crate::problem::{Code, Fault, Problem, Result};

const KEPT_SECONDS: i64 = 48 * 3600;

/// The header, on a route that honours it.
#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct OptionalKey {
    /// Makes a retry safe: the same request under the same key gets the first answer again.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 255, nullable = false)]
    key: Option<String>,
    #[param(ignore)]
    target: Target,
}

/// The header, on a route that moves money.
#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct RequiredKey {
    /// New for each attempt, and the same for its retries. A UUID will do.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 255)]
    key: String,
    #[param(ignore)]
    target: Target,
}

struct Target {
    method_and_path: String,
    /// The id in the path.
    subject: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for OptionalKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let key = parts.headers.get("idempotency-key").map(|value| {
            let text = value.to_str().unwrap_or_default();
            let key =
                text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
            let valid = (1..=255).contains(&key.len()) && key.bytes().all(|b| b.is_ascii_graphic());
            valid.then(|| key.to_owned()).ok_or_else(key_required)
        });
        let method_and_path = format!("{} {}", parts.method, parts.uri.path());
        let target = Target { method_and_path, subject: Path::id(parts).await.ok() };
        Ok(OptionalKey { key: key.transpose()?, target })
    }
}

impl<S: Sync> FromRequestParts<S> for RequiredKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let OptionalKey { key, target } = OptionalKey::from_request_parts(parts, state).await?;
        Ok(RequiredKey { key: key.ok_or_else(key_required)?, target })
    }
}

fn key_required() -> Problem {
    Code::IdempotencyKeyRequired.because(
        "Send an Idempotency-Key header of 1 to 255 visible ASCII characters, such as a UUID.",
    )
}

impl RequiredKey {
    pub fn guard(self, caller: &str, body: &Json) -> Once {
        OptionalKey { key: Some(self.key), target: self.target }.guard(caller, body)
    }
}

impl OptionalKey {
    pub fn guard(self, caller: &str, body: &Json) -> Once {
        Once(self.key.map(|key| {
            let mut body = (*body.0).clone();
            body.sort_all_objects();
            let Target { method_and_path, subject } = self.target;
            let fingerprint = hex::encode(Sha256::digest(format!("{method_and_path} {body}")));
            Claim { caller: caller.to_owned(), key, fingerprint, subject }
        }))
    }
}

/// One request under its key. Without a key, every method does nothing.
#[derive(Clone)]
pub struct Once(Option<Claim>);

#[derive(Clone)]
struct Claim {
    caller: String,
    key: String,
    fingerprint: String,
    subject: Option<String>,
}

#[derive(sqlx::FromRow)]
struct Stored {
    fingerprint: String,
    status: Option<i64>,
    body: Option<String>,
    etag: Option<String>,
    location: Option<String>,
}

impl Once {
    pub fn has_key(&self) -> bool {
        self.0.is_some()
    }

    /// For an answer that names the buyer of another order than the path does.
    pub fn about(self, subject: Option<String>) -> Once {
        Once(self.0.map(|claim| Claim { subject, ..claim }))
    }

    /// Names this request, for work that spans transactions and must know its own traces.
    pub fn id(&self) -> String {
        let name = self.0.as_ref().map(|claim| format!("{} {}", claim.caller, claim.key));
        hex::encode(Sha256::digest(name.unwrap_or_default()))
    }

    /// Takes the key, or returns the answer that it already has. Work that committed without an
    /// answer, to wait for a provider, gets `None` again and carries on.
    pub async fn claim(&self, tx: &mut Tx) -> Result<Option<Reply>> {
        let Some(claim) = &self.0 else { return Ok(None) };
        let now = tx.now;
        let inserted = tx
            .sql(
                "INSERT INTO idempotency_keys (caller, key, fingerprint, created_at, subject)
                 VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            )
            .bind(&claim.caller)
            .bind(&claim.key)
            .bind(&claim.fingerprint)
            .bind(now)
            .bind(&claim.subject)
            .run()
            .await?;
        if inserted == 1 {
            return Ok(None);
        }
        let first: Stored = tx
            .sql("SELECT * FROM idempotency_keys WHERE caller = $1 AND key = $2 FOR UPDATE")
            .bind(&claim.caller)
            .bind(&claim.key)
            .optional()
            .await?
            .ok_or_else(|| Code::Contended.because("The key was just released. Try again."))?;
        if first.fingerprint != claim.fingerprint {
            let detail = "This Idempotency-Key was used for a different request. Use a new key.";
            return Err(Problem::with_faults(
                Code::IdempotencyKeyReused,
                vec![Fault::at("", detail)],
            ));
        }
        Ok(first.status.zip(first.body).map(|(status, body)| Reply {
            status: StatusCode::from_u16(status as u16).unwrap_or_default(),
            etag: first.etag,
            location: first.location,
            replayed: true,
            ..Reply::of_json(Bytes::from(body))
        }))
    }

    pub async fn answer(&self, tx: &mut Tx, reply: Reply) -> Result<Reply> {
        if let Some(claim) = &self.0 {
            tx.sql(
                "UPDATE idempotency_keys SET status = $3, body = $4, etag = $5, location = $6, subject = $7
                 WHERE caller = $1 AND key = $2",
            )
            .bind(&claim.caller)
            .bind(&claim.key)
            .bind(i64::from(reply.status.as_u16()))
            .bind(String::from_utf8_lossy(&reply.body))
            .bind(&reply.etag)
            .bind(&reply.location)
            .bind(&claim.subject)
            .run()
            .await?;
        }
        Ok(reply)
    }

    /// Leaves the key unused although the transaction commits.
    pub async fn abandon(&self, tx: &mut Tx) -> Result<()> {
        if let Some(claim) = &self.0 {
            tx.sql("DELETE FROM idempotency_keys WHERE caller = $1 AND key = $2")
                .bind(&claim.caller)
                .bind(&claim.key)
                .run()
                .await?;
        }
        Ok(())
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
    let answers: Vec<(String, String, String)> = tx
        .sql("SELECT caller, key, body FROM idempotency_keys WHERE subject = $1 AND body IS NOT NULL")
        .bind(id)
        .all()
        .await?;
    for (caller, key, body) in answers {
        let mut body = serde_json::from_str(&body).map_err(Problem::internal)?;
        redact(&mut body);
        tx.sql("UPDATE idempotency_keys SET body = $3 WHERE caller = $1 AND key = $2")
            .bind(caller)
            .bind(key)
            .bind(body.to_string())
            .run()
            .await?;
    }
    Ok(())
}
