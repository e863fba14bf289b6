//! What a person in the waiting room does.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures_util::future::try_join_all;
use jiff::{SignedDuration, Timestamp};
use reqwest::Method;
use serde::Deserialize;
use serde_json::json;

use crate::bench::api::Api;
use crate::bench::venue::Show;
use crate::problem::{Problem, Result};

/// A rate that a large arena might choose.
pub const PER_MINUTE: i64 = 6000;

#[derive(Deserialize)]
pub struct Entry {
    pub number: i64,
    pub pass: String,
    pub seed_hash: String,
}

#[derive(Deserialize)]
pub struct State {
    pub state: String,
    pub admitted_through: i64,
    pub seed: Option<String>,
    pub drawn: Option<i64>,
}

#[derive(Deserialize)]
struct Place {
    position: Option<i64>,
}

#[derive(Clone)]
pub struct Room {
    pub api: Api,
    pub show: Arc<Show>,
}

impl Room {
    /// Its sale does not start until `open_soon`.
    pub async fn before_the_sale(api: &Api, seats: u32, per_minute: i64) -> Result<Room> {
        let show = Show::put_on_sale(api, seats).await?;
        let room = json!({
            "queue_per_minute": per_minute, "queue_turn_seconds": 3600, "sales_start": "2098-01-01T10:00:00",
        });
        show.edit(api, room).await?;
        Ok(Room { api: api.clone(), show: Arc::new(show) })
    }

    /// Returns when the sale starts.
    pub async fn open_soon(&self) -> Result<Timestamp> {
        let start = Timestamp::now() + SignedDuration::from_secs(2);
        self.show.edit(&self.api, json!({ "sales_start": start.to_string() })).await?;
        Ok(start)
    }

    /// Returns the first `kept` of their entries.
    pub async fn enter(&self, people: u32, kept: u32, connections: u32) -> Result<Vec<Entry>> {
        let next = Arc::new(AtomicU32::new(0));
        let door = |_| {
            let (room, next) = (self.clone(), next.clone());
            tokio::spawn(async move {
                let (path, mut entries) = (room.show.path("/queue/entries"), Vec::new());
                while let Some(nth) =
                    Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&it| it < people)
                {
                    let entry =
                        room.api.send(|| room.api.request(Method::POST, &path)).await?.json()?;
                    entries.extend((nth < kept).then_some(entry));
                }
                Ok(entries)
            })
        };
        let doors = try_join_all((0..connections).map(door)).await.map_err(Problem::internal)?;
        Ok(doors.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// On a new connection, as a server keeps few of a crowd's open.
    pub async fn look(&self) -> Result<State> {
        let (api, path) = (self.api.as_newcomer(), self.show.path("/queue"));
        api.send(|| api.request(Method::GET, &path)).await?.json()
    }

    pub async fn position(&self, entry: &Entry) -> Result<Option<i64>> {
        let path = self.show.path("/queue/place");
        let place = self.api.send(|| self.api.request(Method::GET, &path).bearer_auth(&entry.pass));
        Ok(place.await?.json::<Place>()?.position)
    }
}

/// The shop's own rule, in `web/shop/room/pace.js`.
pub fn pause_between_polls(ahead: i64) -> Duration {
    let ahead = ahead as f64;
    let seconds =
        (ahead * 60.0 / PER_MINUTE as f64 / 2.0).min(2.0 + ahead / 100.0).clamp(2.0, 30.0);
    Duration::from_secs_f64(seconds * rand::random_range(0.8..1.2))
}

/// Negative before `start`.
pub fn seconds_since(start: Timestamp) -> f64 {
    Timestamp::now().duration_since(start).as_secs_f64()
}
