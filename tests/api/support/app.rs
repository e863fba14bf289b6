use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use boxoffice::app::App;
use boxoffice::background;
use boxoffice::clock::Clock;
use boxoffice::context::Ctx;
use boxoffice::jobs::lease;
use boxoffice::settings::Settings;
use clap::Parser;

use super::{ADMIN_KEY, Api, Database};

const START: &str = "2031-01-01T12:00:00Z";

/// A server in this process, whose clock stands still and whose background work waits to be asked.
pub struct TestApp {
    api: Api,
    pub ctx: Ctx,
    pub database: Arc<Database>,
    flags: Vec<String>,
}

impl TestApp {
    pub async fn start() -> TestApp {
        TestApp::with_flags(&["--test-payments"]).await
    }

    pub async fn with_flags(flags: &[&str]) -> TestApp {
        let clock = Clock::stopped_at(START.parse::<jiff::Timestamp>().unwrap().into());
        let flags = flags.iter().map(|&flag| flag.to_owned()).collect();
        TestApp::on(Arc::new(Database::new().await), flags, clock).await
    }

    /// Another server on the same database. Its clock starts at the same time, and is its own.
    pub async fn replica(&self) -> TestApp {
        let clock = Clock::stopped_at(self.ctx.db.clock.now());
        TestApp::on(self.database.clone(), self.flags.clone(), clock).await
    }

    pub async fn on(database: Arc<Database>, flags: Vec<String>, clock: Clock) -> TestApp {
        let own = [
            "serve",
            "--listen=127.0.0.1:0",
            "--admin-key",
            ADMIN_KEY,
            "--database-url",
            &database.url,
        ];
        // Every test's buyers share one address.
        let unlimited = !flags.iter().any(|flag| flag.starts_with("--rate-limit"));
        let own = own.into_iter().chain(unlimited.then_some("--rate-limit=0"));
        let settings = Settings::parse_from(own.chain(flags.iter().map(String::as_str)));
        let app = App::new(settings, clock).await.unwrap();
        let (api, ctx) = (Api::at(format!("http://{}", app.address().unwrap())), app.ctx.clone());
        tokio::spawn(app.serve_requests());
        TestApp { api, ctx, database, flags }
    }

    pub fn advance_seconds(&self, seconds: u64) {
        self.ctx.db.clock.advance(Duration::from_secs(seconds));
    }

    /// Empties the outbox of all that is due.
    pub async fn run_jobs(&self) {
        background::run_due_jobs(&self.ctx).await.unwrap();
    }

    /// Takes a turn as the leader, then runs the jobs that this queued.
    pub async fn run_background_work(&self) {
        let fence = lease::stand(&self.ctx.db, "test").await.unwrap().expect("another leads");
        background::do_chores(&self.ctx.db, fence).await.unwrap();
        self.run_jobs().await;
    }

    pub async fn audit(&self) {
        self.database.audit(self.ctx.db.clock.clone()).await;
    }
}

impl Deref for TestApp {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Drop for TestApp {
    fn drop(&mut self) {
        self.ctx.shutdown.cancel();
    }
}
