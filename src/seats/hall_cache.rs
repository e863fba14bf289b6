//! Single flight: of a crowd that needs a newer view of a hall, one loads it and the rest share it.

use std::sync::{Arc, RwLock};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::try_join_all;
use moka::sync::Cache;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::hall::Hall;
use super::twins::{self, Twins};
use super::view::View;
use crate::db::{Conn, Db, Lane};
use crate::problem::{Problem, Result};

/// Leaves time for loading and sending within the half second that the API promises.
const MAX_AGE: Duration = Duration::from_millis(300);
const LARGE_HALL: usize = 5000;

pub struct HallCache {
    db: Db,
    slots: Cache<String, Arc<Slot>>,
    /// With the version of the layout.
    geometries: Cache<String, Arc<(i64, Arc<Hall>)>>,
    /// By a package's dates.
    several: Cache<Vec<String>, Arc<Several>>,
}

#[derive(Default)]
struct Several {
    twins: Mutex<Option<Arc<Twins>>>,
    overlay: Slot,
}

#[derive(Default)]
struct Slot {
    latest: RwLock<Option<Arc<View>>>,
    /// Holds the last failure, and when its load began.
    loading: Mutex<Option<(Instant, Problem)>>,
    catching_up: Mutex<()>,
}

impl Slot {
    fn latest(&self) -> Option<Arc<View>> {
        self.latest.read().expect("nothing panics under this lock").clone()
    }

    async fn view<F: Future<Output = Result<View>> + Send>(
        &self,
        will_do: impl Fn(&View, Option<&Slot>) -> bool,
        load: impl FnOnce(Option<Arc<View>>) -> F,
    ) -> Result<Arc<View>> {
        let asked = Instant::now();
        if let Some(view) = self.latest().filter(|view| will_do(view, Some(self))) {
            return Ok(view);
        }
        let mut failure = self.loading.lock().await;
        // Whoever had the lock may have done the work. However long that took, a load that began
        // after we asked is as good as our own.
        let previous = self.latest();
        if let Some(view) = previous.as_ref().filter(|v| v.began_after(asked) || will_do(v, None)) {
            return Ok(view.clone());
        }
        if let Some((_, problem)) = failure.as_ref().filter(|(began, _)| *began >= asked) {
            return Err(problem.clone());
        }
        // One load serves everyone, so it must not wait behind them.
        let began = Instant::now();
        let loaded = Lane::Paying.carry(load(previous).boxed()).await;
        *failure = loaded.as_ref().err().map(|problem| (began, problem.clone()));
        let view = Arc::new(loaded?);
        *self.latest.write().expect("nothing panics under this lock") = Some(view.clone());
        Ok(view)
    }
}

/// A cache by show that forgets the shows that nobody is looking at.
pub(super) fn by_show<T: Send + Sync + 'static>() -> Cache<String, Arc<T>> {
    Cache::builder().max_capacity(1000).time_to_idle(Duration::from_secs(120)).build()
}

impl HallCache {
    /// Shared, as every request clones it, and a cache is dear to clone.
    pub fn new(db: Db) -> Arc<HallCache> {
        let several = Cache::builder().max_capacity(100).time_to_idle(Duration::from_secs(3600));
        let (slots, geometries) = (by_show(), by_show());
        Arc::new(HallCache { db, slots, geometries, several: several.build() })
    }

    pub async fn recent(&self, show_id: &str) -> Result<Arc<View>> {
        self.view(show_id, |view, _| view.is_younger_than(MAX_AGE, self.db.clock.now())).await
    }

    /// Like `recent`, but an old view will do rather than waiting for another request's load.
    pub async fn hint(&self, show_id: &str) -> Result<Arc<View>> {
        let now = self.db.clock.now();
        self.view(show_id, |view, slot| {
            view.is_younger_than(MAX_AGE, now)
                || slot.is_some_and(|s| s.loading.try_lock().is_err())
        })
        .await
    }

    /// For choosing seats. A small hall is read afresh; a large one takes too long for that.
    pub async fn for_choosing(&self, show_id: &str, asked: Instant) -> Result<Arc<View>> {
        let now = self.db.clock.now();
        self.view(show_id, |view, _| {
            view.began_after(asked)
                || (view.hall.spots.len() > LARGE_HALL && view.is_younger_than(MAX_AGE, now))
        })
        .await
    }

    /// Lets one request at a time go ahead with a large hall's outdated view, and reads the hall
    /// after it instead of before. A crowd needs a fresh view to spread out over.
    pub async fn with_outdated<T, F: Future<Output = Result<Option<T>>>>(
        self: &Arc<Self>,
        show_id: &str,
        attempt: impl FnOnce(Arc<View>) -> F,
    ) -> Result<Option<T>> {
        let slot = self.slots.get_with_by_ref(show_id, Arc::default);
        let outdated = slot.latest().filter(|view| {
            view.hall.spots.len() > LARGE_HALL
                && !view.is_younger_than(MAX_AGE, self.db.clock.now())
        });
        let Some(view) = outdated else { return Ok(None) };
        let Ok(_alone) = slot.catching_up.try_lock() else { return Ok(None) };
        let outcome = attempt(view.clone()).await?;
        let halls = self.clone();
        tokio::spawn(async move { halls.recent(&view.show_id).await });
        Ok(outcome)
    }

    /// A view that shows everything committed before `moment`.
    pub async fn since(&self, show_id: &str, moment: Instant) -> Result<Arc<View>> {
        self.view(show_id, |view, _| view.began_after(moment)).await
    }

    /// For a transaction, which must not wait for another connection as a view would.
    pub async fn geometry(&self, conn: &mut Conn, show_id: &str) -> Result<Arc<Hall>> {
        let version = conn.sql("SELECT layout_version FROM plans WHERE show_id = $1").bind(show_id);
        let version = version.value().await?.unwrap_or(0);
        if let Some(known) = self.geometries.get(show_id).filter(|known| known.0 == version) {
            return Ok(known.1.clone());
        }
        let hall = Arc::new(Hall::load(conn, show_id).await?);
        self.geometries.insert(show_id.to_owned(), Arc::new((version, hall.clone())));
        Ok(hall)
    }

    /// Which seats these dates have in common. They are paired again when a layout has changed.
    pub async fn twins(&self, conn: &mut Conn, show_ids: &[String]) -> Result<Arc<Twins>> {
        let versions = twins::layout_versions(conn, show_ids).await?;
        let several = self.several.get_with(show_ids.to_vec(), Arc::default);
        let mut known = several.twins.lock().await;
        match known.as_ref().filter(|twins| twins.layout_versions == versions) {
            Some(twins) => Ok(twins.clone()),
            None => Ok(known.insert(Arc::new(Twins::load(conn, show_ids).await?)).clone()),
        }
    }

    /// What is free on all these dates: recently, or with all that was committed before `since`.
    pub async fn overlay(&self, show_ids: &[String], since: Option<Instant>) -> Result<Arc<View>> {
        let now = self.db.clock.now();
        let will_do = |view: &View, _: Option<&Slot>| match since {
            Some(moment) => view.began_after(moment),
            None => view.is_younger_than(MAX_AGE, now),
        };
        let load = |_| async move {
            let dates = try_join_all(show_ids.iter().map(|id| self.view(id, will_do))).await?;
            let twins = self.twins(&mut self.db.read().await?, show_ids).await?;
            Ok(View::overlay(&dates, &twins))
        };
        self.several.get_with(show_ids.to_vec(), Arc::default).overlay.view(will_do, load).await
    }

    async fn view(
        &self,
        show_id: &str,
        will_do: impl Fn(&View, Option<&Slot>) -> bool,
    ) -> Result<Arc<View>> {
        let load = |previous: Option<Arc<View>>| async move {
            View::load(&self.db, show_id, previous.as_deref()).await
        };
        self.slots.get_with_by_ref(show_id, Arc::default).view(will_do, load).await
    }
}
