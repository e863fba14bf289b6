use std::future::IntoFuture;
use std::ops::Index;

use futures_util::future::{BoxFuture, join_all};
use reqwest::header::HeaderMap;
use reqwest::{Client, Method, RequestBuilder};
use serde_json::Value;

pub const ADMIN_KEY: &str = "an-admin-key-for-tests";

#[derive(Clone)]
pub struct Api {
    pub url: String,
    http: Client,
}

impl Api {
    pub fn at(url: String) -> Api {
        // Trusting no certificates saves reading the system's for every test.
        let http = Client::builder().tls_certs_only([]).no_proxy();
        Api { url, http: http.redirect(reqwest::redirect::Policy::none()).build().unwrap() }
    }

    pub fn call(&self, method: Method, path: impl AsRef<str>) -> Call {
        Call(self.http.request(method, format!("{}{}", self.url, path.as_ref())))
    }

    pub fn get(&self, path: impl AsRef<str>) -> Call {
        self.call(Method::GET, path)
    }

    pub fn post(&self, path: impl AsRef<str>, body: Value) -> Call {
        self.call(Method::POST, path).json(body)
    }

    pub fn patch(&self, path: impl AsRef<str>, body: Value) -> Call {
        self.call(Method::PATCH, path).json(body)
    }

    pub fn put(&self, path: impl AsRef<str>) -> Call {
        self.call(Method::PUT, path)
    }

    pub fn delete(&self, path: impl AsRef<str>) -> Call {
        self.call(Method::DELETE, path)
    }
}

/// A request, sent by awaiting it. Setting a header again replaces it.
#[must_use]
pub struct Call(pub RequestBuilder);

impl Call {
    pub fn header(self, name: &'static str, value: &str) -> Call {
        let header = (name.parse().unwrap(), value.parse().unwrap());
        Call(self.0.headers(HeaderMap::from_iter([header])))
    }

    pub fn by(self, credential: &str) -> Call {
        self.header("authorization", &format!("Bearer {credential}"))
    }

    pub fn admin(self) -> Call {
        self.by(ADMIN_KEY)
    }

    pub fn if_match(self, etag: &str) -> Call {
        self.header("if-match", etag)
    }

    pub fn key(self, idempotency_key: &str) -> Call {
        self.header("idempotency-key", idempotency_key)
    }

    pub fn new_key(self) -> Call {
        self.key(&rand::random::<u128>().to_string())
    }

    pub fn json(self, body: Value) -> Call {
        Call(self.0.json(&body))
    }

    pub fn bytes(self, content_type: &str, body: impl Into<reqwest::Body>) -> Call {
        Call(self.0.body(body)).header("content-type", content_type)
    }

    /// The same request, for this or another server.
    pub fn copy_for(&self, api: &Api) -> Call {
        let mut request = self.0.try_clone().unwrap().build().unwrap();
        request.url_mut().set_port(url::Url::parse(&api.url).unwrap().port()).unwrap();
        Call(RequestBuilder::from_parts(api.http.clone(), request))
    }

    /// For a server that may be gone.
    pub async fn attempt(self) -> reqwest::Result<Answer> {
        let response = self.0.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = response.bytes().await?.to_vec();
        Ok(Answer {
            status,
            headers,
            json: serde_json::from_slice(&bytes).unwrap_or_default(),
            bytes,
        })
    }
}

impl IntoFuture for Call {
    type Output = Answer;
    type IntoFuture = BoxFuture<'static, Answer>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async { self.attempt().await.unwrap() })
    }
}

/// A number from each of `items`.
#[track_caller]
pub fn numbers(items: &Value, member: &str) -> Vec<i64> {
    items.as_array().unwrap().iter().map(|item| item[member].as_i64().unwrap()).collect()
}

/// A text from each of `items`.
pub fn texts<'v>(items: impl IntoIterator<Item = &'v Value>, member: &str) -> Vec<&'v str> {
    items.into_iter().map(|item| item[member].as_str().unwrap()).collect()
}

/// Sends the requests together, each on its own connection.
pub async fn at_once(calls: impl IntoIterator<Item = Call>) -> Vec<Answer> {
    join_all(calls.into_iter().map(Call::into_future)).await
}

#[derive(Default)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl Answer {
    #[track_caller]
    pub fn is(self, status: u16) -> Answer {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn refused_with(self, status: u16, code: &str) -> Answer {
        assert_eq!((self.status, self["code"].as_str()), (status, Some(code)), "{}", self.text());
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        self
    }

    /// Returns what the 422 says about `pointer`.
    #[track_caller]
    pub fn fault_at(self, pointer: &str) -> String {
        let answer = self.refused_with(422, "validation_failed");
        let fault = answer["errors"].as_array().unwrap().iter().find(|f| f["pointer"] == pointer);
        fault.unwrap_or_else(|| panic!("no {pointer} in {}", answer.text()))["detail"].to_string()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn retry_after(&self) -> Option<u64> {
        self.header("retry-after").map(|seconds| seconds.parse().unwrap())
    }

    #[track_caller]
    pub fn str(&self, member: &str) -> &str {
        self[member].as_str().unwrap_or_else(|| panic!("no {member} in {}", self.text()))
    }

    /// Such as `409 seats_unavailable`.
    pub fn gist(&self) -> String {
        format!("{} {}", self.status, self["code"].as_str().unwrap_or_default()).trim().to_owned()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

impl Index<&str> for Answer {
    type Output = Value;

    fn index(&self, member: &str) -> &Value {
        &self.json[member]
    }
}
