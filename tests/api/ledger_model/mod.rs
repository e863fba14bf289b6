//! Random days at a box office, with baskets, packages and invoices. After each step, every report must add up to the same money.
//!
//! A failure prints its seed and its steps. `LEDGER_SEEDS=7..8` replays that seed, and a longer range
//! searches further.

pub mod event_checks;
mod exchanging;
mod invoicing;
pub mod order;
mod order_checks;
mod paying;
mod refunding;
mod report_checks;
mod reports;
mod selling;
mod steps;
mod theatre;

use std::ops::Range;
use std::thread;

use boxoffice::audit;
use reports::{Reports, net_of};
use steps::{OUTCOMES, Outcome, STEPS};
use theatre::Theatre;

use crate::support::seeds_in;

/// Without `LEDGER_SEEDS`, the test goes through these until it has reached every outcome.
const SEEDS: Range<u64> = 0..24;
const STEPS_PER_SEED: usize = 70;

#[test]
fn every_report_adds_up_after_every_step() {
    let (chosen, mut missed) = (seeds_in("LEDGER_SEEDS"), OUTCOMES.to_vec());
    for pair in Vec::from_iter(chosen.clone().unwrap_or(SEEDS)).chunks(2) {
        let start = |&seed: &u64| thread::spawn(move || run(seed));
        for running in Vec::from_iter(pair.iter().map(start)) {
            let reached = running.join().expect("a seed has failed");
            missed.retain(|outcome| !reached.contains(outcome));
        }
        if missed.is_empty() && chosen.is_none() {
            return;
        }
    }
    assert!(chosen.is_some(), "no seed reached {missed:?}");
}

#[tokio::main(flavor = "current_thread")]
async fn run(seed: u64) -> Vec<Outcome> {
    let mut theatre = Theatre::open(seed).await;
    let mut reports = Reports::read(&theatre).await;
    let mut outcomes = Vec::new();
    while outcomes.len() < STEPS_PER_SEED {
        // Between steps, so that each has a period of its own.
        theatre.app.advance_seconds(1);
        let began = theatre.now();
        let step = theatre.one_of(&STEPS);
        let Some(outcome) = theatre.take(step, outcomes.len() > STEPS_PER_SEED / 2).await else {
            continue;
        };
        assert!(OUTCOMES.contains(&outcome), "`{outcome}` is not listed");
        theatre.note(format!("= {outcome}"));
        outcomes.push(outcome);
        // Otherwise the next step meets unsent refunds, and deposits that have only just lapsed.
        if theatre.chance(70) {
            theatre.deliver().await;
        }
        let earlier = std::mem::replace(&mut reports, check(&mut theatre).await);
        // A refund counts only while it has succeeded.
        if outcome != "a refund fails after it had succeeded" {
            report_checks::the_past_stands(&theatre, &earlier, &reports, &began).await;
        }
    }

    theatre.deliver().await;
    check(&mut theatre).await;
    theatre.settle_every_order().await;
    let reports = check(&mut theatre).await;
    assert!(theatre.orders.iter().all(order::OrderCopy::is_settled));
    reports.shows.iter().for_each(|show| assert_eq!(show.sales["net"], net_of(&show.takings)));
    theatre.invoice_the_rest().await;
    theatre.app.ctx.db.close().await;
    outcomes
}

async fn check(theatre: &mut Theatre) -> Reports {
    let earlier = theatre.read_orders().await;
    earlier.iter().zip(&theatre.orders).for_each(|(old, new)| order_checks::only_grew(old, new));
    theatre.orders.iter().for_each(order_checks::adds_up);
    invoicing::follows_the_lines(&earlier, &theatre.orders);
    event_checks::tell_of_every_change(theatre, &earlier).await;
    if theatre.has_heard_everything {
        order_checks::match_stripe(&theatre.orders, &theatre.stripe);
    }
    let reports = Reports::read(theatre).await;
    report_checks::agree(&reports, &theatre.orders);
    let violations = audit::run(&theatre.app.ctx.db).await.unwrap();
    assert!(violations.is_empty(), "{violations:#?}");
    reports
}
