//! A whole box office on three replicas, in which a seed decides everything.
//!
//! `SIMULATION_SEEDS=17..18` replays one, and `SIMULATION_STEPS=1` prints its steps although it passes.

mod buyers;
mod director;
mod person;
mod staff;
mod systems;
mod verdict;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use boxoffice::server::background;

use crate::stage::play::Play;
use crate::stage::steps::{self, Step};
use crate::stage::{Stage, Telling, on_stage_with};
use crate::support::*;
use director::{Director, Faults};
use person::Person;
use world::World;

const REPLICAS: usize = 3;
const BUYERS: [&str; 7] = ["Ada", "Ben", "Cy", "Di", "Eve", "Fay", "Gus"];

fn who(step: &Step) -> String {
    step.connection.map_or(String::new(), |it| format!("replica {}.{it}", step.actor))
}

async fn simulate(stage: Stage, seed: u64) -> (Vec<Step>, Faults) {
    let _replay = Telling(|| format!("Replay this with SIMULATION_SEEDS={seed}..{}", seed + 1));
    // PostgreSQL reuses a dead row's space when no other test can see it, and rows that tie come in the
    // order of their places. While this snapshot lasts, it reuses none.
    let mut observer = stage.observer.lock().await;
    let snapshot = sqlx::raw_sql("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
    snapshot.execute(&mut *observer).await.unwrap();
    let receiver = Receiver::start().await;
    let world = Arc::new(World::build(&stage, &receiver).await);
    let person = |name: &str| Person::new(name, seed, &world);

    let mut play = Play::begin(&mut observer, &who);
    let mut people = Vec::from_iter(BUYERS.map(|name| tokio::spawn(person(name).buy())));
    people.extend(["Desk 1", "Desk 2"].map(|name| tokio::spawn(person(name).serve())));
    people.extend(["Admin 1", "Admin 2"].map(|name| tokio::spawn(person(name).manage())));
    let mut systems = vec![
        tokio::spawn(person("Stripe").deliver_events()),
        tokio::spawn(person("Reader").follow_the_feed()),
    ];
    let servers = stage.replicas.iter().map(|replica| replica.ctx.clone());
    let mut servers =
        Vec::from_iter(servers.map(|ctx| tokio::spawn(async move { background::run(&ctx).await })));

    let mut director = Director::new(&stage, seed);
    director.direct(&mut play, &mut people).await;
    director.is_calm = true;
    world.closing.cancel();
    director.direct(&mut play, &mut systems).await;
    stage.replicas.iter().for_each(|replica| replica.ctx.shutdown.cancel());
    director.direct(&mut play, &mut servers).await;
    director.clear(&mut play).await;
    let steps = std::mem::take(&mut play.steps);
    drop(play);

    let story = Telling(|| steps::list(&steps, who));
    verdict::judge(&stage, &world, &receiver, &steps).await;
    if std::env::var_os("SIMULATION_STEPS").is_some() {
        println!("{}", story.0());
    }
    drop(story);
    (steps, director.faults)
}

fn run(seed: u64) -> Option<(Vec<Step>, Faults)> {
    on_stage_with(REPLICAS, async |stage| simulate(stage, seed).await)
}

fn seeds() -> Range<u64> {
    seeds_in("SIMULATION_SEEDS").unwrap_or(0..3)
}

#[test]
fn nothing_is_lost_sold_twice_or_charged_twice() {
    let mut all = BTreeMap::<_, usize>::new();
    for seed in seeds() {
        let Some((steps, faults)) = run(seed) else { return };
        println!("seed {seed}: {} steps, {} faults", steps.len(), faults.values().sum::<usize>());
        faults.into_iter().for_each(|(kind, count)| *all.entry(kind).or_default() += count);
    }
    println!("{} faults: {all:#?}", all.values().sum::<usize>());
}

#[test]
fn a_seed_takes_the_same_steps_again() {
    for seed in seeds().rev().step_by(5) {
        let (Some((first, _)), Some((second, _))) = (run(seed), run(seed)) else { return };
        let same = first.iter().zip(&second).take_while(|(one, other)| one == other).count();
        let around = |steps: &[Step]| {
            steps::list(&steps[same.saturating_sub(20)..steps.len().min(same + 5)], who)
        };
        assert!(
            first == second,
            "seed {seed}, step {same}:\n{}\n{}",
            around(&first),
            around(&second)
        );
    }
}
