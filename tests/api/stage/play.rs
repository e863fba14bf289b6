//! The scheduler. Everybody is stopped at a statement or a call, and the test says who goes next.

use std::time::Duration;

use sqlx::PgConnection;

use super::relay::{STATEMENTS, Statement};
use super::runtime;
use super::steps::{self, Step};
use super::wire::Reply;
use crate::support::stops::{CALLS, Call, Fate};

/// Longer than any backoff or poll, and no divisor of any deadline.
pub const TICK: Duration = Duration::from_millis(270);

pub enum Stop {
    Statement(Statement),
    /// With the actor whose step led to it.
    Call(usize, Call),
}

impl Stop {
    fn step(&self, result: &str) -> Step {
        let connection = if let Stop::Statement(it) = self { Some(it.connection) } else { None };
        Step { actor: self.actor(), connection, what: self.what().into(), result: result.into() }
    }

    pub fn actor(&self) -> usize {
        let (Stop::Statement(Statement { actor, .. }) | Stop::Call(actor, _)) = self;
        *actor
    }

    pub fn what(&self) -> &str {
        match self {
            Stop::Statement(statement) => statement.question.sql.as_deref().unwrap(),
            Stop::Call(_, call) => &call.what,
        }
    }

    fn pid(&self) -> Option<i32> {
        if let Stop::Statement(it) = self { Some(it.backend.pid) } else { None }
    }
}

/// A statement that PostgreSQL has, and that waits there for the locks of these processes.
struct Blocked(Statement, Vec<i32>);

pub struct Play<'p> {
    /// Asks PostgreSQL who waits for whom.
    observer: &'p mut PgConnection,
    pub stops: Vec<Stop>,
    blocked: Vec<Blocked>,
    pub steps: Vec<Step>,
    who: &'p dyn Fn(&Step) -> String,
}

impl<'p> Play<'p> {
    /// If the test fails before the end, the steps so far are printed, each after `who` took it.
    pub fn begin(observer: &'p mut PgConnection, who: &'p dyn Fn(&Step) -> String) -> Play<'p> {
        runtime::stop_timers();
        CALLS.set(Some(Vec::new()));
        STATEMENTS.set(Some(Vec::new()));
        Play { observer, stops: Vec::new(), blocked: Vec::new(), steps: Vec::new(), who }
    }

    /// Lets one go on, until everybody has stopped again.
    pub async fn go(&mut self, index: usize, fate: Fate) {
        let stop = self.stops.remove(index);
        let mishap = match fate {
            Fate::Answered => "",
            Fate::Lost => "LOST",
            Fate::Unanswered => "ANSWER LOST",
        };
        self.steps.push(stop.step(mishap));
        match stop {
            Stop::Call(_, call) => _ = call.go.send(fate),
            Stop::Statement(statement) if fate == Fate::Lost => statement.backend.hang_up(),
            Stop::Statement(mut statement) => {
                statement.backend.send(&statement.question);
                let outcome = self.reply_or_blockers(&mut statement).await;
                let result = &mut self.steps.last_mut().unwrap().result;
                match outcome {
                    Ok(_) if fate == Fate::Unanswered => statement.backend.hang_up(),
                    Ok(Reply { bytes, gist }) => {
                        *result = gist;
                        _ = statement.answer.send((statement.backend, bytes));
                    }
                    Err(blockers) => {
                        *result = "waits for a lock".to_owned();
                        self.blocked.push(Blocked(statement, blockers));
                    }
                }
            }
        }
        // So that a view which was read at an earlier step is older than a question at this one.
        self.wait(Duration::from_nanos(1)).await;
    }

    /// Moves the runtime's timers on, and not the replicas' clocks.
    pub async fn wait(&mut self, time: Duration) {
        tokio::time::advance(time).await;
        self.settle().await;
        while self.unblock_one().await {
            self.settle().await;
        }
        assert!(!self.is_deadlocked(), "deadlock: these writes do not keep the lock order");
    }

    async fn settle(&mut self) {
        runtime::come_to_rest().await;
        let mut statements = STATEMENTS.replace(Some(Vec::new())).unwrap();
        let mut calls = CALLS.replace(Some(Vec::new())).unwrap();
        // They came in an order that a ping or a cached statement can change.
        statements.sort_by_key(|it| (it.actor, it.question.sql.clone(), it.connection));
        calls.sort_by_key(|call| call.what.clone());
        let last = self.steps.last().map_or(0, |step| step.actor);
        self.stops.extend(statements.into_iter().map(Stop::Statement));
        self.stops.extend(calls.into_iter().map(|call| Stop::Call(last, call)));
    }

    async fn blockers(&mut self, statement: &Statement) -> Vec<i32> {
        let blockers = sqlx::query_scalar("SELECT pg_blocking_pids($1)");
        blockers.bind(statement.backend.pid).fetch_one(&mut *self.observer).await.unwrap()
    }

    async fn reply_or_blockers(&mut self, statement: &mut Statement) -> Result<Reply, Vec<i32>> {
        loop {
            if let Some(reply) = statement.backend.reply() {
                return Ok(reply);
            }
            let blockers = self.blockers(statement).await;
            if !blockers.is_empty() {
                return Err(blockers);
            }
        }
    }

    async fn unblock_one(&mut self) -> bool {
        for index in 0..self.blocked.len() {
            let Blocked(mut statement, _) = self.blocked.remove(index);
            let blockers = self.blockers(&statement).await;
            let outcome = match blockers.is_empty() {
                true => self.reply_or_blockers(&mut statement).await,
                false => Err(blockers),
            };
            match outcome {
                Err(blockers) => self.blocked.insert(index, Blocked(statement, blockers)),
                Ok(reply) => {
                    self.end_wait(statement, reply);
                    return true;
                }
            }
        }
        false
    }

    fn end_wait(&mut self, statement: Statement, Reply { bytes, gist }: Reply) {
        let (actor, connection) = (statement.actor, Some(statement.connection));
        self.steps.push(Step { actor, connection, what: GOES_ON.to_owned(), result: gist });
        _ = statement.answer.send((statement.backend, bytes));
    }

    /// Gives the statement that waited last the error of `lock_timeout`.
    pub async fn time_out(&mut self) {
        let Blocked(mut statement, _) = self.blocked.pop().unwrap();
        let cancel = sqlx::query("SELECT pg_cancel_backend($1)").bind(statement.backend.pid);
        cancel.execute(&mut *self.observer).await.unwrap();
        let mut bytes = statement.backend.wait_for_reply().bytes;
        let code = bytes.windows(6).position(|field| field == b"C57014").unwrap();
        bytes[code..code + 6].copy_from_slice(b"C55P03");
        self.end_wait(statement, Reply { bytes, gist: "TIMED OUT".to_owned() });
        self.wait(Duration::ZERO).await;
    }

    /// Those whose locks somebody waits for.
    pub fn in_the_way(&self) -> Vec<usize> {
        let is_awaited = |pid| self.blocked.iter().any(|blocked| blocked.1.contains(&pid));
        (0..self.stops.len()).filter(|&it| self.stops[it].pid().is_some_and(is_awaited)).collect()
    }

    pub fn is_over(&self) -> bool {
        self.stops.is_empty() && self.blocked.is_empty()
    }

    /// Whoever waits for nobody who is still waiting can go on, and is struck off. A cycle never is.
    fn is_deadlocked(&self) -> bool {
        let mut waiting = Vec::from_iter(&self.blocked);
        for _ in &self.blocked {
            let pids = Vec::from_iter(waiting.iter().map(|blocked| blocked.0.backend.pid));
            waiting.retain(|blocked| blocked.1.iter().any(|pid| pids.contains(pid)));
        }
        !waiting.is_empty()
    }
}

/// The second half of a statement that had to wait.
pub const GOES_ON: &str = "… goes on";

impl Drop for Play<'_> {
    fn drop(&mut self) {
        CALLS.set(None);
        STATEMENTS.set(None);
        runtime::start_timers();
        if std::thread::panicking() {
            println!("{}", steps::list(&self.steps, self.who));
        }
    }
}
