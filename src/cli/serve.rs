//! `boxoffice serve`.

use std::io::IsTerminal;

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::auth::{Role, keys};
use crate::books::Method;
use crate::clock::Clock;
use crate::context::Context;
use crate::context::settings::Settings;
use crate::demo;
use crate::problem::{Problem, Result};
use crate::random::Random;
use crate::server::app::App;

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    pub(super) settings: Settings,

    /// error, warn, info (a line for each request) or debug
    #[arg(long, env = "BOXOFFICE_LOG_LEVEL", default_value = "info")]
    log_level: LevelFilter,

    /// How the log on standard error is written
    #[arg(long, env = "BOXOFFICE_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Serve {
    pub async fn run(self) -> Result<()> {
        start_logging(self.log_level, self.log_format);
        let mut stop = Box::pin(stop_signal().map_err(Problem::internal)?);
        let app = tokio::select! {
            app = App::new(self.settings, Clock::system(), Random::system()) => app?,
            () = &mut stop => return Ok(()),
        };
        let ctx = app.ctx.clone();
        if ctx.settings.demo {
            demo::stock(&ctx).await?;
        }
        let key = new_admin_key(&ctx).await?;
        greet(&ctx, key);
        if ctx.mailer.as_ref().is_some_and(|mailer| mailer.may_expose_password) {
            tracing::warn!(
                "the mail password is sent in clear unless the server offers STARTTLS; \
                 use smtps:// or ?tls=required in --smtp-url"
            );
        }
        tracing::info!(address = %app.address().map_err(Problem::internal)?, "listening");
        tokio::spawn(async move {
            stop.await;
            tracing::info!("stopping once the requests in flight are answered");
            ctx.shutdown.cancel();
        });
        app.run().await;
        Ok(())
    }
}

fn start_logging(level: LevelFilter, format: LogFormat) {
    let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let log = match format {
        LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).boxed(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).boxed(),
    };
    // Libraries' debug output can hold what they send, credentials included, and sqlx warns of a
    // URL parameter that it does not know, such as `sslpassword`, with its value.
    let filter = Targets::new()
        .with_target("boxoffice", level)
        .with_target("sqlx_postgres::options", LevelFilter::OFF)
        .with_default(level.min(LevelFilter::WARN));
    tracing_subscriber::registry().with(filter).with(log).init();
}

/// There is no default password: a first start makes a key. The demo makes one at every start,
/// since a stored key cannot be shown again.
async fn new_admin_key(ctx: &Context) -> Result<Option<String>> {
    let mut admins = keys::all(&ctx.db).await?;
    admins.retain(|key| key.role == Role::Admin && key.revoked_at.is_none());
    let name = if ctx.settings.demo {
        for key in admins.into_iter().filter(|key| key.name == "demo") {
            keys::revoke(&ctx.db, key.id).await?;
        }
        "demo"
    } else if admins.is_empty() && ctx.settings.admin_key.is_none() {
        "first admin"
    } else {
        return Ok(None);
    };
    Ok(keys::create(&ctx.db, name.to_owned(), Role::Admin).await?.key)
}

/// On standard output, apart from the log, because it may hold a key.
fn greet(ctx: &Context, admin_key: Option<String>) {
    let url = &ctx.public_url;
    println!("Buy tickets:  {url}/");
    match admin_key {
        Some(key) => println!(
            "Staff:        {url}/staff#key={key}\nAdmin key:    {key}  (shown only this once)"
        ),
        None => println!("Staff:        {url}/staff"),
    }
    println!("API:          {url}/docs");
    if ctx.settings.demo {
        println!("Races, live:  {url}/race");
    }
    if ctx.mailer.is_none() {
        println!("No mail will be sent: set --smtp-url and --mail-from.");
    }
    if Method::offered_to_buyers(ctx).is_empty() {
        println!(
            "Only staff can take payments: set --stripe-secret-key, or --test-payments to try things out."
        );
    }
    if ctx.provider.is_some() && ctx.settings.stripe_webhook_secret.is_none() {
        println!("Stripe's events will be refused: set --stripe-webhook-secret.");
    }
}

#[cfg(unix)]
pub(super) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
pub(super) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
