//! A client who throws dice, and sends a request again until somebody says what became of it.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};

use super::world::{SEATS, Told, World};
use crate::support::stops::{Fate, wait_for_turn};
use crate::support::*;

/// A payment that is being opened elsewhere can stay so for longer than anybody waits.
const MOST_WAITS: usize = 3;

pub struct Person {
    pub name: String,
    pub world: Arc<World>,
    /// For writing requests. Each attempt then goes to any replica.
    pub api: Api,
    dice: StdRng,
    /// Nearly everybody wants the first show and reaches the first replica, so that batches form.
    is_rush: bool,
    marks: usize,
}

impl Person {
    pub fn new(name: &str, seed: u64, world: &Arc<World>) -> Person {
        let dice = StdRng::from_seed(Sha256::digest(format!("{seed} {name}")).into());
        let (api, world) = (world.replicas[0].clone(), world.clone());
        Person { name: name.to_owned(), world, api, dice, is_rush: seed % 2 == 1, marks: 0 }
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.dice.random_ratio(1, times)
    }

    pub fn up_to(&mut self, most: i64) -> i64 {
        self.dice.random_range(1..=most)
    }

    pub fn any<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.choose(&mut self.dice).cloned()
    }

    pub fn any_show(&mut self) -> String {
        let index = self.one_of(self.world.shows.len());
        self.world.shows[index].clone()
    }

    fn one_of(&mut self, count: usize) -> usize {
        if self.is_rush && !self.one_in(4) { 0 } else { self.dice.random_range(0..count) }
    }

    pub fn any_seat(&mut self) -> i64 {
        self.up_to(SEATS)
    }

    /// A word that nobody has used.
    pub fn new_mark(&mut self) -> String {
        self.marks += 1;
        format!("{}-{}", self.name.replace(' ', "").to_lowercase(), self.marks)
    }

    /// Until the next tick.
    pub async fn linger(&self) {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }

    pub async fn send(&mut self, request: &'static str, call: Call) -> Answer {
        let (key, mut waits) = (self.new_mark(), 0);
        let call = call.key(&key);
        loop {
            let replica = self.one_of(self.world.replicas.len());
            let fate =
                wait_for_turn(format!("{} asks replica {replica} to {request}", self.name)).await;
            if fate == Fate::Lost {
                continue;
            }
            let (attempt, world, key) =
                (call.copy_for(&self.world.replicas[replica]), self.world.clone(), key.clone());
            let attempt = tokio::spawn(async move {
                let answer = attempt.await;
                let (status, body) = (answer.status, answer.json.clone());
                world.told.lock().unwrap().push(Told { request, key, status, body });
                answer
            });
            // Impatient, so that the repeat races with the first.
            if fate == Fate::Unanswered {
                continue;
            }
            let answer = attempt.await.unwrap();
            if wait_for_turn(format!("{} is told {}", self.name, answer.gist())).await
                != Fate::Answered
            {
                continue;
            }
            waits += usize::from(answer.status != 503);
            let must_wait = answer.status == 503 || answer["code"] == "payment_in_progress";
            if !must_wait || waits > MOST_WAITS {
                return answer;
            }
            self.linger().await;
        }
    }

    pub async fn try_to(&mut self, request: &'static str, call: Call) -> Option<Answer> {
        Some(self.send(request, call).await).filter(|answer| answer.status < 300)
    }
}
