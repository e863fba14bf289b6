//! Signing. A secret is stored as it is, since a hash of it could sign nothing.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::clock::Time;
use crate::problem::{Code, Result};
use crate::random::Random;

/// Each is one more signature in a header.
const MAX_OLD_SECRETS: usize = 9;

#[derive(Clone, Serialize, Deserialize)]
pub struct Secrets {
    /// The key is this text's bytes.
    current: String,
    /// With when each stops signing. A rotation whose answer is lost is repeated, and must not push
    /// out the secret that the receiver still has.
    old: Vec<(String, Time)>,
}

impl Secrets {
    pub fn new(random: &Random) -> Secrets {
        Secrets { current: random.secret(), old: Vec::new() }
    }

    pub fn reveal(&self) -> String {
        format!("whsec_{}", BASE64_STANDARD.encode(&self.current))
    }

    pub fn overlap_end(&self) -> Option<Time> {
        self.old.iter().map(|(_, end)| *end).max()
    }

    /// No earlier secret signs from `overlap_end` on.
    pub fn rotate(&mut self, random: &Random, now: Time, overlap_end: Time) -> Result<()> {
        self.old.push((std::mem::replace(&mut self.current, random.secret()), overlap_end));
        self.old.iter_mut().for_each(|(_, end)| *end = overlap_end.min(*end));
        self.old.retain(|(_, end)| now < *end);
        let advice = "Too many old secrets still sign. Rotate with an `overlap_seconds` of 0.";
        (self.old.len() <= MAX_OLD_SECRETS).then_some(()).ok_or(Code::WrongState.because(advice))
    }

    /// The `webhook-signature` header.
    pub fn sign(&self, id: &str, now: Time, payload: &str) -> String {
        let content = format!("{id}.{}.{payload}", now.unix_seconds());
        let signature = |key: &String| {
            let mac = Hmac::<Sha256>::new_from_slice(key.as_bytes()).expect("any length will do");
            format!(
                "v1,{}",
                BASE64_STANDARD.encode(mac.chain_update(&content).finalize().into_bytes())
            )
        };
        let old = self.old.iter().filter(|(_, end)| now < *end).map(|(key, _)| key);
        Vec::from_iter([&self.current].into_iter().chain(old).map(signature)).join(" ")
    }
}
