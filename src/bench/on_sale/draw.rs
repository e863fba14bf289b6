//! A crowd enters, and ten times as many are drawn.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use reqwest::Method;
use serde::Serialize;
use sha2::{Digest, Sha256};
use tokio::time::sleep;

use super::room::{Entry, Room, seconds_since};
use crate::bench::Size;
use crate::bench::api::Api;
use crate::bench::server::OwnServer;
use crate::bench::venue::Told;
use crate::problem::{Problem, Result};

const DRAWN_FOR_EACH_TIMED: u32 = 10;
const CHECKED: u32 = 20;
const POLL: Duration = Duration::from_millis(10);

#[derive(Serialize)]
pub struct Figures {
    entered: u32,
    entering_seconds: f64,
    /// Up to then. Null with `--url`.
    server_peak_mb: Option<u64>,
    drawn: u32,
    /// From `sales_start` to the first position that is told.
    drawing_seconds: f64,
    /// Of the show being read meanwhile.
    slowest_answer_ms: f64,
}

pub async fn run(
    api: &Api,
    size: Size,
    server: Option<&OwnServer>,
    faults: &mut Vec<String>,
) -> Result<Figures> {
    let (room, entered) = (Room::before_the_sale(api, size.seats, 0).await?, size.crowd);
    let began = Instant::now();
    let entries = room.enter(entered, CHECKED, size.connections).await?;
    let entering_seconds = began.elapsed().as_secs_f64();
    let server_peak_mb = server.and_then(OwnServer::peak_megabytes);
    let drawn = entered * DRAWN_FOR_EACH_TIMED;
    room.enter(drawn - entered, 0, size.connections).await?;

    let (start, mut slowest) = (room.open_soon().await?, Duration::ZERO);
    let draw = async {
        while room.position(&entries[0]).await?.is_none() {
            sleep(POLL).await;
        }
        Ok::<_, Problem>(seconds_since(start))
    };
    let bystander = async {
        loop {
            let asked = Instant::now();
            api.send(|| api.request(Method::GET, &room.show.path(""))).await?;
            slowest = slowest.max(asked.elapsed());
            sleep(POLL).await;
        }
    };
    let drawing_seconds =
        tokio::select! { seconds = draw => seconds, failure = bystander => failure }?;

    faults.extend(check(&room, &entries, drawn).await?);
    faults.extend(room.show.close_and_check(api, &Told::default()).await?);
    let slowest_answer_ms = slowest.as_secs_f64() * 1000.0;
    Ok(Figures {
        entered,
        entering_seconds,
        server_peak_mb,
        drawn,
        drawing_seconds,
        slowest_answer_ms,
    })
}

/// As a buyer would, from what is public and with none of the server's code.
async fn check(room: &Room, entries: &[Entry], drawn: u32) -> Result<Vec<String>> {
    let state = room.look().await?;
    let seed = state.seed.unwrap_or_default();
    if hex::encode(Sha256::digest(&seed)) != entries[0].seed_hash
        || state.drawn != Some(drawn.into())
    {
        return Ok(vec![format!("the draw of {drawn} entries is not the one that was promised")]);
    }
    let lots = Vec::from_iter(
        (1..=drawn).map(|number| Sha256::digest(format!("{seed}:{drawn}:{number}"))),
    );
    let mut faults = Vec::new();
    for entry @ Entry { number, .. } in entries {
        let due = lots.iter().filter(|&lot| *lot <= lots[*number as usize - 1]).count() as i64;
        let told = room.position(entry).await?.unwrap_or(0);
        faults.extend(
            (told != due)
                .then(|| format!("entry {number} drew position {due}, and was told {told}")),
        );
    }
    Ok(faults)
}

impl Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} people entered in {:.1} s", self.entered, self.entering_seconds)?;
        self.server_peak_mb.iter().try_for_each(|mb| write!(f, ", with the server at {mb} MB"))?;
        write!(
            f,
            ".\n{} entries were drawn in {:.2} s. The slowest other answer meanwhile took {:.0} ms.",
            self.drawn, self.drawing_seconds, self.slowest_answer_ms
        )
    }
}
