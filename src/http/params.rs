//! Path and query parameters.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::problem::decode::{child, decode};
use crate::problem::{Problem, Result};

/// A path that cannot name anything is a 404 like any other unknown id.
pub struct Path<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        match axum::extract::Path::from_request_parts(parts, state).await {
            Ok(axum::extract::Path(path)) if !parts.uri.path().contains("%00") => Ok(Path(path)),
            _ => Err(Problem::not_found("resource")),
        }
    }
}

/// The `{id}` of a route, whatever other parameters it has.
impl Path<String> {
    pub async fn id(parts: &mut Parts) -> Result<String> {
        #[derive(serde::Deserialize)]
        struct Id {
            id: String,
        }
        Ok(Path::<Id>::from_request_parts(parts, &()).await?.0.id)
    }
}

/// The query string, apart from paging. A parameter without a value counts as left out.
pub struct Params<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        parse_query(parts, |name| !is_paging(name)).map(Params)
    }
}

pub(super) fn is_paging(name: &str) -> bool {
    matches!(name, "limit" | "cursor")
}

pub(super) fn parse_query<T: DeserializeOwned>(parts: &Parts, keep: fn(&str) -> bool) -> Result<T> {
    let mut kept = form_urlencoded::Serializer::new(String::new());
    for (name, value) in form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()) {
        if value.contains('\0') {
            return Err(Problem::invalid(child("", &name), "must not contain the NUL character"));
        }
        if keep(&name) && !value.is_empty() {
            kept.append_pair(&name, &value);
        }
    }
    decode(serde_urlencoded::Deserializer::new(form_urlencoded::parse(kept.finish().as_bytes())))
}
