//! Version compare-and-swap, as HTTP shows it.
//!
//! A resource adopts it by keeping a `version` column and implementing [`Tagged`]. Its edit is:
//!
//! ```text
//! let current = load(tx, id).await?;
//! if_match.check(&current)?;                                     // 428 or 412
//! tx.sql("UPDATE … SET version = version + 1 WHERE id = $1 AND version = $2").swap().await?;
//! ```
//!
//! If a rival commits between the check and the update, `swap` finds no row and the write runs
//! again. This time the check sees the rival's version, and answers 412 with it. Carts, orders and
//! seats are locked before the check, and so need no condition.

use std::convert::Infallible;
use std::fmt::{self, Display};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, header};
use serde::{Serialize, Serializer};
use utoipa::openapi::{Object, RefOr, Schema, Type};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use crate::problem::{Code, Problem, Result};

/// The API description shows it as the string that it serializes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ETag {
    pub version: i64,
    /// A deadline changes the body without a write, so it must change the tag without one too.
    pub expired: bool,
}

impl From<i64> for ETag {
    fn from(version: i64) -> ETag {
        ETag { version, expired: false }
    }
}

impl Display for ETag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}{}\"", self.version, if self.expired { ".expired" } else { "" })
    }
}

impl Serialize for ETag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl PartialSchema for ETag {
    fn schema() -> RefOr<Schema> {
        let description = "The strong entity tag, quotes included. Send it as `If-Match`.";
        let text = Object::builder().schema_type(Type::String).description(Some(description));
        text.examples(["\"3\""]).into()
    }
}

impl ToSchema for ETag {}

pub trait Tagged: Serialize {
    /// Whether shared caches must leave it alone.
    const PRIVATE: bool = true;

    fn etag(&self) -> ETag;
}

/// Parsed by hand because a refusal must say what was wrong with a malformed tag.
#[derive(Clone, Default)]
pub struct IfMatch(Vec<String>);

impl IfMatch {
    pub fn is_present(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_wildcard(&self) -> bool {
        self.0 == ["*"]
    }

    pub fn require(&self) -> Result<()> {
        let advice = "Send If-Match with the `etag` that you last read, or * to overwrite.";
        self.is_present().then_some(()).ok_or_else(|| Code::PreconditionRequired.because(advice))
    }

    /// A 412 carries `current`, so that the client can merge without another request.
    pub fn check(&self, current: &impl Tagged) -> Result<()> {
        self.check_tags(&[current.etag().to_string()]).map_err(|mut problem| {
            if problem.code == Code::PreconditionFailed {
                problem.document.current = serde_json::to_value(current).ok();
            }
            problem
        })
    }

    pub fn check_tags(&self, current: &[String]) -> Result<()> {
        self.require()?;
        if self.is_wildcard() || current.iter().any(|tag| self.0.contains(tag)) {
            return Ok(());
        }
        Err(self.mismatch())
    }

    fn mismatch(&self) -> Problem {
        let any = |test: fn(&str) -> bool| self.0.iter().any(|tag| test(tag));
        let suffixed = |tag: &str| {
            ["-gzip\"", "-br\"", "-deflate\"", "-zstd\""].iter().any(|end| tag.ends_with(end))
        };
        Code::PreconditionFailed.because(if any(|tag| tag.starts_with("W/")) {
            "If-Match holds a weak tag (W/), which never matches. A proxy that compresses may have \
             weakened the header: send the body's `etag`."
        } else if any(suffixed) {
            "If-Match holds a tag with a suffix such as -gzip, added by a proxy that compresses. \
             Send the body's `etag`."
        } else if any(|tag| tag.len() < 2 || !tag.starts_with('"') || !tag.ends_with('"')) {
            "If-Match holds an unquoted tag. The double quotes are part of it: send the body's \
             `etag` as it is."
        } else {
            "This has changed since you read it. Apply your edit to the present state, and send it \
             with the new `etag`."
        })
    }
}

/// The header, on an action that honours it and does not need it.
#[derive(Clone, IntoParams)]
#[into_params(parameter_in = Header)]
pub struct OptionalIfMatch {
    /// The `etag` that you last read, so that nothing is done if that has changed since.
    #[param(rename = "If-Match", value_type = Option<String>, nullable = false)]
    tags: IfMatch,
}

impl OptionalIfMatch {
    pub fn check(&self, current: &impl Tagged) -> Result<()> {
        if self.tags.is_present() { self.tags.check(current) } else { Ok(()) }
    }
}

#[derive(Default)]
pub struct IfNoneMatch(Vec<String>);

impl IfNoneMatch {
    pub fn matches(&self, etag: &str) -> bool {
        self.0.iter().any(|tag| tag == "*" || tag.trim_start_matches("W/") == etag)
    }
}

fn tags(parts: &Parts, name: HeaderName) -> Vec<String> {
    let mut tags = Vec::new();
    for line in parts.headers.get_all(name) {
        let line = String::from_utf8_lossy(line.as_bytes());
        tags.extend(line.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(String::from));
    }
    tags
}

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(IfMatch(tags(parts, header::IF_MATCH)))
    }
}

impl<S: Sync> FromRequestParts<S> for OptionalIfMatch {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Infallible> {
        Ok(OptionalIfMatch { tags: IfMatch::from_request_parts(parts, state).await? })
    }
}

impl<S: Sync> FromRequestParts<S> for IfNoneMatch {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(IfNoneMatch(tags(parts, header::IF_NONE_MATCH)))
    }
}
