//! `boxoffice lab`.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum, value_parser};
use secrecy::SecretString;
use serde_json::json;

use super::serve::stop_signal;
use crate::lab::Lab;
use crate::lab::hazards::Hazard;
use crate::lab::seats::{Run, Strategy, Terms, chart, measure};
use crate::problem::{Code, Problem, Result};

const INTERRUPTED: u8 = 130;

#[derive(Args)]
pub struct Experiment {
    /// sqlite://FILE or postgres://…; only a scratch table is used [default: a temporary file]
    #[arg(long, env = "BOXOFFICE_DATABASE_URL", hide_env_values = true, global = true)]
    database_url: Option<SecretString>,

    /// redis://HOST:PORT; give it several times to lock by majority
    #[arg(long, env = "BOXOFFICE_REDIS_URL", hide_env_values = true, global = true)]
    #[arg(value_delimiter = ',')]
    redis_url: Vec<SecretString>,

    /// Print the result as JSON
    #[arg(long, env = "BOXOFFICE_JSON", global = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Time the same four-seat booking under each strategy, from low contention to extreme
    Seats(Seats),
    #[command(flatten)]
    Hazard(Hazard),
}

#[derive(Args)]
struct Seats {
    /// Which to run, separated by commas [default: all that can run]
    #[arg(long, env = "BOXOFFICE_STRATEGY", value_delimiter = ',')]
    strategy: Vec<Strategy>,

    /// Buyers at once, each on a connection of its own
    #[arg(long, env = "BOXOFFICE_CLIENTS", default_value_t = 16)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    clients: u32,

    /// How long to time each strategy in each size of hall
    #[arg(long, env = "BOXOFFICE_SECONDS", default_value = "1", value_parser = seconds)]
    seconds: Duration,

    /// Sizes of hall; the smaller, the more contention
    #[arg(long, env = "BOXOFFICE_SEATS", default_value = "4096,256,32,4", value_delimiter = ',')]
    #[arg(value_parser = value_parser!(u32).range(4..=100_000))]
    seats: Vec<u32>,

    /// Also draw the result in this SVG file
    #[arg(long, env = "BOXOFFICE_CHART", value_name = "FILE")]
    chart: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number from 0.01 to 3600")
}

impl Experiment {
    pub async fn run(self) -> Result<ExitCode> {
        let signal = stop_signal().map_err(Problem::internal)?;
        let lab = Lab::open(self.database_url, &self.redis_url).await?;
        let stop = lab.stop.clone();
        tokio::spawn(async move {
            signal.await;
            let Ok(again) = stop_signal() else { return stop.cancel() };
            stop.cancel();
            eprintln!("Stopping and cleaning up. Interrupt again to quit at once.");
            again.await;
            std::process::exit(INTERRUPTED.into());
        });

        let outcome = match self.command {
            Command::Seats(seats) => seats.run(&lab, self.json).await,
            Command::Hazard(hazard) => stage(hazard, &lab, self.json).await,
        };
        let interrupted = lab.stop.is_cancelled();
        if let Err(problem) = lab.clean_up().await {
            eprintln!("boxoffice: {problem}");
        }
        Ok(match outcome? {
            _ if interrupted => ExitCode::from(INTERRUPTED),
            true => ExitCode::SUCCESS,
            false => ExitCode::FAILURE,
        })
    }
}

/// Returns whether the hazard showed and its cure held.
async fn stage(hazard: Hazard, lab: &Lab, json: bool) -> Result<bool> {
    let play = hazard.stage(lab).await?;
    if json {
        print(json!(play));
    } else {
        print(format_args!("On {}.\n\n{play}", lab.describe()));
    }
    Ok(play.shown && play.cured)
}

impl Seats {
    /// Returns whether every guard held.
    async fn run(self, lab: &Lab, json: bool) -> Result<bool> {
        let strategies = self.strategies(lab)?;
        let Seats { clients, seconds: duration, .. } = self;
        let caption = format!("{clients} clients, {duration:?} a run, on {}.", lab.describe());
        let table = |line: &dyn Display| (!json).then(|| print(line));
        table(&caption);

        let (mut runs, mut guards_held) = (Vec::new(), true);
        for &seats in &self.seats {
            let level = measure(lab, &strategies, Terms { clients, seats, duration }).await?;
            if lab.stop.is_cancelled() {
                return Ok(guards_held);
            }
            table(&format_args!("\n{}", Run::HEADING));
            for (run, &strategy) in level.into_iter().zip(&strategies) {
                table(&run);
                guards_held &= run.oversold == 0 || strategy == Strategy::Unguarded;
                runs.push(run);
            }
        }

        if json {
            print(json!({ "runs": runs }));
        }
        for note in self.notes(lab) {
            table(&format_args!("\n{note}")).unwrap_or_else(|| eprintln!("{note}"));
        }
        if let Some(file) = &self.chart {
            std::fs::write(file, chart::draw(&runs, &caption)).map_err(|error| {
                Problem::internal(format!("cannot write {}: {error}", file.display()))
            })?;
        }
        Ok(guards_held)
    }

    fn strategies(&self, lab: &Lab) -> Result<Vec<Strategy>> {
        let can_run = |strategy: &Strategy| lab.has_redis() || !strategy.needs_redis();
        if let Some(strategy) = self.strategy.iter().find(|strategy| !can_run(strategy)) {
            let advice =
                format!("{} needs Redis: add --redis-url redis://HOST:PORT", strategy.name());
            return Err(Code::WrongState.because(advice));
        }
        let wanted =
            |strategy: &Strategy| self.strategy.is_empty() || self.strategy.contains(strategy);
        Ok(Strategy::value_variants().iter().copied().filter(can_run).filter(wanted).collect())
    }

    fn notes(&self, lab: &Lab) -> impl Iterator<Item = &'static str> {
        let postgres = "pessimistic and hybrid need PostgreSQL to lock rows; on SQLite they lock \
                        the whole file.\nThe deadlock, convoy and late-commit hazards need it \
                        too: add --database-url postgres://…";
        let redis = "redis-lock, redis-watch and the fencing hazard need Redis: add --redis-url \
                     redis://HOST:PORT";
        let missing = [(!lab.is_postgres(), postgres), (!lab.has_redis(), redis)];
        let ran_all = self.strategy.is_empty();
        missing.into_iter().filter(move |(lacks, _)| *lacks && ran_all).map(|(_, note)| note)
    }
}

/// `println!` would panic when the reader is `head`, and so skip the cleaning up.
fn print(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
