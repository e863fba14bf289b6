//! The closure that a write runs, and its type-erased form, which lets the code that queues,
//! commits and retries be compiled once.

use std::any::Any;
use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::conn::Tx;
use crate::problem::Result;
use crate::random::Random;

/// Names the future of an async closure, so that it can be required to be `Send`.
pub trait Work<'tx, T>: FnOnce(&'tx mut Tx) -> Self::Future {
    type Future: Future<Output = Result<T>> + Send;
}

impl<'tx, T, F, Fut> Work<'tx, T> for F
where
    F: FnOnce(&'tx mut Tx) -> Fut,
    Fut: Future<Output = Result<T>> + Send,
{
    type Future = Fut;
}

pub type Outcome = Box<dyn Any + Send>;
pub type Attempt =
    Arc<dyn for<'tx> Fn(&'tx mut Tx) -> BoxFuture<'tx, Result<Outcome>> + Send + Sync>;

pub fn erase<T, F>(work: F, random: Random) -> Attempt
where
    F: for<'tx> Work<'tx, T> + Clone + Send + Sync + 'static,
    T: Send + 'static,
{
    Arc::new(move |tx| {
        let work = work.clone();
        tx.random = random.clone();
        Box::pin(async move { Ok(Box::new(work(tx).await?) as Outcome) })
    })
}

pub fn restore<T: 'static>(outcome: Outcome) -> T {
    *outcome.downcast().expect("an attempt returns what its work does")
}
