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

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use sha2::{Digest, Sha256};
use utoipa::IntoParams;

use super::keys::{self, Claim};
pub use super::keys::{prune, redact};
use super::{Json, Path, Reply};
use crate::db::{BatchedWrite, Member, Tx};
use crate::problem::{Code, Problem, Result};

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
        match &self.0 {
            Some(claim) if keys::insert(tx, &[claim]).await?.is_empty() => {
                claim.first_answer(tx).await
            }
            _ => Ok(None),
        }
    }

    /// Like `about`, once the key has been claimed.
    pub async fn turns_out_about(&self, tx: &mut Tx, subject: Option<&str>) -> Result<()> {
        let Some(claim) = &self.0 else { return Ok(()) };
        let update =
            tx.sql("UPDATE idempotency_keys SET subject = $3 WHERE caller = $1 AND key = $2");
        update.bind(&claim.caller).bind(&claim.key).bind(subject).run().await.map(drop)
    }

    pub async fn answer(&self, tx: &mut Tx, reply: Reply) -> Result<Reply> {
        keys::answer(tx, self.0.as_ref().map(|claim| (claim, &reply)).as_slice()).await?;
        Ok(reply)
    }

    /// Leaves the key unused although the transaction commits.
    pub async fn abandon(&self, tx: &mut Tx) -> Result<()> {
        match &self.0 {
            Some(claim) => claim.delete(tx).await,
            None => Ok(()),
        }
    }
}

/// The same steps for a whole batch.
pub struct Keys<'b, Q: BatchedWrite> {
    /// Those whose work is to be done, and whether this transaction has inserted their key.
    claimed: Vec<(&'b Member<Q>, &'b Claim, bool)>,
}

impl<'b, Q: BatchedWrite<Answer: From<Reply>> + AsRef<Once>> Keys<'b, Q> {
    /// Decides the members whose key has been used.
    pub async fn claim(tx: &mut Tx, batch: &'b [Member<Q>]) -> Result<Self> {
        let mut by_key = BTreeMap::new();
        for member in batch {
            let Some(claim) = &member.as_ref().0 else { continue };
            // The index cannot make a transaction wait for itself.
            match by_key.entry((&claim.caller, &claim.key)) {
                Entry::Vacant(entry) => _ = entry.insert((member, claim)),
                Entry::Occupied(_) => member.send_alone(),
            }
        }
        let claims = Vec::from_iter(by_key.values().map(|(_, claim)| *claim));
        let (inserted, mut claimed) = (keys::insert(tx, &claims).await?, Vec::new());
        for (member, claim) in by_key.into_values() {
            let is_new = inserted.iter().any(|it| (&it.0, &it.1) == (&claim.caller, &claim.key));
            let first = if is_new { Ok(None) } else { claim.first_answer(tx).await };
            match member.or_refuse(first) {
                Some(Some(first)) => member.answer(first.into()),
                Some(None) => claimed.push((member, claim, is_new)),
                None => {}
            }
        }
        Ok(Keys { claimed })
    }

    /// Stores the answers that have a `reply`. The others' keys stay unused, though the batch commits.
    pub async fn settle(self, tx: &mut Tx, reply: fn(&Q::Answer) -> Option<&Reply>) -> Result<()> {
        let mut answers = Vec::new();
        for (member, claim, is_new) in self.claimed {
            match member.answered() {
                Some(answer) => answers.extend(reply(answer).map(|reply| (claim, reply))),
                None if is_new && tx.is_shared => claim.delete(tx).await?,
                None => {}
            }
        }
        keys::answer(tx, &answers).await
    }
}
