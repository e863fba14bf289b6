//! The commands.

mod keys;
mod lab;
mod serve;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use crate::clock::Clock;
use crate::context::settings::DatabaseSettings;
use crate::db::Open;
use crate::problem::Result;
use crate::server::app;
use crate::{audit, bench, doctor, mail};

/// A box office for reserved seats.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database, then serve the API and the pages and do the background work
    Serve(Box<serve::Serve>),
    /// Try the settings of `serve` on the database, the mail server and Stripe; exits with 1 on a fault
    Doctor {
        #[command(flatten)]
        serve: Box<serve::Serve>,
        /// Send a test mail to this address
        #[arg(long, value_name = "ADDRESS", value_parser = email)]
        mail_to: Option<String>,
    },
    /// Create, list and revoke staff keys
    Keys(keys::Keys),
    /// Check a live database's invariants; exits with 1 if one is broken
    Audit(DatabaseSettings),
    /// Write a consistent copy of a SQLite database while sales go on
    Backup {
        /// The file to create
        file: PathBuf,
        #[command(flatten)]
        database: DatabaseSettings,
    },
    /// Measure the concurrency controls, and stage the hazards that they cure
    Lab(lab::Experiment),
    /// Print the API's OpenAPI description
    Openapi,
    /// Rehearse an on-sale with simulated buyers; exits with 1 if anything was stored wrongly
    Bench {
        #[command(flatten)]
        plan: Box<bench::Plan>,
        /// Print the figures as JSON
        #[arg(long, env = "BOXOFFICE_JSON")]
        json: bool,
    },
}

// Here and not in the binary, which would compile all that this awaits a second time.
#[tokio::main]
pub async fn main() -> ExitCode {
    // The usual 1,024 is fewer than a crowd's connections. If it cannot be raised, it stays.
    let _ = rlimit::increase_nofile_limit(65_536);
    match Cli::try_parse() {
        Ok(cli) => run(cli.command).await.unwrap_or_else(fail),
        // A wrong setting gets one line, whoever finds it.
        Err(error)
            if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue) =>
        {
            let message = error.to_string();
            let lines = message.trim_start_matches("error: ").lines().map(str::trim);
            fail(lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
        }
        Err(usage) => usage.exit(),
    }
}

fn email(text: &str) -> Result<String, &'static str> {
    mail::is_address(text).then(|| text.to_owned()).ok_or("give an email address")
}

/// Exit code 1 is kept for a check that found a fault.
fn fail(cause: impl std::fmt::Display) -> ExitCode {
    eprintln!("boxoffice: {cause}");
    ExitCode::from(2)
}

async fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Serve(serve) => serve.run().await?,
        Command::Doctor { serve, mail_to } => {
            let (clock, print) = (Clock::system(), |line| println!("{line}"));
            let is_sound = doctor::run(&serve.settings, mail_to.as_deref(), &clock, print).await;
            return Ok(ExitCode::from(u8::from(!is_sound)));
        }
        Command::Keys(keys) => keys.run().await?,
        Command::Bench { plan, json } => return run_bench(*plan, json).await,
        Command::Lab(experiment) => return experiment.run().await,
        Command::Audit(database) => return run_audit(&database).await,
        Command::Backup { file, database } => {
            database.open(Open::Existing).await?.backup(&file).await?
        }
        // `print!` would panic when the reader is `head`.
        Command::Openapi => drop(std::io::stdout().write_all(app::api_description().as_bytes())),
    }
    Ok(ExitCode::SUCCESS)
}

async fn run_bench(plan: bench::Plan, json: bool) -> Result<ExitCode> {
    let report = bench::run(plan).await?;
    println!("{}", if json { serde_json::json!(report).to_string() } else { report.to_string() });
    Ok(ExitCode::from(u8::from(!report.faults.is_empty())))
}

async fn run_audit(database: &DatabaseSettings) -> Result<ExitCode> {
    let db = database.open(Open::Existing).await?;
    let (violations, debts) = (audit::run(&db).await?, audit::debts(&db).await?);
    violations.iter().for_each(|violation| println!("{violation}"));
    debts.iter().for_each(|debt| println!("{debt}"));
    println!("{} invariants checked, {} broken", audit::invariants().count(), violations.len());
    Ok(if violations.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
