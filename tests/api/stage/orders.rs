//! Finding every order of two actors' steps that can make a difference.
//!
//! A run follows a plan, and after that lets whoever is going go on. Wherever one of its steps conflicts
//! with a later one of the rival's, there is another plan: the same up to there, and then the rival.

use std::collections::{BTreeSet, HashSet};

/// Who takes each of the first steps.
pub type Plan = Vec<usize>;

#[derive(Clone, Copy)]
pub struct Choice {
    pub actor: usize,
    pub rival_was_ready: bool,
}

pub struct Orders {
    most_switches: usize,
    /// With how often each stops an actor who could go on, so that the simplest come first.
    to_run: BTreeSet<(usize, Plan)>,
    known: HashSet<Plan>,
    /// None has been left out for its switches.
    pub are_all: bool,
}

impl Orders {
    pub fn with_at_most(most_switches: usize) -> Orders {
        let to_run = BTreeSet::from([(0, vec![0]), (0, vec![1])]);
        Orders { most_switches, to_run, known: HashSet::new(), are_all: true }
    }

    pub fn next(&mut self) -> Option<Plan> {
        self.to_run.pop_first().map(|(_, plan)| plan)
    }

    /// `conflict` is asked about two of the run's steps, by their positions.
    pub fn learn_from(&mut self, choices: &[Choice], conflict: impl Fn(usize, usize) -> bool) {
        let actors = Vec::from_iter(choices.iter().map(|choice| choice.actor));
        // The step before which the rival was stopped. Until something has happened that matters
        // to it, going back to it is the same as not having stopped it.
        let (mut switches, mut put_off) = (0, None);
        for (at, &Choice { actor, rival_was_ready }) in choices.iter().enumerate().skip(1) {
            let mut rivals_steps = (at..actors.len()).filter(|&later| actors[later] != actor);
            if actor != actors[at - 1] {
                switches += usize::from(rival_was_ready);
                put_off = rivals_steps.next().filter(|_| rival_was_ready);
            } else if rival_was_ready
                && put_off.is_none()
                && rivals_steps.any(|later| conflict(at, later))
            {
                self.add(switches + 1, [&actors[..at], &[1 - actor]].concat());
            }
            put_off = put_off.filter(|&step| !conflict(at, step));
        }
    }

    fn add(&mut self, switches: usize, plan: Plan) {
        if switches > self.most_switches {
            self.are_all = false;
        } else if self.known.insert(plan.clone()) {
            self.to_run.insert((switches, plan));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const STEPS: usize = 4;
    /// Whether a step of the first actor conflicts with one of the second.
    type Conflicts = [[bool; STEPS]; STEPS];

    /// Each step of the run, with how many its actor has taken before.
    fn run(plan: &[usize]) -> Vec<(Choice, usize)> {
        let (mut taken, mut actor) = ([0; 2], 0);
        let step = |at| {
            actor = plan.get(at).copied().unwrap_or(actor);
            actor = if taken[actor] < STEPS { actor } else { 1 - actor };
            taken[actor] += 1;
            (Choice { actor, rival_was_ready: taken[1 - actor] < STEPS }, taken[actor] - 1)
        };
        (0..2 * STEPS).map(step).collect()
    }

    /// All that can matter about a run: the conflicts in which the first actor came first.
    fn effect(run: &[(Choice, usize)], conflicts: &Conflicts) -> BTreeSet<(usize, usize)> {
        let pairs =
            (0..run.len()).flat_map(|at| run[at..].iter().map(move |later| (run[at], later)));
        let firsts = pairs.filter(|(one, later)| one.0.actor < later.0.actor);
        firsts.map(|(one, later)| (one.1, later.1)).filter(|&(a, b)| conflicts[a][b]).collect()
    }

    fn switches(run: &[(Choice, usize)]) -> usize {
        run.windows(2)
            .filter(|it| it[0].0.actor != it[1].0.actor && it[1].0.rival_was_ready)
            .count()
    }

    #[test]
    fn what_is_left_out_has_the_effect_of_something_that_is_tried() {
        let plans = (0..1 << (2 * STEPS))
            .map(|bits| Vec::from_iter((0..2 * STEPS).map(|at| bits >> at & 1)));
        let every_run = Vec::from_iter(plans.map(|plan| run(&plan)));
        let mut dice = StdRng::seed_from_u64(1);
        for most in [1, 2, 3, 2 * STEPS].repeat(50) {
            let conflicts: Conflicts =
                [[(); STEPS]; STEPS].map(|row| row.map(|()| dice.random_bool(0.3)));
            let (mut orders, mut tried) = (Orders::with_at_most(most), BTreeSet::new());
            while let Some(plan) = orders.next() {
                let run = run(&plan);
                orders.learn_from(&Vec::from_iter(run.iter().map(|step| step.0)), |one, other| {
                    let [a, b] = if run[one].0.actor == 0 { [one, other] } else { [other, one] };
                    conflicts[run[a].1][run[b].1]
                });
                tried.insert(effect(&run, &conflicts));
            }
            let within = every_run.iter().filter(|run| orders.are_all || switches(run) <= most);
            assert_eq!(
                tried,
                within.map(|run| effect(run, &conflicts)).collect(),
                "{most} {conflicts:?}"
            );
        }
    }
}
