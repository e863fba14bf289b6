//! A read that anybody can cause, and that the database must not feel however many do.

use std::sync::Arc;
use std::time::Duration;

use moka::future::Cache;

use super::lanes::Lane;
use crate::clock::Time;
use crate::problem::Result;

const HALF_SECOND: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Recent<T>(Cache<(), Result<T>>);

impl<T: Clone + Send + Sync + 'static> Recent<T> {
    pub fn lasting(time: Duration) -> Recent<T> {
        Recent(Cache::builder().time_to_live(time).build())
    }

    /// The last outcome while it lasts, a failure too. Then one caller reads for all who wait.
    pub async fn or_read(&self, read: impl Future<Output = Result<T>>) -> Result<T> {
        self.0.get_with((), read).await
    }
}

/// The same for each of many keys, and for the half second that the clock is in.
#[derive(Clone)]
pub struct RecentByKey<T>(Arc<Cache<(String, u128), Result<T>>>);

impl<T: Clone + Send + Sync + 'static> Default for RecentByKey<T> {
    fn default() -> Self {
        RecentByKey(Arc::new(Cache::builder().time_to_live(HALF_SECOND).build()))
    }
}

impl<T: Clone + Send + Sync + 'static> RecentByKey<T> {
    pub async fn or_read<F>(&self, key: &str, now: Time, read: impl FnOnce() -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let key =
            (key.to_owned(), Time::default().until(now).as_millis() / HALF_SECOND.as_millis());
        // One read serves everyone, so it must not wait behind them. Nor should they carry its size.
        self.0.get_with(key, async { Box::pin(Lane::Paying.carry(read())).await }).await
    }
}
