//! Many streams on one show, and how long a hold takes to reach the last of them.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use reqwest::{Method, Response};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::Size;
use super::api::{Api, failed, unreachable};
use super::buyer::Cart;
use super::tally::Tally;
use super::venue::{Show, Told};
use crate::problem::Result;

const PATIENCE: Duration = Duration::from_secs(30);

pub async fn run(api: &Api, size: Size, progress: &ProgressBar) -> Result<Tally> {
    let show = Show::put_on_sale(api, size.seats).await?;
    let (heard, mut events) = mpsc::channel(size.watchers as usize);
    let mut watchers = JoinSet::new();
    for _ in 0..size.watchers {
        let stream = api.request(Method::GET, &show.path("/availability/stream")).send().await;
        watchers.spawn(watch(
            stream.and_then(Response::error_for_status).map_err(unreachable)?,
            heard.clone(),
        ));
    }
    // Only one hold is under way at a time, so each is one event for each watcher.
    let mut all_have_heard = async || {
        for _ in 0..size.watchers {
            let event = tokio::time::timeout(PATIENCE, events.recv()).await;
            event.map_err(|_| failed("a watcher never heard of a hold"))?;
        }
        Result::<()>::Ok(())
    };
    all_have_heard().await?;

    let (mut tally, mut told, began) = (Tally::default(), Told::default(), Instant::now());
    for seat_id in 1..=i64::from(size.seats) {
        // Out of step with the server's polling, as real holds are.
        tokio::time::sleep(Duration::from_millis(rand::random_range(0..300))).await;
        let cart = Cart::open(api, &show.id).await?;
        let started = Instant::now();
        told.held.extend(
            cart.hold(api, seat_id..=seat_id).await?.into_iter().flat_map(|held| held.held),
        );
        all_have_heard().await?;
        tally.latencies.push(started.elapsed());
        tally.timed = began.elapsed();
        progress.set_position(tally.timed.as_millis() as u64);
        if tally.timed.as_secs() >= size.seconds.into() {
            break;
        }
    }
    drop(watchers);
    tally.faults = show.close_and_check(api, &told).await?;
    Ok(tally)
}

async fn watch(mut stream: Response, heard: mpsc::Sender<()>) {
    while let Ok(Some(chunk)) = stream.chunk().await {
        // The end of an event's JSON; a heartbeat has none.
        if chunk.ends_with(b"}\n\n") && heard.send(()).await.is_err() {
            return;
        }
    }
}
