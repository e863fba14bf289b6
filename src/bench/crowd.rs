//! A crowd in a closed loop: each buyer starts again as soon as it has its answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use reqwest::Method;
use tokio::task::JoinSet;

use super::api::{Api, failed};
use super::buyer::Cart;
use super::report::Tally;
use super::venue::{Show, Told};
use super::{Scenario, Size};
use crate::problem::{Problem, Result};

const PARTY: i64 = 4;
const FOUGHT_OVER_SEATS: i64 = 1000;

/// One show's part of a scenario. When it sells out, the clock stops while the next is set up.
struct Round {
    api: Api,
    scenario: Scenario,
    show: Show,
    seats: i64,
    parties: i64,
    next_party: AtomicI64,
    ends: Instant,
}

pub async fn run(
    api: &Api,
    scenario: Scenario,
    size: Size,
    progress: &ProgressBar,
) -> Result<Tally> {
    let (mut tally, seats) = (Tally::default(), i64::from(size.seats));
    while let Some(left) = Duration::from_secs(size.seconds.into()).checked_sub(tally.timed) {
        let mut show = Show::put_on_sale(api, size.seats).await?;
        if matches!(scenario, Scenario::Best | Scenario::Availability) {
            show.take_half(api, size.seats).await?;
        }
        let parties = match scenario {
            Scenario::Holds | Scenario::Purchases => seats / PARTY,
            // One for each stretch of ten that `take_half` leaves.
            Scenario::Best => seats / 20,
            _ => i64::MAX,
        };
        let started = Instant::now();
        let (api, next_party) = (api.clone(), AtomicI64::new(0));
        let round = Arc::new(Round {
            api,
            scenario,
            show,
            seats,
            parties,
            next_party,
            ends: started + left,
        });

        let mut buyers: JoinSet<_> = (0..size.connections).map(|_| round.clone().buyer()).collect();
        let mut told = Told::default();
        loop {
            match tokio::time::timeout(Duration::from_millis(200), buyers.join_next()).await {
                Ok(Some(buyer)) => {
                    let (latencies, theirs) = buyer.map_err(Problem::internal)??;
                    tally.latencies.extend(latencies);
                    told.held.extend(theirs.held);
                    told.sold.extend(theirs.sold);
                    told.charged += theirs.charged;
                }
                Ok(None) => break,
                Err(_) => {
                    progress.set_position((tally.timed + started.elapsed()).as_millis() as u64)
                }
            }
        }
        tally.timed += started.elapsed();
        tally.faults.extend(round.show.close_and_check(&round.api, &told).await?);
    }
    tally.turned_away = api.take_turned_away();
    Ok(tally)
}

impl Round {
    async fn buyer(self: Arc<Self>) -> Result<(Vec<Duration>, Told)> {
        let (mut latencies, mut told, mut empty_cart) = (Vec::new(), Told::default(), None);
        loop {
            let (started, party) =
                (Instant::now(), self.next_party.fetch_add(1, Ordering::Relaxed));
            if started >= self.ends || party >= self.parties {
                return Ok((latencies, told));
            }
            self.act(party, &mut empty_cart, &mut told).await?;
            latencies.push(started.elapsed());
        }
    }

    async fn act(&self, party: i64, empty_cart: &mut Option<Cart>, told: &mut Told) -> Result<()> {
        let api = &self.api;
        if self.scenario == Scenario::Availability {
            let path = self.show.path("/availability");
            return api.send(|| api.request(Method::GET, &path)).await.map(drop);
        }
        let cart = match empty_cart.take() {
            Some(cart) => cart,
            None => Cart::open(api, &self.show.id).await?,
        };
        let from = |first: i64| (first + 1..).take(PARTY as usize);
        let held = match self.scenario {
            Scenario::Fight => {
                let first = rand::random_range(0..=FOUGHT_OVER_SEATS.min(self.seats) - PARTY);
                cart.hold(api, from(first)).await?
            }
            Scenario::Best => cart.hold_best(api, PARTY).await?,
            _ => cart.hold(api, from(party * PARTY)).await?,
        };
        match (held, self.scenario) {
            // A buyer who got nothing tries again with the same cart.
            (None, Scenario::Fight) => *empty_cart = Some(cart),
            (None, _) => return Err(failed("a buyer was refused seats that were free")),
            (Some(held), Scenario::Purchases) => {
                told.charged += cart.buy(api, &held).await?;
                told.sold.extend(held.held);
            }
            (Some(held), _) => told.held.extend(held.held),
        }
        Ok(())
    }
}
