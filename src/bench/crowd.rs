//! A crowd of buyers, who either start again as soon as they have an answer, or keep arriving.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use reqwest::Method;
use tokio::task::{JoinError, JoinSet};
use tokio::time::{interval, timeout};

use super::api::{Api, failed};
use super::buyer::Cart;
use super::tally::Tally;
use super::venue::{Show, Told};
use super::{Scenario, Size};
use crate::problem::{Problem, Result};

pub const PARTY: i64 = 4;
const FOUGHT_OVER_SEATS: i64 = 1000;
/// Past this many, arrivals are left out: a rehearsal that has fallen behind would run out of ports.
const MAX_UNANSWERED: u64 = 3000;

/// How long each of a buyer's turns took, and what it was told.
type Visit = Result<(Vec<Duration>, Told)>;

/// One show's part of a scenario. When it sells out, the clock stops while the next is set up.
struct Round {
    api: Api,
    scenario: Scenario,
    show: Arc<Show>,
    /// One for each party, where the show has a waiting room.
    passes: Vec<String>,
    addresses: Option<u32>,
    seats: i64,
    parties: i64,
    next_party: AtomicI64,
    arrived: AtomicU64,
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
        let mut show = match scenario {
            Scenario::Standing => Show::with_standing_room(api, size.seats).await?,
            _ => Show::put_on_sale(api, size.seats).await?,
        };
        if matches!(scenario, Scenario::Best | Scenario::Availability) {
            show.take_half(api, size.seats).await?;
        }
        let parties = match scenario {
            Scenario::Holds | Scenario::Purchases | Scenario::Standing => seats / PARTY,
            // One for each stretch of ten that `take_half` leaves.
            Scenario::Best => seats / 20,
            _ => i64::MAX,
        };
        let show = Arc::new(show);
        let round = Round { parties, ..Round::new(api, scenario, show.clone(), size, left) };
        let told = Arc::new(round).play(size, &mut tally, progress).await?;
        tally.faults.extend(show.close_and_check(api, &told).await?);
    }
    tally.turned_away = api.take_turned_away();
    Ok(tally)
}

/// One purchase for each of `passes`, until they or the time have run out.
pub async fn buy_with_passes(
    api: &Api,
    show: Arc<Show>,
    passes: Vec<String>,
    size: Size,
    tally: &mut Tally,
) -> Result<Told> {
    let round =
        Round::new(api, Scenario::Purchases, show, size, Duration::from_secs(size.seconds.into()));
    let round = Round { parties: passes.len() as i64, passes, ..round };
    Arc::new(round).play(size, tally, &ProgressBar::hidden()).await
}

impl Round {
    fn new(api: &Api, scenario: Scenario, show: Arc<Show>, size: Size, lasting: Duration) -> Round {
        Round {
            api: api.clone(),
            scenario,
            show,
            passes: Vec::new(),
            addresses: size.addresses,
            seats: size.seats.into(),
            parties: 0,
            next_party: AtomicI64::new(0),
            arrived: AtomicU64::new(0),
            ends: Instant::now() + lasting,
        }
    }

    async fn play(
        self: Arc<Self>,
        size: Size,
        tally: &mut Tally,
        progress: &ProgressBar,
    ) -> Result<Told> {
        let (started, before) = (Instant::now(), tally.timed);
        let show_progress =
            || progress.set_position((before + started.elapsed()).as_millis() as u64);
        let mut told = Told::default();
        let mut record = |visit: Result<Visit, JoinError>| {
            let (latencies, theirs) = visit.map_err(Problem::internal)??;
            tally.latencies.extend(latencies);
            told.add(theirs);
            Ok::<_, Problem>(())
        };

        let mut buyers = JoinSet::new();
        if let Some(per_second) = size.arrivals.filter(|_| self.scenario != Scenario::Availability)
        {
            // They come on time however slow the server is, so they can outnumber what it serves.
            let (mut clock, mut sent) = (interval(Duration::from_secs(1) / per_second), 0);
            while clock.tick().await.into_std() < self.ends
                && self.next_party.load(Ordering::Relaxed) < self.parties
            {
                if sent - self.arrived.load(Ordering::Relaxed) < MAX_UNANSWERED {
                    buyers.spawn(self.clone().passer_by());
                    sent += 1;
                }
                std::iter::from_fn(|| buyers.try_join_next()).try_for_each(&mut record)?;
                show_progress();
            }
            tally.arrived += self.arrived.load(Ordering::Relaxed);
            tally.arriving += started.elapsed();
        } else {
            buyers.extend((0..size.connections).map(|_| self.clone().regular()));
        }
        while !buyers.is_empty() {
            match timeout(Duration::from_millis(200), buyers.join_next()).await {
                Ok(Some(visit)) => record(visit)?,
                _ => show_progress(),
            }
        }
        tally.timed += started.elapsed();
        Ok(told)
    }

    async fn passer_by(self: Arc<Self>) -> Visit {
        let (started, mut told) = (Instant::now(), Told::default());
        let mut cart = Cart::open_unless_busy(&self.api.as_newcomer(), &self.show.id).await?;
        self.arrived.fetch_add(1, Ordering::Relaxed);
        let party = cart.as_ref().map(|_| self.next_party.fetch_add(1, Ordering::Relaxed));
        let Some(party) = party.filter(|&party| party < self.parties) else {
            return Ok((Vec::new(), told));
        };
        self.act(party, &mut cart, &mut told).await?;
        Ok((vec![started.elapsed()], told))
    }

    async fn regular(self: Arc<Self>) -> Visit {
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
        let elsewhere =
            self.addresses.map(|count| self.api.at_address(rand::random_range(0..count)));
        let api = elsewhere.as_ref().unwrap_or(&self.api);
        if self.scenario == Scenario::Availability {
            let path = self.show.path("/availability");
            return api.send(|| api.request(Method::GET, &path)).await.map(drop);
        }
        let cart = match (empty_cart.take(), self.passes.get(party as usize)) {
            (Some(cart), _) => cart,
            (None, Some(pass)) => Cart::open_with(api, &self.show.id, pass)
                .await?
                .ok_or_else(|| failed("a buyer was refused in their turn"))?,
            (None, None) => Cart::open(api, &self.show.id).await?,
        };
        let from = |first: i64| (first + 1..).take(PARTY as usize);
        let held = match self.scenario {
            Scenario::Fight => {
                let first = rand::random_range(0..=FOUGHT_OVER_SEATS.min(self.seats) - PARTY);
                cart.hold(api, from(first)).await?
            }
            Scenario::Best => cart.hold_best(api, PARTY).await?,
            Scenario::Standing => cart.hold_standing(api, PARTY).await?,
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
            (Some(held), Scenario::Standing) => told.standing += held.quantity,
            (Some(held), _) => told.held.extend(held.held),
        }
        Ok(())
    }
}
