//! The pages in `web/`, embedded in the binary, and the API's own at `/docs`.

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use utoipa_swagger_ui::{Config, SwaggerUi};

use crate::context::Ctx;
use crate::http::{IfNoneMatch, Path};
use crate::problem::{Problem, Result};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub fn routes() -> Router<Ctx> {
    let page = |name: &'static str| get(async move |known: IfNoneMatch| file(name, &known));
    let race = async |State(ctx): State<Ctx>, known: IfNoneMatch| match ctx.settings.demo {
        true => file("race.html", &known),
        false => Err(Problem::not_found("page")),
    };
    let docs = Config::new(["/openapi.json"]).validator_url("none").use_base_layout();
    Router::new()
        .route("/", page("index.html"))
        .route("/order", page("order.html"))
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
        .merge(SwaggerUi::new("/docs/swagger-ui").config(docs))
        .layer(map_response(secure))
}

fn file(path: &str, known: &IfNoneMatch) -> Result<Response> {
    let file = Web::get(path).ok_or_else(|| Problem::not_found("page"))?;
    let etag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let status = if known.matches(&etag) { StatusCode::NOT_MODIFIED } else { StatusCode::OK };
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype().to_owned()),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
        (header::ETAG, etag),
    ];
    Ok((status, headers, file.data).into_response())
}

async fn secure(mut response: Response) -> Response {
    // The docs' own 404 has no body.
    if response.status() == StatusCode::NOT_FOUND {
        response = Problem::not_found("page").into_response();
    }
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}
