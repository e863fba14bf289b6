//! Connections to the Redis servers, and the lab's keys on them.

use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, RedisError, cmd};
use secrecy::{ExposeSecret, SecretString};

use crate::problem::{Code, Problem, Result};

const PATIENCE: Option<Duration> = Some(Duration::from_secs(5));

/// Every key expires, so that even a killed lab leaves none for long.
pub const KEY_SECONDS: u64 = 600;

impl From<RedisError> for Problem {
    fn from(error: RedisError) -> Problem {
        Code::DatabaseUnavailable.because(format!("cannot use Redis ({error}); check --redis-url"))
    }
}

pub struct Servers(Vec<Client>);

impl Servers {
    pub fn new(urls: &[SecretString]) -> Result<Servers> {
        let urls: Vec<&str> = urls.iter().map(ExposeSecret::expose_secret).collect();
        if (1..urls.len()).any(|index| urls[..index].contains(&urls[index])) {
            let advice = "a --redis-url is given twice; a majority needs separate servers";
            return Err(Code::ValidationFailed.because(advice));
        }
        let advice = "--redis-url must look like redis://HOST:PORT, without TLS";
        let open = |url| Client::open(url).map_err(|_| Code::ValidationFailed.because(advice));
        urls.into_iter().map(open).collect::<Result<_>>().map(Servers)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub async fn connect(&self, prefix: &str) -> Result<Redis> {
        let servers = try_join_all(self.0.iter().map(connect)).await?;
        Ok(Redis { servers, prefix: prefix.to_owned() })
    }

    /// Clears the servers that answer, even if another does not.
    pub async fn clear_each(&self, prefix: &str) -> Result<()> {
        let each = async |client| clear(&mut connect(client).await?, prefix).await;
        join_all(self.0.iter().map(each)).await.into_iter().collect()
    }
}

/// One client's own connection to each server, since `WATCH` belongs to a connection.
pub struct Redis {
    pub servers: Vec<MultiplexedConnection>,
    prefix: String,
}

impl Redis {
    pub fn key(&self, name: impl std::fmt::Display) -> String {
        format!("{}:{name}", self.prefix)
    }

    pub fn first(&mut self) -> &mut MultiplexedConnection {
        &mut self.servers[0]
    }

    pub async fn clear(&mut self) -> Result<()> {
        let each = self.servers.iter_mut().map(|server| clear(server, &self.prefix));
        try_join_all(each).await.map(drop)
    }
}

async fn connect(client: &Client) -> Result<MultiplexedConnection> {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(PATIENCE)
        .set_response_timeout(PATIENCE);
    let answering = async {
        let mut server = client.get_multiplexed_async_connection_with_config(&config).await?;
        cmd("PING").exec_async(&mut server).await.map(|()| server)
    };
    answering.await.map_err(|error| {
        let address = client.get_connection_info().addr();
        Code::DatabaseUnavailable
            .because(format!("cannot use Redis at {address} ({error}); check --redis-url"))
    })
}

async fn clear(server: &mut MultiplexedConnection, prefix: &str) -> Result<()> {
    let mut cursor = 0;
    loop {
        let mut scan = cmd("SCAN");
        scan.arg(cursor).arg("MATCH").arg(format!("{prefix}:*")).arg("COUNT").arg(1000);
        let (next, keys): (u64, Vec<String>) = scan.query_async(server).await?;
        if !keys.is_empty() {
            cmd("DEL").arg(keys).exec_async(server).await?;
        }
        if next == 0 {
            return Ok(());
        }
        cursor = next;
    }
}
