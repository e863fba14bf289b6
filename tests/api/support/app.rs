use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use boxoffice::clock::{Clock, Time};
use boxoffice::context::Ctx;
use boxoffice::context::settings::Settings;
use boxoffice::jobs::lease;
use boxoffice::random::Random;
use boxoffice::server::app::App;
use boxoffice::server::background;
use clap::Parser;

use super::smtp::Inbox;
use super::stripe::{SECRET_KEY, Stripe, WEBHOOK_SECRET};
use super::{ADMIN_KEY, Api, Database};

pub const PUBLIC_URL: &str = "https://tickets.example.org";
/// 2031-01-01T12:00:00Z
pub const START: Time = Time::from_unix_millis(1_925_035_200_000);

/// A server in this process, whose clock stands still and whose background work waits to be asked.
pub struct TestApp {
    api: Api,
    pub ctx: Ctx,
    pub database: Arc<Database>,
    pub flags: Vec<String>,
}

impl TestApp {
    pub async fn start() -> TestApp {
        TestApp::with_flags(&["--test-payments"]).await
    }

    pub async fn with_flags(flags: &[&str]) -> TestApp {
        let flags = flags.iter().map(|&flag| flag.to_owned()).collect();
        TestApp::on(Arc::new(Database::new().await), flags, Clock::stopped_at(START)).await
    }

    /// Its clock starts at the real time, so that a real process can share the database.
    pub async fn with_providers(database: Database) -> (TestApp, Stripe, Inbox) {
        TestApp::with_providers_at(database, Clock::system().now()).await
    }

    pub async fn with_providers_at(database: Database, now: Time) -> (TestApp, Stripe, Inbox) {
        TestApp::with_providers_from(Random::system(), database, now).await
    }

    pub async fn with_providers_from(
        random: Random,
        database: Database,
        now: Time,
    ) -> (TestApp, Stripe, Inbox) {
        let clock = Clock::stopped_at(now);
        let (stripe, inbox) = (Stripe::start(clock.clone()).await, Inbox::start().await);
        let flags = vec![
            format!("--stripe-secret-key={SECRET_KEY}"),
            format!("--stripe-api-url={}", stripe.url),
            format!("--stripe-webhook-secret={WEBHOOK_SECRET}"),
            "--stripe-rate=100000".to_owned(),
            format!("--smtp-url={}", inbox.url),
            "--mail-from=Old Mill <tickets@example.org>".to_owned(),
            format!("--public-url={PUBLIC_URL}"),
            "--allow-origin=https://www.example.org".to_owned(),
            "--test-payments".to_owned(),
        ];
        (TestApp::drawing_from(random, Arc::new(database), flags, clock).await, stripe, inbox)
    }

    /// Each `--name=value` replaces the flag of that name, and a bare `--name` removes it.
    pub fn flags_with(&self, changes: &[&str]) -> Vec<String> {
        let name = |flag: &str| flag.split('=').next().unwrap().to_owned();
        let kept = self.flags.iter().filter(|flag| changes.iter().all(|it| name(it) != name(flag)));
        let added = changes.iter().filter(|flag| flag.contains('=')).map(|&flag| flag.to_owned());
        kept.cloned().chain(added).collect()
    }

    /// Another server on the same database and the same clock.
    pub async fn restarted_with(&self, changes: &[&str]) -> TestApp {
        TestApp::on(self.database.clone(), self.flags_with(changes), self.ctx.db.clock.clone())
            .await
    }

    /// Another server on the same database. Its clock starts at the same time, and is its own.
    pub async fn replica(&self) -> TestApp {
        let clock = Clock::stopped_at(self.ctx.db.clock.now());
        TestApp::on(self.database.clone(), self.flags.clone(), clock).await
    }

    pub async fn on(database: Arc<Database>, flags: Vec<String>, clock: Clock) -> TestApp {
        TestApp::drawing_from(Random::system(), database, flags, clock).await
    }

    /// With a seeded `random`, the same requests make the same ids and codes.
    pub async fn drawing_from(
        random: Random,
        database: Arc<Database>,
        flags: Vec<String>,
        clock: Clock,
    ) -> TestApp {
        let url = format!("--database-url={}", database.url);
        let is_given =
            |usual: &&str| flags.iter().any(|it| it.split('=').next() == usual.split('=').next());
        // Every test's buyers share one address.
        let usual = [&*url, "--rate-limit=0"].into_iter().filter(|usual| !is_given(usual));
        let own =
            ["serve", "--listen=127.0.0.1:0", "--admin-key", ADMIN_KEY].into_iter().chain(usual);
        let settings = Settings::parse_from(own.chain(flags.iter().map(String::as_str)));
        let app = App::new(settings, clock, random).await.unwrap();
        let (api, ctx) = (Api::at(format!("http://{}", app.address().unwrap())), app.ctx.clone());
        tokio::spawn(app.serve_requests());
        TestApp { api, ctx, database, flags }
    }

    pub fn advance_seconds(&self, seconds: u64) {
        self.ctx.db.clock.advance(Duration::from_secs(seconds));
    }

    /// Empties the outbox of all that is due.
    pub async fn run_jobs(&self) {
        background::run_due_jobs(&self.ctx).await;
    }

    /// Takes a turn as the leader, then runs the jobs that this queued.
    pub async fn run_background_work(&self) {
        let fence = lease::acquire(&self.ctx.db, "test").await.unwrap().expect("another leads");
        background::do_chores(&self.ctx.db, fence).await.unwrap();
        self.run_jobs().await;
    }

    /// A whole term as the leader, unless another leads.
    pub async fn do_chores(&self) {
        let (db, me) = (&self.ctx.db, self.ctx.db.random.id("replica"));
        if let Some(fence) = lease::acquire(db, &me).await.unwrap() {
            background::do_chores(db, fence).await.unwrap();
            lease::resign(db, &me).await.unwrap();
        }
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
