//! Lists, paged by the sort key of the last item so that inserts never shift a page.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::params::{is_paging, parse_query};
use crate::problem::Checks;
use crate::problem::{Problem, Result};

#[derive(Serialize, ToSchema)]
pub struct List<T> {
    pub items: Vec<T>,
    /// Pass as `cursor` for the next page. Null on the last one.
    #[schema(required)]
    pub next_cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Page {
    #[serde(default = "default_limit")]
    #[param(default = 100, minimum = 1, maximum = 1000)]
    limit: i64,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

fn default_limit() -> i64 {
    100
}

impl<S: Sync> FromRequestParts<S> for Page {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Page> {
        let page: Page = parse_query(parts, is_paging)?;
        let mut checks = Checks::default();
        checks.number("/limit", page.limit, 1..=1000);
        checks.finish().map(|()| page)
    }
}

impl Page {
    /// The sort key that this page comes after.
    pub fn after<K: DeserializeOwned>(&self) -> Result<Option<K>> {
        let read = |cursor: &String| {
            let json = String::from_utf8(hex::decode(cursor).ok()?).ok()?;
            let (key,) = serde_json::from_str(&json).ok().filter(|_| !json.contains("\\u0000"))?;
            Some(key)
        };
        let bad = || Problem::invalid("/cursor", "must be a `next_cursor` from this list");
        self.cursor.as_ref().map(|cursor| read(cursor).ok_or_else(bad)).transpose()
    }

    /// For a list that has the newest first. Every id sorts before `~`.
    pub fn before_id(&self) -> Result<String> {
        Ok(self.after()?.unwrap_or_else(|| "~".to_owned()))
    }

    /// One more than the page holds: the extra row shows that another page follows.
    pub fn rows_to_fetch(&self) -> i64 {
        self.limit + 1
    }

    pub fn list<T, K: Serialize>(&self, mut items: Vec<T>, key: impl Fn(&T) -> K) -> List<T> {
        let more = items.len() as i64 > self.limit;
        items.truncate(self.limit as usize);
        let cursor = |last| hex::encode(serde_json::json!([key(last)]).to_string());
        List { next_cursor: items.last().filter(|_| more).map(cursor), items }
    }
}
