//! A lock in Redis: keys that expire, held on a majority of the servers.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use redis::{RedisResult, Script};

use super::backoff::back_off;
use super::redis::Redis;
use crate::problem::{Code, Result};
use crate::random::Random;

const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A plain `DEL` would free the lock of whoever took it after ours ran out.
static COMPARE_AND_DELETE: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "local freed = 0
         for _, key in ipairs(KEYS) do
           if redis.call('GET', key) == ARGV[1] then freed = freed + redis.call('DEL', key) end
         end
         return freed",
    )
});

pub struct Lock {
    keys: Vec<String>,
    owner: String,
    /// How many tries found it taken.
    pub refusals: u32,
}

impl Lock {
    /// Redis keeps no queue of waiters, so this tries until it has all of `keys`.
    pub async fn acquire(redis: &mut Redis, keys: Vec<String>, life: Duration) -> Result<Lock> {
        let mut lock = Lock { keys, owner: Random::system().secret(), refusals: 0 };
        let started = Instant::now();
        while !lock.try_once(redis, life).await? {
            lock.release(redis).await?;
            if started.elapsed() > LONGEST_WAIT {
                let advice = "no Redis lock after a minute; is each --redis-url its own server?";
                return Err(Code::Overloaded.because(advice));
            }
            back_off(Duration::from_millis(1), lock.refusals).await;
            lock.refusals += 1;
        }
        Ok(lock)
    }

    async fn try_once(&self, redis: &mut Redis, life: Duration) -> Result<bool> {
        let mut set = redis::pipe();
        set.atomic();
        for key in &self.keys {
            set.cmd("SET").arg(key).arg(&self.owner).arg("NX");
            set.arg("PX").arg(life.as_millis() as u64);
        }
        let asked = Instant::now();
        let ask = |server| set.query_async::<Vec<bool>>(server);
        let answers = from_majority(join_all(redis.servers.iter_mut().map(ask)).await)?;
        let votes = answers.iter().filter(|keys| keys.iter().all(|&won| won)).count();
        // Votes that took too long to collect may have run out already.
        Ok(votes > redis.servers.len() / 2 && asked.elapsed() < life)
    }

    /// Returns whether any of it was still ours.
    pub async fn release(&self, redis: &mut Redis) -> Result<bool> {
        let mut script = COMPARE_AND_DELETE.key(&self.keys);
        script.arg(&self.owner);
        let ask = |server| script.invoke_async::<u64>(server);
        let freed = from_majority(join_all(redis.servers.iter_mut().map(ask)).await)?;
        Ok(freed.iter().any(|&keys| keys > 0))
    }
}

/// A minority of the servers may fail.
fn from_majority<T>(answers: Vec<RedisResult<T>>) -> Result<Vec<T>> {
    if answers.iter().flatten().count() > answers.len() / 2 {
        return Ok(answers.into_iter().flatten().collect());
    }
    Ok(answers.into_iter().collect::<RedisResult<_>>()?)
}
