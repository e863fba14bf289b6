//! Two acts on a replica each, run in every order, or in one that the test spells out.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::FutureExt;

use super::act::Act;
use super::conflicts::Footprint;
use super::orders::{Choice, Orders};
use super::play::{GOES_ON, Play, TICK};
use super::steps::{self, Step};
use super::{Saved, Stage, Telling};
use crate::support::stops::Fate;
use crate::support::*;

/// For a turn of `in_order`: no step contains it.
pub const TO_THE_END: &str = "\0";
const MOST_TICKS: usize = 100;

fn name(acts: &[Act; 2], actor: usize) -> &str {
    acts[actor].name.as_deref().unwrap_or(["A", "B"][actor])
}

pub struct Run {
    pub answers: [Answer; 2],
    pub story: String,
    steps: Vec<Step>,
    choices: Vec<Choice>,
}

pub struct Explored {
    pub orders: usize,
    /// No order needed more switches than were allowed.
    pub are_all: bool,
    /// What `check` said of each different ending, with the simplest story that has it.
    pub endings: Vec<(String, String)>,
    /// How many of those come of one act wholly before the other. They are first.
    pub serial: usize,
}

impl Explored {
    /// Each of these happens in some order, and nothing else in any.
    #[track_caller]
    pub fn ends_in(&self, expected: &[&str]) {
        self.ends_only_in(expected);
        let is_missed = |it: &&&str| self.endings.iter().all(|(ending, _)| ending != *it);
        assert_eq!(expected.iter().find(is_missed), None, "no order ends so");
    }

    #[track_caller]
    pub fn ends_only_in(&self, allowed: &[&str]) {
        for (ending, story) in &self.endings {
            let either = allowed.join("\nor\n");
            assert!(
                allowed.contains(&&**ending),
                "\n{story}\nends in\n{ending}\nand not in\n{either}"
            );
        }
    }
}

impl Stage {
    /// Starts each order from the state that the stage has now, and leaves it in that state. No order may
    /// deadlock, give a 5xx or fail the audit, and `check` sees each ending that differs from the others.
    pub async fn race(
        &self,
        acts: [Act; 2],
        check: impl AsyncFn([Answer; 2]) -> String,
    ) -> Explored {
        let switches =
            std::env::var("TEST_SWITCHES").map_or(self.switches, |it| it.parse().unwrap());
        let (start, mut orders) = (self.save().await, Orders::with_at_most(switches));
        let mut explored = Explored { orders: 0, are_all: true, endings: Vec::new(), serial: 0 };
        let mut seen = HashSet::new();
        while let Some(plan) = orders.next() {
            let follow = |taken: &[Choice], _: [Option<&str>; 2]| plan.get(taken.len()).copied();
            let Run { answers, story, steps, choices } = self.run(&acts, &start, follow).await;
            let chosen = Vec::from_iter(steps.iter().filter(|step| step.what != GOES_ON));
            let footprints = Footprint::of_each(&chosen, &self.tables);
            orders.learn_from(&choices, |one, other| {
                footprints[one].conflicts_with(&footprints[other])
            });
            explored.orders += 1;

            let told = answers.each_ref().map(|answer| answer.bytes.clone());
            let mut end = self.contents().await;
            if seen.insert((told, end.clone(), self.stripe.ledger())) {
                let _telling = Telling(|| story.clone());
                self.audit().await;
                explored.endings.push((check(answers).await, story.clone()));
                explored.serial += usize::from(plan.len() == 1);
                end = self.contents().await;
            }
            self.go_back(&end, &start).await;
        }
        Explored { are_all: orders.are_all, ..explored }
    }

    /// Each turn names an act, which goes on until its next step would contain the text, or it cannot.
    /// Then both finish. The stage is left as they leave it.
    pub async fn in_order(&self, acts: [Act; 2], turns: &[(&str, &str)]) -> Run {
        let mut turns = turns.iter().peekable();
        let follow = |_: &[Choice], next: [Option<&str>; 2]| loop {
            let (who, until) = turns.peek()?;
            let actor = (0..2).find(|&actor| name(&acts, actor) == *who).unwrap();
            match next[actor] {
                Some(what) if !what.contains(until) => return Some(actor),
                _ => turns.next(),
            };
        };
        let run = self.run(&acts, &self.save().await, follow).await;
        println!("{}", run.story);
        self.audit().await;
        run
    }

    /// `choose` is told what each could do next. If it says nothing, whoever went last goes on.
    async fn run(
        &self,
        acts: &[Act; 2],
        start: &Saved,
        mut choose: impl FnMut(&[Choice], [Option<&str>; 2]) -> Option<usize>,
    ) -> Run {
        self.make_replicas_forget().await;
        let (mut observer, mut choices) = (self.observer.lock().await, Vec::<Choice>::new());
        let name = |step: &Step| name(acts, step.actor).to_owned();
        let mut play = Play::begin(&mut observer, &name);
        play.wait(Duration::from_secs(1)).await;
        let tasks = [0, 1].map(|actor| {
            let (act, replica) = (&acts[actor], &self.replicas[actor]);
            replica.ctx.db.clock.set(start.now);
            replica.ctx.db.clock.advance(act.lead);
            replica.ctx.db.random.reseed(start.seed + actor as u16);
            tokio::task::spawn_local((act.start)(replica.clone()))
        });
        play.wait(Duration::ZERO).await;
        let mut ticks = 0;
        while !(play.is_over() && tasks.iter().all(|task| task.is_finished())) {
            let ready = [0, 1].map(|actor| play.stops.iter().position(|it| it.actor() == actor));
            if ready == [None, None] {
                ticks += 1;
                assert!(ticks < MOST_TICKS, "nobody can go on");
                play.wait(TICK).await;
                continue;
            }
            let planned =
                choose(&choices, ready.map(|it| it.map(|index| play.stops[index].what())));
            let actor = planned.or(choices.last().map(|last| last.actor)).unwrap_or(0);
            assert!(planned.is_none() || ready[actor].is_some(), "the run did not repeat itself");
            let actor = if ready[actor].is_some() { actor } else { 1 - actor };
            choices.push(Choice { actor, rival_was_ready: ready[1 - actor].is_some() });
            play.go(ready[actor].unwrap(), Fate::Answered).await;
        }
        let answers = tasks.map(|task| task.now_or_never().unwrap().unwrap());
        let mut steps = play.steps.clone();
        assert!(steps.iter().all(|step| !step.has_failed()), "a statement has failed");
        for (actor, answer) in answers.iter().enumerate().filter(|(_, it)| it.status != 0) {
            assert!(answer.status < 500, "{}", answer.text());
            steps.push(Step::of(actor, format!("is told {}", answer.gist())));
        }
        self.ctx.db.clock.advance(acts[0].lead.max(acts[1].lead));
        Run { answers, story: steps::list(&steps, name), steps: play.steps.clone(), choices }
    }
}
