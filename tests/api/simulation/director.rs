//! Throws dice for who goes next, what goes wrong, and what the clocks say.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::FutureExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinHandle;

use super::REPLICAS;
use crate::stage::Stage;
use crate::stage::play::{Play, Stop, TICK};
use crate::stage::steps::Step;
use crate::support::stops::Fate;
use crate::support::stripe::{Fault, Op, When};

/// Either way, so that two clocks are never further apart than the minute that the manual allows.
const SKEW_SECONDS: i64 = 29;
const STEPS_PER_TICK: u32 = 200;
const MOST_STEPS: usize = 100_000;

pub type Faults = BTreeMap<&'static str, usize>;

pub struct Director<'s> {
    stage: &'s Stage,
    dice: StdRng,
    /// How often whoever has just stopped goes straight on. Without it nobody would get far ahead.
    haste: f64,
    skews: [i64; REPLICAS],
    /// A replica, and the step at which it wakes.
    pause: Option<(usize, usize)>,
    pub is_calm: bool,
    pub faults: Faults,
}

impl Director<'_> {
    pub fn new(stage: &Stage, seed: u64) -> Director<'_> {
        let mut dice = StdRng::seed_from_u64(seed);
        let haste = dice.random_range(0.0..0.9);
        let (skews, pause, is_calm, faults) = Default::default();
        Director { stage, dice, haste, skews, pause, is_calm, faults }
    }

    /// Until these have ended.
    pub async fn direct(&mut self, play: &mut Play<'_>, tasks: &mut Vec<JoinHandle<()>>) {
        play.wait(Duration::ZERO).await;
        while !tasks.is_empty() {
            self.step(play).await;
            tasks.retain_mut(|task| {
                !task.is_finished() || task.now_or_never().map(Result::unwrap).is_none()
            });
        }
    }

    /// Lets go what is left of requests that nobody waits for.
    pub async fn clear(&mut self, play: &mut Play<'_>) {
        while !play.is_over() {
            self.step(play).await;
        }
    }

    async fn step(&mut self, play: &mut Play<'_>) {
        assert!(play.steps.len() < MOST_STEPS, "it does not come to an end");
        self.upset_the_world(play);
        self.pause = self.pause.filter(|&(_, end)| play.steps.len() < end && !self.is_calm);
        let paused = self.pause.map(|(replica, _)| replica);
        let is_paused = |stop: &Stop| Some(stop.actor()) == paused;

        // A second waiter for one lock would race the first inside PostgreSQL, where no seed decides.
        if let Some(&index) = play.in_the_way().first() {
            if is_paused(&play.stops[index]) {
                self.count("a paused replica's transaction is ended");
                return play.go(index, Fate::Lost).await;
            } else if self.befalls(40, "a wait for a lock times out") {
                return play.time_out().await;
            }
            let fate = self.fate_of(&play.stops[index]);
            return play.go(index, fate).await;
        }
        let ready = Vec::from_iter((0..play.stops.len()).filter(|&it| !is_paused(&play.stops[it])));
        let next = if self.dice.random_bool(self.haste) {
            ready.last()
        } else {
            ready.choose(&mut self.dice)
        };
        match next.filter(|_| !self.dice.random_ratio(1, STEPS_PER_TICK)) {
            Some(&index) => {
                let fate = self.fate_of(&play.stops[index]);
                play.go(index, fate).await;
            }
            None => {
                self.move_clocks(play, TICK, "Time passes".to_owned());
                play.wait(TICK).await;
            }
        }
    }

    fn fate_of(&mut self, stop: &Stop) -> Fate {
        let (odds, lost, unanswered) = match stop {
            Stop::Call(..) => (25, "a call is lost", "a call's answer is lost"),
            _ if stop.what() == "COMMIT" => (30, "a commit is lost", "a commit's answer is lost"),
            _ => (400, "a statement is lost", "a statement's answer is lost"),
        };
        if self.befalls(odds, lost) {
            Fate::Lost
        } else if self.befalls(odds, unanswered) {
            Fate::Unanswered
        } else {
            Fate::Answered
        }
    }

    fn upset_the_world(&mut self, play: &mut Play) {
        if self.befalls(2000, "the clocks jump") {
            let seconds = *[20, 100, 400, 2000].choose(&mut self.dice).unwrap();
            self.move_clocks(
                play,
                Duration::from_secs(seconds),
                format!("The clocks jump by {seconds} s"),
            );
        }
        if self.befalls(600, "a clock is skewed") {
            let replica = self.dice.random_range(0..REPLICAS);
            self.skews[replica] = self.dice.random_range(-SKEW_SECONDS..=SKEW_SECONDS);
            let news = format!("The clock of replica {replica} is {} s ahead", self.skews[replica]);
            self.move_clocks(play, Duration::ZERO, news);
        }
        if self.befalls(1500, "Stripe is set to give a 500") {
            let op = *[Op::Open, Op::Refund, Op::Expire, Op::Read].choose(&mut self.dice).unwrap();
            let when = *[When::Before, When::After].choose(&mut self.dice).unwrap();
            self.stage.stripe.fail(op, when, Fault::Error);
            play.steps.push(Step::of(0, format!("Stripe will fail {when:?} its next {op:?}")));
        }
        // Just after it has seen that it leads.
        let leads = |step: &&Step| step.what.contains("leases") && step.result.ends_with(" 1");
        if let Some(leader) = play.steps.last().filter(leads).map(|step| step.actor)
            && self.pause.is_none()
            && self.befalls(20, "the leader is paused past its lease")
        {
            self.pause = Some((leader, play.steps.len() + self.dice.random_range(100..800)));
            let seconds = self.dice.random_range(11..120);
            let news = format!("Replica {leader} is paused, and {seconds} s pass");
            self.move_clocks(play, Duration::from_secs(seconds), news);
        }
    }

    fn move_clocks(&self, play: &mut Play, by: Duration, news: String) {
        let truth = &self.stage.ctx.db.clock;
        truth.advance(by);
        for (replica, skew) in self.stage.replicas.iter().zip(self.skews) {
            replica.ctx.db.clock.set(truth.now().plus_seconds(skew));
        }
        play.steps.push(Step::of(0, news));
    }

    fn befalls(&mut self, one_in: u32, fault: &'static str) -> bool {
        let befalls = !self.is_calm && self.dice.random_ratio(1, one_in);
        if befalls {
            self.count(fault);
        }
        befalls
    }

    fn count(&mut self, fault: &'static str) {
        *self.faults.entry(fault).or_default() += 1;
    }
}
