//! How long we wait for the database.
//!
//! After a failover or a NAT timeout a connection can swallow what is sent and never fail. The
//! server's own timeouts are then of no use, so each wait has a bound on our side.

use std::io;
use std::time::Duration;

/// For a connection or a lock, before a request is told to come back.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);
/// For a statement, which may first have waited for a lock.
pub(super) const ANSWER: Duration = Duration::from_secs(10);
/// For a statement over a whole hall or all of the sales.
pub(super) const BULK_ANSWER: Duration = Duration::from_secs(300);
pub(super) const MIGRATION: Duration = Duration::from_secs(3600);

pub(super) async fn within<T, E: From<sqlx::Error>>(
    limit: Duration,
    wait: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    tokio::time::timeout(limit, wait).await.unwrap_or_else(|_| {
        let silence = format!("no answer in {} s", limit.as_secs());
        Err(sqlx::Error::Io(io::Error::new(io::ErrorKind::TimedOut, silence)).into())
    })
}
