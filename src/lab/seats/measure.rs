//! Times the strategies at one level of contention, in rounds. The clock stops between them.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::client::{Client, Seats};
use super::crowd::Crowd;
use super::report::{Run, Tally};
use super::strategies::Strategy;
use crate::lab::Lab;
use crate::problem::{Code, Problem, Result};

const LONGEST_ROUND: Duration = Duration::from_secs(1);

const TABLE: &str = "CREATE TABLE {table}
    (id BIGINT PRIMARY KEY, holder BIGINT, version BIGINT NOT NULL DEFAULT 0)";
const EMPTY_SEATS: &str = "
    WITH RECURSIVE ids (id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM ids WHERE id + 1 < $1)
    INSERT INTO {table} (id) SELECT id FROM ids";

#[derive(Clone, Copy)]
pub struct Terms {
    pub clients: u32,
    pub seats: u32,
    pub duration: Duration,
}

pub async fn measure(lab: &Lab, strategies: &[Strategy], terms: Terms) -> Result<Vec<Run>> {
    let mut clients = Vec::new();
    for id in 0..i64::from(terms.clients) {
        let db = lab.session().await.map_err(|cause| {
            cause.code.because(format!("try fewer --clients: after {id} of them, {cause}"))
        })?;
        clients.push(Client { id, db, redis: lab.redis().await?, retries: 0, deadlocks: 0 });
    }
    let mut tallies: Vec<_> = strategies.iter().map(|&each| (each, Tally::default())).collect();
    // The turn goes to whichever has had the least time, so a slow spell falls on them all.
    while let Some((strategy, tally)) = tallies.iter_mut().min_by_key(|(_, tally)| tally.timed)
        && tally.timed < terms.duration
        && !lab.stop.is_cancelled()
    {
        clients = run_round(lab, *strategy, terms, clients, tally).await?;
    }
    let run = |(strategy, tally): (Strategy, _)| {
        Run::new(strategy.name(), terms.clients, terms.seats, tally)
    };
    Ok(tallies.into_iter().map(run).collect())
}

async fn run_round(
    lab: &Lab,
    strategy: Strategy,
    terms: Terms,
    mut clients: Vec<Client>,
    tally: &mut Tally,
) -> Result<Vec<Client>> {
    let crowd = Crowd::new(terms.seats as usize);
    let mut judge = lab.reset(&[TABLE]).await?;
    judge.sql(EMPTY_SEATS).bind(crowd.seats() as i64).run().await?;
    for client in &mut clients {
        // A connection is slow the first time that it meets a table.
        client.read(&Seats::default()).await?;
    }

    let started = Instant::now();
    let round = Arc::new(Round {
        strategy,
        crowd: Mutex::new(crowd),
        ends: started + LONGEST_ROUND.min(terms.duration - tally.timed),
        stop: lab.stop.child_token(),
    });
    let buying = clients.drain(..).map(|client| round.clone().keep_booking(client));
    let finished = buying.collect::<JoinSet<_>>().join_all().await;
    tally.timed += started.elapsed();
    for outcome in finished {
        let (mut client, answers) = outcome?;
        tally.retries += std::mem::take(&mut client.retries);
        tally.deadlocks += std::mem::take(&mut client.deadlocks);
        clients.push(client);
        tally.answers.extend(answers);
    }

    let sold = judge.sql("SELECT id FROM {table} WHERE holder IS NOT NULL ORDER BY id");
    if sold.column::<i64>().await? != round.crowd().sold() {
        let name = strategy.name();
        return Err(Problem::internal(format!("{name} stored other seats than it promised")));
    }
    tally.oversold += round.crowd().oversold();
    Ok(clients)
}

struct Round {
    strategy: Strategy,
    crowd: Mutex<Crowd>,
    ends: Instant,
    stop: CancellationToken,
}

impl Round {
    fn crowd(&self) -> MutexGuard<'_, Crowd> {
        self.crowd.lock().expect("nothing panics under this lock")
    }

    fn next_request(&self) -> Option<Seats> {
        let open = Instant::now() < self.ends && !self.stop.is_cancelled();
        open.then(|| self.crowd().next_request()).flatten()
    }

    /// A client that fails is dropped, which frees its locks for the others to finish.
    async fn keep_booking(
        self: Arc<Self>,
        mut client: Client,
    ) -> Result<(Client, Vec<(bool, Duration)>)> {
        let mut answers = Vec::new();
        while let Some(seats) = self.next_request() {
            let asked = Instant::now();
            let booked =
                self.book(&mut client, &seats).await.inspect_err(|_| self.stop.cancel())?;
            answers.push((booked, asked.elapsed()));
            if booked {
                self.crowd().promise(&seats);
            }
        }
        Ok((client, answers))
    }

    /// A deadlock's victim starts again.
    async fn book(&self, client: &mut Client, seats: &Seats) -> Result<bool> {
        loop {
            match self.strategy.book(client, seats).await {
                Err(problem) if problem.code == Code::Contended => client.db.rollback().await?,
                answer => return answer,
            }
            client.deadlocks += 1;
            client.retries += 1;
        }
    }
}
