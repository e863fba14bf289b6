//! Wires the routes and the background work together.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::{Extensions, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use axum::routing::get;
use axum::{Router, middleware};
use futures_util::FutureExt;
use futures_util::future::join;
use tokio::net::TcpListener;
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

use crate::clock::Clock;
use crate::context::settings::Settings;
use crate::context::{Context, Ctx};
use crate::db::{Db, Open};
use crate::demo::sandbox::{self, Sandbox};
use crate::http::{Reply, Routes, observe, server};
use crate::limits::Limits;
use crate::problem::{Code, Problem, Result};
use crate::queue::Rooms;
use crate::random::Random;
use crate::seats::HallCache;
use crate::server::background;
use crate::server::pages;
use crate::server::status;
use crate::{
    audience, auth, carts, door, events, jobs, letters, management, openapi, orders, packages,
    payments, programme, renewals, reports, seats, shows, venue, waiting, webhooks,
};

/// What a browser may read of an answer from another origin.
const EXPOSED_HEADERS: [&str; 8] = [
    "accept-patch",
    "date",
    "etag",
    "idempotent-replayed",
    "location",
    "retry-after",
    "www-authenticate",
    observe::REQUEST_ID,
];

/// For the requests and jobs in flight.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(20);

pub struct App {
    pub ctx: Ctx,
    sandbox: Option<Sandbox>,
    listener: TcpListener,
}

fn api() -> Routes {
    Routes::new()
        .merge(shows::routes())
        .merge(programme::routes())
        .merge(venue::routes())
        .merge(seats::routes())
        .merge(packages::routes())
        .merge(carts::routes())
        .merge(orders::routes())
        .merge(payments::routes())
        .merge(letters::routes())
        .merge(audience::routes())
        .merge(renewals::routes())
        .merge(waiting::routes())
        .merge(door::routes())
        .merge(management::routes())
        .merge(reports::routes())
        .merge(events::routes())
        .merge(webhooks::routes())
        .merge(auth::routes())
        .merge(jobs::routes())
        .merge(status::routes())
}

pub fn api_description() -> String {
    openapi::describe(api().into_openapi())
}

impl App {
    /// Takes the port, then opens and migrates the database.
    pub async fn new(settings: Settings, clock: Clock, random: Random) -> Result<App> {
        let misconfigured = |advice: &str| Code::WrongState.because(advice);
        settings.check().map_err(misconfigured)?;
        let mailer = settings.mailer().map_err(misconfigured)?;
        let provider = payments::stripe::connect(&settings)?;

        let listener = server::listen(settings.listen).map_err(|error| {
            misconfigured(&format!(
                "cannot listen on {} ({error}); choose another --listen",
                settings.listen
            ))
        })?;
        let public_url = settings.public_url_at(listener.local_addr().map_err(Problem::internal)?);

        let database = &settings.database;
        let mut db = Db::open(
            database.url(settings.demo),
            Open::AndMigrate,
            database.database_connections,
            clock,
        )
        .await?;
        db.random = random;
        orders::upgrade(&db).await?;
        let ctx = Context { provider, mailer, ..Context::new(db, settings, public_url).await? };
        let sandbox = if ctx.settings.demo { Some(Sandbox::beside(&ctx).await?) } else { None };
        Ok(App { ctx: Arc::new(ctx), sandbox, listener })
    }

    pub fn address(&self) -> std::io::Result<std::net::SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves requests and does the background work until `ctx.shutdown` is cancelled.
    pub async fn run(self) {
        let ctx = self.ctx.clone();
        let out_of_time = ctx.shutdown.cancelled().then(|()| tokio::time::sleep(SHUTDOWN_TIMEOUT));
        tokio::select! {
            _ = join(self.serve_requests(), background::run(&ctx)) => {}
            () = out_of_time => tracing::warn!("stopping with work still in flight"),
        }
        ctx.db.close().await;
    }

    pub async fn serve_requests(self) {
        static DESCRIPTION: LazyLock<Bytes> = LazyLock::new(|| api_description().into());
        let site = pages::routes(&self.ctx.settings)
            .route("/openapi.json", get(async || Reply::of_json(DESCRIPTION.clone())));
        let mut routes = router(&self.ctx, site);
        if let Some(sandbox) = &self.sandbox {
            routes = routes.nest(sandbox::PATH, router(&sandbox.ctx, sandbox::routes()));
        }
        server::serve(self.listener, routes, self.ctx.shutdown.clone()).await;
    }
}

/// The API and `extras`, on one database.
fn router(ctx: &Ctx, extras: Router<Ctx>) -> Router {
    let wrong_method =
        "This path does not take that method. The Allow header lists those that it does.";
    let mut router = Router::from(api())
        .merge(extras)
        .fallback(async || Code::NotFound.because("There is no such route. See /docs."))
        .method_not_allowed_fallback(async move || Code::MethodNotAllowed.because(wrong_method))
        .layer(middleware::from_fn_with_state(Arc::new(Around::new(ctx)), Around::apply));
    if !ctx.settings.allow_origin.is_empty() {
        router = router.layer(cors(&ctx.settings));
    }
    router.with_state(ctx.clone())
}

/// What goes round every route. It is one layer, as each boxes and clones all below it for every request.
struct Around {
    ctx: Ctx,
    limits: Limits,
    /// What routes take as an `Extension`.
    shared: Extensions,
}

impl Around {
    fn new(ctx: &Ctx) -> Around {
        let mut shared = Extensions::new();
        shared.insert(HallCache::new(ctx.db.clone()));
        shared.insert(programme::Counts::default());
        shared.insert(Rooms::new(&ctx.db));
        shared.insert(orders::IS_LIVE);
        Around { ctx: ctx.clone(), limits: Limits::new(ctx.clone()), shared }
    }

    async fn apply(
        State(around): State<Arc<Around>>,
        mut request: Request,
        next: Next,
    ) -> Response {
        request.extensions_mut().extend(around.shared.clone());
        observe::observe(&around.ctx, request, |request| around.limits.apply(request, next)).await
    }
}

fn cors(settings: &Settings) -> CorsLayer {
    let origins = settings.allowed_origins();
    CorsLayer::new()
        .allow_origin(AllowOrigin::list(
            origins.filter_map(|origin| HeaderValue::try_from(origin).ok()),
        ))
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(EXPOSED_HEADERS.map(HeaderName::from_static))
        .max_age(Duration::from_secs(7200))
}
