//! Replicas whose every statement waits for the test's leave, on real PostgreSQL.
//!
//! They reach the database through a [relay], so the server has no code for this and runs as it is
//! released. A [play] lets one step happen at a time, and a [race] tries the [orders] of those steps.

mod act;
mod conflicts;
mod orders;
pub mod play;
mod race;
mod relay;
mod runtime;
pub mod steps;
mod tables;
mod wire;

use std::cell::Cell;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use boxoffice::clock::{Clock, Time};
use boxoffice::random::Random;
use sqlx::{Connection, PgConnection};
use tokio::sync::Mutex;

use crate::money::shop::*;
use crate::support::stripe::Memory;
pub use act::Act;
pub use race::{Explored, TO_THE_END};
use tables::{Contents, Tables, execute};

/// More than a test ever raises a layout's version by.
const LAYOUTS_PER_RUN: u64 = 1000;

pub struct Stage {
    pub replicas: Vec<Arc<TestApp>>,
    pub observer: Mutex<PgConnection>,
    /// How often a race may stop somebody who could go on, unless `TEST_SWITCHES` says.
    pub switches: usize,
    tables: Tables,
    runs: Cell<u64>,
    saves: Cell<u16>,
    /// Never stopped. It sets the scene and looks at the outcome.
    shop: Shop,
}

pub struct Saved {
    contents: Contents,
    stripe: Memory,
    now: Time,
    /// For the replicas' ids, which must not be those of an earlier race that has been kept.
    seed: u16,
}

/// Prints its text if the test fails while it lives.
pub struct Telling<F: Fn() -> String>(pub F);

impl<F: Fn() -> String> Drop for Telling<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.0());
        }
    }
}

/// For races.
pub fn on_stage(test: impl AsyncFnOnce(Stage)) {
    on_stage_with(2, test);
}

/// `None` without PostgreSQL.
pub fn on_stage_with<T>(replicas: usize, test: impl AsyncFnOnce(Stage) -> T) -> Option<T> {
    // It is dropped after the runtime, and so after every connection that might have a lock.
    let mut _database = None;
    runtime::block_on(async {
        let stage = Stage::build(Database::postgres().await?, replicas).await;
        _database = Some(stage.database.clone());
        Some(test(stage).await)
    })
}

impl Stage {
    async fn build(database: Database, count: usize) -> Stage {
        let mut observer = PgConnection::connect(&database.url).await.unwrap();
        let providers = TestApp::with_providers_from(Random::seeded(0), database, START).await;
        let shop = Shop::of(providers, json!({})).await;
        let mut replicas = Vec::new();
        for actor in 0..count {
            let url = format!("--database-url={}", relay::start(&shop.database, actor).await);
            let (flags, random) =
                (shop.flags_with(&[&url, ALLOW_LOOPBACK]), Random::seeded(1 + actor as u64));
            let clock = Clock::stopped_at(START);
            replicas.push(
                TestApp::drawing_from(random, shop.database.clone(), flags, clock).await.into(),
            );
        }
        // Stripe's turns build up with time, and a wait for one would never end here.
        tokio::time::advance(Duration::from_secs(1)).await;
        let tables = Tables::take_over(&mut observer).await;
        let (runs, saves) = Default::default();
        Stage { replicas, observer: Mutex::new(observer), switches: 2, tables, runs, saves, shop }
    }

    /// On a connection that is open already, as a race has many endings.
    pub async fn audit(&self) {
        let violations = boxoffice::audit::run(&self.ctx.db).await.unwrap();
        assert!(violations.is_empty(), "{violations:#?}");
    }

    pub async fn save(&self) -> Saved {
        self.saves.update(|saves| saves + 2);
        let (stripe, now) = (self.stripe.memory(), self.ctx.db.clock.now());
        Saved { contents: self.contents().await, stripe, now, seed: self.saves.get() }
    }

    pub async fn restore(&self, saved: &Saved) {
        self.go_back(&self.contents().await, saved).await;
    }

    async fn go_back(&self, from: &Contents, to: &Saved) {
        self.tables.restore(&mut *self.observer.lock().await, from, &to.contents).await;
        self.stripe.go_back_to(&to.stripe);
        self.ctx.db.clock.set(to.now);
    }

    /// A replica that has a hall's layout in memory takes fewer steps, so each run gets new versions.
    async fn make_replicas_forget(&self) {
        self.runs.update(|runs| runs + 1);
        let by = self.runs.get() * LAYOUTS_PER_RUN;
        let raise = format!("UPDATE plans SET layout_version = layout_version + {by}");
        execute(&mut *self.observer.lock().await, raise).await;
    }

    async fn contents(&self) -> Contents {
        let mut observer = self.observer.lock().await;
        let lower = format!("UPDATE plans SET layout_version = layout_version % {LAYOUTS_PER_RUN}");
        execute(&mut observer, lower).await;
        self.tables.contents(&mut observer).await
    }
}

impl Deref for Stage {
    type Target = Shop;

    fn deref(&self) -> &Shop {
        &self.shop
    }
}
