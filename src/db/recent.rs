//! A read that anybody can cause, and that the database must not feel however many do.

use std::time::Duration;

use moka::future::Cache;

use crate::problem::Result;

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
