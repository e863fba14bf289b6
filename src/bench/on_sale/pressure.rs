//! How fast admitted buyers buy while a crowd waits and polls, against a show with no room at all.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::room::{PER_MINUTE, Room, pause_between_polls};
use crate::bench::api::Api;
use crate::bench::crowd::{self, PARTY};
use crate::bench::tally::Tally;
use crate::bench::{Scenario, Size};
use crate::problem::{Problem, Result};

const AS_FAST_AS_ALLOWED: i64 = 1_000_000;

#[derive(Serialize)]
pub struct Figures {
    waiting: u32,
    polls_per_second: f64,
    purchases_per_second: f64,
    purchases_per_second_alone: f64,
    /// Answers of 503, to buyers and to those who wait.
    turned_away: u64,
}

pub async fn run(api: &Api, size: Size, faults: &mut Vec<String>) -> Result<Figures> {
    let size = Size { arrivals: None, ..size };
    let alone = crowd::run(api, Scenario::Purchases, size, &ProgressBar::hidden()).await?;

    let (buyers, waiting) = (size.seats / PARTY as u32, size.crowd / 2);
    let room = Room::before_the_sale(api, size.seats, AS_FAST_AS_ALLOWED).await?;
    let passes = room.enter(buyers, buyers, size.connections).await?.into_iter().map(|it| it.pass);
    room.open_soon().await?;
    while room.look().await?.admitted_through < buyers.into() {
        sleep(Duration::from_millis(200)).await;
    }
    room.show.edit(api, json!({ "queue_per_minute": 0 })).await?;
    room.enter(waiting, 0, size.connections).await?;
    room.show.edit(api, json!({ "queue_per_minute": PER_MINUTE })).await?;

    let (polls, mut pages) = (Arc::new(AtomicU64::new(0)), JoinSet::new());
    pages.extend(
        (1..=waiting)
            .map(|ahead| wait(room.clone(), (buyers + ahead).into(), ahead.into(), polls.clone())),
    );
    // Starting so many is the rehearsal's work, and not the server's.
    sleep(Duration::from_secs(1)).await;
    api.take_turned_away();
    let (began, polls_before, mut crowded) =
        (Instant::now(), polls.load(Relaxed), Tally::default());
    let told = crowd::buy_with_passes(api, room.show.clone(), passes.collect(), size, &mut crowded)
        .await?;
    let polls_per_second =
        (polls.load(Relaxed) - polls_before) as f64 / began.elapsed().as_secs_f64();
    let turned_away = api.take_turned_away();
    std::iter::from_fn(|| pages.try_join_next())
        .try_for_each(|page| page.map_err(Problem::internal)?)?;
    pages.shutdown().await;

    faults.extend(room.show.close_and_check(api, &told).await?);
    let [purchases_per_second, purchases_per_second_alone] =
        [&crowded, &alone].map(Tally::per_second);
    faults.extend(alone.faults);
    Ok(Figures {
        waiting,
        polls_per_second,
        purchases_per_second,
        purchases_per_second_alone,
        turned_away,
    })
}

async fn wait(room: Room, position: i64, ahead: i64, polls: Arc<AtomicU64>) -> Result<()> {
    // They have been waiting for a while, so each is somewhere in a pause.
    let mut pause = pause_between_polls(ahead).mul_f64(rand::random());
    loop {
        sleep(pause).await;
        let ahead = position - Box::pin(room.look()).await?.admitted_through;
        polls.fetch_add(1, Relaxed);
        if ahead <= 0 {
            return Ok(());
        }
        pause = pause_between_polls(ahead);
    }
}

impl Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Figures {
            waiting, polls_per_second, purchases_per_second: crowded, turned_away, ..
        } = self;
        let alone = self.purchases_per_second_alone;
        write!(
            f,
            "While {waiting} waited and polled {polls_per_second:.0} times a second, buyers made {crowded:.0} purchases a \
             second:\n  {:.0}% of the {alone:.0} with no room. {turned_away} answers were 503.",
            crowded / alone * 100.0
        )
    }
}
