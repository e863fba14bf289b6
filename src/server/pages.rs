//! The pages in `web/`, embedded in the binary, and the API's own at `/docs`.

use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};
use serde_json::json;
use sha2::{Digest, Sha256};
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::page_head::{self, Asked};
use super::theme;
use crate::context::Ctx;
use crate::context::settings::Settings;
use crate::http::{IfNoneMatch, Params, Path, Reply};
use crate::language::languages;
use crate::limits::OverLimit;
use crate::problem::{Problem, Result};
use crate::programme::Counts;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; \
                      base-uri 'none'; form-action 'self'";
/// Mail has its styles inline. Nothing in it runs.
const MAIL_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                           base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
const ADORNMENT_TIMEOUT: Duration = Duration::from_secs(1);

pub fn routes(settings: &Settings) -> Router<Ctx> {
    let embedders = Vec::from_iter(settings.allowed_origins()).join(" ");
    let embedders = if embedders.is_empty() { "'none'" } else { &embedders };
    let page = |name: &'static str| get(async move |known: IfNoneMatch| file(name, &known));
    let race = async |State(ctx): State<Ctx>, known: IfNoneMatch| match ctx.settings.demo {
        true => file("race.html", &known),
        false => Err(Problem::not_found("page")),
    };
    let docs = Config::new(["/openapi.json"]).validator_url("none").use_base_layout();
    let shop = Router::new().route("/", get(shop_page)).route("/order", page("order.html"));
    let mail = Router::new().route("/mail-preview", page("mail-preview.html"));
    let rest = Router::new()
        .route("/embed.js", page("embed.js"))
        .route("/theme.css", get(stylesheet))
        .route("/assets/locales/index.json", get(list_languages))
        .route("/invoice", page("invoice.html"))
        .route("/staff", page("staff.html"))
        .route("/door", page("door.html"))
        .route("/race", get(race))
        // A service worker can serve only paths at or below its own.
        .route("/door-worker.js", page("worker.js"))
        .route("/order-worker.js", page("worker.js"))
        .route(
            "/assets/{*path}",
            get(async |Path(path): Path<String>, known: IfNoneMatch| file(&path, &known)),
        )
        .route("/docs", get(async || Redirect::to("/docs/")))
        .route("/docs/", page("docs.html"))
        .merge(SwaggerUi::new("/docs/swagger-ui").config(docs));
    under(&format!("{POLICY}; frame-ancestors {embedders}"), shop)
        .merge(under(MAIL_POLICY, mail))
        .merge(under(&format!("{POLICY}; frame-ancestors 'none'"), rest))
}

fn under(policy: &str, pages: Router<Ctx>) -> Router<Ctx> {
    let policy = HeaderValue::try_from(policy).expect("an origin is ASCII");
    pages.layer(map_response(move |response| std::future::ready(secure(response, policy.clone()))))
}

/// With what a shared link and a search engine need, as neither runs our scripts.
async fn shop_page(
    State(ctx): State<Ctx>,
    Extension(counts): Extension<Counts>,
    over_limit: Option<Extension<OverLimit>>,
    asked: Result<Params<Asked>>,
    known: IfNoneMatch,
) -> Result<Response> {
    let asked = asked.map(|Params(asked)| asked).unwrap_or_default();
    let shell = Web::get("index.html").ok_or_else(|| Problem::not_found("page"))?;
    let shell = String::from_utf8_lossy(&shell.data);
    let page = match adornment(over_limit, page_head::describe(&ctx, &counts, asked)).await {
        Some(head) => shell.replacen("<title>Box office</title>", &head, 1),
        None => shell.into_owned(),
    };
    Ok(tagged("text/html; charset=utf-8", &Sha256::digest(&page), page, &known))
}

async fn stylesheet(
    State(ctx): State<Ctx>,
    over_limit: Option<Extension<OverLimit>>,
    known: IfNoneMatch,
) -> Response {
    let css = adornment(over_limit, theme::stylesheet(&ctx.db)).await.unwrap_or_default();
    tagged("text/css", &Sha256::digest(&css), css, &known)
}

/// A page opens without it rather than late or not at all, and can then say what is wrong.
async fn adornment(
    over_limit: Option<Extension<OverLimit>>,
    read: impl Future<Output = Result<String>>,
) -> Option<String> {
    if over_limit.is_some() {
        return None;
    }
    tokio::time::timeout(ADORNMENT_TIMEOUT, read).await.ok()?.ok()
}

async fn list_languages() -> Reply {
    let all = languages().iter().map(|it| json!({ "tag": it.tag, "name": it.name() }));
    Reply::ok(&Vec::from_iter(all))
}

fn file(path: &str, known: &IfNoneMatch) -> Result<Response> {
    let file = Web::get(path).ok_or_else(|| Problem::not_found("page"))?;
    Ok(tagged(file.metadata.mimetype(), &file.metadata.sha256_hash(), file.data, known))
}

fn tagged(media_type: &str, hash: &[u8], body: impl IntoResponse, known: &IfNoneMatch) -> Response {
    let etag = format!("\"{}\"", hex::encode(&hash[..12]));
    let status = if known.matches(&etag) { StatusCode::NOT_MODIFIED } else { StatusCode::OK };
    let headers = [
        (header::CONTENT_TYPE, media_type.to_owned()),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
        (header::ETAG, etag),
    ];
    (status, headers, body).into_response()
}

fn secure(mut response: Response, policy: HeaderValue) -> Response {
    // The docs' own 404 has no body.
    if response.status() == StatusCode::NOT_FOUND {
        response = Problem::not_found("page").into_response();
    }
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}
