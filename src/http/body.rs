//! Request bodies.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use axum::http::{Method, StatusCode, header};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::Semaphore;

use crate::problem::decode::{child, decode};
use crate::problem::{Code, Problem, Result};

const MAX_JSON_BYTES: usize = 1 << 20;
/// A buyer's requests are all smaller. Larger ones take turns, which bounds the memory that slow
/// senders can tie up.
const SMALL_BYTES: u64 = 16 << 10;
static LARGE_BODIES: Semaphore = Semaphore::const_new(32);

/// The bytes of a file.
#[derive(utoipa::ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only gives the API description a schema")]
pub struct File(Vec<u8>);

/// Reads a body, giving a slow client 10 seconds and 4 more for each megabyte allowed.
pub async fn read_bytes(mut request: Request, max_bytes: usize) -> Result<Bytes> {
    let megabytes = max_bytes >> 20;
    let too_large =
        || Code::PayloadTooLarge.because(format!("Send a body of at most {megabytes} MB."));
    let size = axum::body::HttpBody::size_hint(request.body());
    if size.lower() > max_bytes as u64 {
        return Err(too_large());
    }
    DefaultBodyLimit::max(max_bytes).apply(&mut request);
    let patience = Duration::from_secs(10 + 4 * megabytes as u64);
    let read = async {
        let is_small = size.upper().is_some_and(|bytes| bytes <= SMALL_BYTES);
        let _turn = if is_small { None } else { Some(LARGE_BODIES.acquire().await) };
        Bytes::from_request(request, &()).await
    };
    match tokio::time::timeout(patience, read).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
        Ok(Err(_)) => Err(Code::BadRequest.because("The body was cut short. Send it again.")),
        Err(_) => Err(Code::RequestTimeout.because("The body came too slowly. Send it again.")),
    }
}

/// Well-formed JSON whose shape is not yet checked: a replay, a 428 or a 412 outranks a 422.
#[derive(Clone, Default)]
pub struct Json(pub(super) Arc<Value>);

impl<S: Sync> FromRequest<S> for Json {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Json> {
        let is_patch = request.method() == Method::PATCH;
        let content_type = request.headers().get(header::CONTENT_TYPE);
        let media = content_type.and_then(|value| value.to_str().ok()?.parse::<mime::Mime>().ok());
        let bytes = read_bytes(request, MAX_JSON_BYTES).await?;
        if bytes.is_empty() && !is_patch {
            return Ok(Json(Arc::new(Value::Object(Default::default()))));
        }
        match media.as_ref().map(mime::Mime::essence_str) {
            Some("application/json") => {}
            Some("application/merge-patch+json") if is_patch => {}
            _ => {
                let advice = "Send JSON, with the header Content-Type: application/json.";
                return Err(Code::UnsupportedMediaType.because(advice));
            }
        }
        // Windows editors start a file with a byte order mark.
        let value = serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes))
            .map_err(|error| {
            Code::BadRequest.because(format!("The body is not JSON: {error}."))
        })?;
        Ok(Json(Arc::new(value)))
    }
}

impl Json {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.members()?;
        decode(&*self.0)
    }

    pub fn names(&self, member: &str) -> bool {
        self.0.get(member).is_some()
    }

    /// A member that is text, and could be stored.
    pub fn text(&self, member: &str) -> Option<&str> {
        self.0.get(member)?.as_str().filter(|text| !text.contains('\0'))
    }

    pub fn is_only(&self, member: &str) -> bool {
        self.0.as_object().is_some_and(|members| members.keys().eq([member]))
    }

    /// Applies the body as a merge patch (RFC 7396) and reads the result as the editable fields.
    /// Members in `read_only` are ignored, so that a client can send back what it read.
    pub fn patch<T: DeserializeOwned>(
        &self,
        current: &impl Serialize,
        read_only: &[&str],
    ) -> Result<T> {
        self.members()?;
        let mut merged = serde_json::to_value(current).map_err(Problem::internal)?;
        check_removals(&self.0, &merged, "")?;
        json_patch::merge(&mut merged, &self.0);
        if let Value::Object(members) = &mut merged {
            members.retain(|name, _| !read_only.contains(&name.as_str()));
        }
        decode(merged)
    }

    fn members(&self) -> Result<()> {
        if !self.0.is_object() {
            return Err(Problem::invalid("", "The body must be a JSON object."));
        }
        // PostgreSQL cannot store NUL, and both databases must behave alike.
        match find_nul(&self.0) {
            Some(pointer) => Err(Problem::invalid(pointer, "must not contain the NUL character")),
            None => Ok(()),
        }
    }
}

fn find_nul(value: &Value) -> Option<String> {
    let below = |name: &str, value| find_nul(value).map(|rest| child("", name) + &rest);
    match value {
        Value::String(text) => text.contains('\0').then(String::new),
        Value::Array(items) => items
            .iter()
            .zip(0..)
            .find_map(|(item, index)| find_nul(item).map(|rest| format!("/{index}{rest}"))),
        Value::Object(members) if members.keys().any(|name| name.contains('\0')) => {
            Some(String::new())
        }
        Value::Object(members) => members.iter().find_map(|(name, value)| below(name, value)),
        _ => None,
    }
}

/// A misspelt member set to null would vanish in the merge, and the edit would seem to have worked.
fn check_removals(patch: &Value, current: &Value, pointer: &str) -> Result<()> {
    let (Value::Object(patch), Value::Object(current)) = (patch, current) else { return Ok(()) };
    patch.iter().try_for_each(|(name, value)| match current.get(name) {
        // Its names are the caller's own, so none is misspelt.
        Some(_) if name == "metadata" => Ok(()),
        Some(current) => check_removals(value, current, &child(pointer, name)),
        // An answer leaves it out while it is null.
        None if (pointer, &**name) == ("/buyer", "phone") => Ok(()),
        None if value.is_null() => Err(Problem::invalid(child(pointer, name), "unknown field")),
        None => Ok(()),
    })
}
