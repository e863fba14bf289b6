//! Twice as many people as there are seats for, a few of them scripts, until nothing is left.

use std::fmt::{self, Display};
use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::room::{Entry, PER_MINUTE, Room, pause_between_polls, seconds_since};
use crate::bench::Size;
use crate::bench::api::{Api, failed};
use crate::bench::buyer::Cart;
use crate::bench::crowd::PARTY;
use crate::bench::server::OwnServer;
use crate::bench::venue::Told;
use crate::problem::{Problem, Result};

const SCRIPTS: usize = 8;

#[derive(Serialize)]
pub struct Figures {
    sold: usize,
    seconds: f64,
    leader_killed: bool,
    patient: Group,
    scripts: Group,
}

#[derive(Default, Serialize)]
struct Group {
    people: usize,
    /// Requests for a cart.
    tries: u64,
    got_in: usize,
    /// Before the rate could have reached their position.
    got_in_early: usize,
    /// From then to having a cart, on average.
    seconds_late: f64,
    most_seats: usize,
}

#[derive(Default)]
struct Visit {
    is_script: bool,
    tries: u64,
    seconds_late: Option<f64>,
    told: Told,
}

#[derive(Clone)]
struct Sale {
    room: Room,
    start: Timestamp,
    sold_out: CancellationToken,
}

pub async fn run(
    api: &Api,
    size: Size,
    server: Option<&mut OwnServer>,
    faults: &mut Vec<String>,
) -> Result<Figures> {
    let mut server = server.filter(|server| server.can_have_replicas());
    let api = &match &mut server {
        Some(server) => api.with_replica(&server.start_another().await?),
        None => api.clone(),
    };
    let (room, people) =
        (Room::before_the_sale(api, size.seats, PER_MINUTE).await?, size.seats / PARTY as u32 * 2);
    let entries = room.enter(people, people, size.connections).await?;
    let sale = Sale { start: room.open_soon().await?, room, sold_out: CancellationToken::new() };
    let mut visitors = JoinSet::new();
    visitors.extend(
        entries
            .into_iter()
            .enumerate()
            .map(|(nth, entry)| sale.clone().visit(entry, nth < SCRIPTS)),
    );

    let (mut visits, mut leader_killed) = (Vec::new(), false);
    let mut seconds_at_the_back = f64::INFINITY;
    loop {
        sleep(Duration::from_millis(200)).await;
        while let Some(visit) = visitors.try_join_next() {
            visits.push(visit.map_err(Problem::internal)??);
        }
        let state = sale.room.look().await?;
        if state.admitted_through >= (people / 4).into()
            && let Some(server) = server.take()
        {
            server.kill_first().await?;
            leader_killed = true;
        }
        if state.admitted_through == i64::from(people) {
            seconds_at_the_back = seconds_at_the_back.min(seconds_since(sale.start));
        }
        // Everybody has had time for a last poll and a purchase.
        if state.state == "sold_out" || seconds_since(sale.start) > seconds_at_the_back + 120.0 {
            break;
        }
    }
    let seconds = seconds_since(sale.start);
    sale.sold_out.cancel();
    while let Some(visit) = visitors.join_next().await {
        visits.push(visit.map_err(Problem::internal)??);
    }

    let [patient, scripts] = [false, true]
        .map(|is_script| Group::of(visits.iter().filter(|it| it.is_script == is_script)));
    let mut told = Told::default();
    visits.into_iter().for_each(|visit| told.add(visit.told));
    let (sold, early) = (told.sold.len(), patient.got_in_early + scripts.got_in_early);
    faults.extend(
        (sold != size.seats as usize).then(|| format!("{sold} of {} seats were sold", size.seats)),
    );
    faults.extend((early > 0).then(|| format!("{early} got in before their turn")));
    faults.extend(
        (scripts.most_seats > PARTY as usize).then(|| "a pass was used for two orders".to_owned()),
    );
    faults.extend(sale.room.show.close_and_check(api, &told).await?);
    Ok(Figures { sold, seconds, leader_killed, patient, scripts })
}

impl Sale {
    /// A patient buyer polls as the page does and asks once. A script asks without a pause from
    /// before the start until the end, and buys whenever it gets a cart.
    async fn visit(self, entry: Entry, is_script: bool) -> Result<Visit> {
        let (Room { api, show }, mut visit) = (&self.room, Visit { is_script, ..Visit::default() });
        if !is_script {
            self.sold_out.run_until_cancelled(self.wait_for_turn(&entry)).await.transpose()?;
        }
        while !self.sold_out.is_cancelled() && (is_script || visit.tries == 0) {
            visit.tries += 1;
            let Some(cart) = Cart::open_with(api, &show.id, &entry.pass).await? else {
                if is_script {
                    continue;
                }
                return Err(failed("a buyer was refused in their turn"));
            };
            let got_in = seconds_since(self.start);
            let position = self.room.position(&entry).await?.unwrap_or(i64::MAX);
            visit.seconds_late.get_or_insert(got_in - position as f64 * 60.0 / PER_MINUTE as f64);
            for quantity in (1..=PARTY).rev() {
                if let Some(held) = cart.hold_best_once(api, quantity).await? {
                    visit.told.charged += cart.buy(api, &held).await?;
                    visit.told.sold.extend(held.held);
                    break;
                }
            }
        }
        Ok(visit)
    }

    async fn wait_for_turn(&self, entry: &Entry) -> Result<()> {
        let spread = rand::random_range(0.0..2.0);
        sleep(Duration::from_secs_f64((spread - seconds_since(self.start)).max(0.0))).await;
        let mut position = None;
        loop {
            let state = self.room.look().await?;
            if position.is_none() && state.drawn.is_some() {
                position = self.room.position(entry).await?;
            }
            match position.map_or(1, |position| position - state.admitted_through) {
                ..=0 => return Ok(()),
                ahead => sleep(pause_between_polls(ahead)).await,
            }
        }
    }
}

impl Group {
    fn of<'v>(visits: impl Iterator<Item = &'v Visit>) -> Group {
        let mut group = Group::default();
        for visit in visits {
            (group.people, group.tries) = (group.people + 1, group.tries + visit.tries);
            group.most_seats = group.most_seats.max(visit.told.sold.len());
            if let Some(late) = visit.seconds_late {
                group.got_in += 1;
                group.got_in_early += usize::from(late < 0.0);
                group.seconds_late += (late - group.seconds_late) / group.got_in as f64;
            }
        }
        group
    }
}

impl Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let killed = if self.leader_killed { ", with the leader killed halfway" } else { "" };
        writeln!(f, "{} seats were sold in {:.0} s{killed}.\n", self.sold, self.seconds)?;
        write!(
            f,
            "{:10}{:>8}{:>9}{:>8}{:>7}{:>8}{:>12}",
            "", "people", "tries", "got in", "early", "s late", "most seats"
        )?;
        [("Patient", &self.patient), ("Scripts", &self.scripts)].into_iter().try_for_each(|(name, group)| {
            let Group { people, tries, got_in, got_in_early, seconds_late, most_seats } = group;
            write!(f, "\n{name:10}{people:>8}{tries:>9}{got_in:>8}{got_in_early:>7}{seconds_late:>8.1}{most_seats:>12}")
        })
    }
}
