//! An answer as data, so that it can be stored and given again.

use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::etag::{IfNoneMatch, Tagged};
use crate::problem::{PROBLEM_JSON, Problem};

pub const REPLAYED: &str = "idempotent-replayed";

#[derive(Clone)]
pub struct Reply {
    pub status: StatusCode,
    pub(super) body: Bytes,
    pub(super) etag: Option<String>,
    pub(super) location: Option<String>,
    pub(super) private: bool,
    pub(super) replayed: bool,
}

impl Reply {
    pub fn ok(body: &impl Serialize) -> Reply {
        Reply::of_json(serde_json::to_vec(body).expect("our types all serialize").into())
    }

    pub fn of_json(body: Bytes) -> Reply {
        let status = StatusCode::OK;
        Reply { status, body, etag: None, location: None, private: true, replayed: false }
    }

    pub fn tagged<T: Tagged>(resource: &T) -> Reply {
        Reply { private: T::PRIVATE, ..Reply::ok(resource).with_etag(resource.etag().to_string()) }
    }

    /// A refusal that is stored like a success, because the work was done.
    pub fn refused(problem: &Problem) -> Reply {
        Reply::ok(&problem.document).with_status(problem.code.status())
    }

    pub fn with_etag(self, etag: String) -> Reply {
        Reply { etag: Some(etag), ..self }
    }

    pub fn public(self) -> Reply {
        Reply { private: false, ..self }
    }

    pub fn with_status(self, status: StatusCode) -> Reply {
        Reply { status, ..self }
    }

    pub fn created(self) -> Reply {
        self.with_status(StatusCode::CREATED)
    }

    pub fn created_at(self, location: String) -> Reply {
        Reply { location: Some(location), ..self.created() }
    }

    /// Becomes a 304 if the client already has this.
    pub fn unless(self, known: &IfNoneMatch) -> Reply {
        match &self.etag {
            Some(etag) if known.matches(etag) => self.with_status(StatusCode::NOT_MODIFIED),
            _ => self,
        }
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let mut response = Response::builder().status(self.status);
        if let Some(etag) = self.etag {
            let caching = if self.private {
                "no-cache, no-transform, private"
            } else {
                "no-cache, no-transform"
            };
            response = response.header(header::ETAG, etag).header(header::CACHE_CONTROL, caching);
        }
        if let Some(location) = self.location {
            response = response.header(header::LOCATION, location);
        }
        if self.replayed {
            response = response.header(REPLAYED, "true");
        }
        let response = if self.status == StatusCode::NOT_MODIFIED {
            response.body(Body::empty())
        } else {
            let media = if self.status.is_success() { "application/json" } else { PROBLEM_JSON };
            response.header(header::CONTENT_TYPE, media).body(self.body.into())
        };
        response.unwrap_or_else(|error| Problem::internal(error).into_response())
    }
}

/// `name` is ours, never a user's text.
pub fn csv_download(name: &'static str, csv: impl Into<Body>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.csv\"")),
    ];
    (headers, csv.into()).into_response()
}
