//! A rehearsal of an on-sale: simulated buyers drive the real API, and what they were told is then
//! checked against what was stored.

mod api;
mod buyer;
mod crowd;
mod on_sale;
mod report;
mod server;
mod tally;
mod venue;
mod watchers;

use clap::{Args, ValueEnum};
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;

use crate::context::settings::DatabaseSettings;
use crate::problem::{Code, Result};
use api::Api;
pub use report::Report;
use server::OwnServer;

#[derive(Args)]
pub struct Plan {
    /// Rehearse against this server, which needs --test-payments and --rate-limit 0, and will keep
    /// the closed shows and test orders. Without it, a server is started on an empty database
    /// beside the one in --database-url, which is not touched
    #[arg(long, env = "BOXOFFICE_URL", requires = "admin_key")]
    url: Option<url::Url>,

    /// An admin key of the server at --url
    #[arg(long, env = "BOXOFFICE_ADMIN_KEY", hide_env_values = true)]
    admin_key: Option<SecretString>,

    #[command(flatten)]
    database: DatabaseSettings,

    /// What to rehearse; repeatable [default: all but on-sale]
    #[arg(long, env = "BOXOFFICE_SCENARIO", value_delimiter = ',')]
    scenario: Vec<Scenario>,

    #[command(flatten)]
    size: Size,
}

#[derive(Args, Clone, Copy, Serialize)]
struct Size {
    /// Buyers at once, each on a connection of its own
    #[arg(long, env = "BOXOFFICE_CONNECTIONS", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=20_000))]
    connections: u32,

    /// In place of --connections, in the scenarios with carts: this many new buyers a second, however
    /// long the others are taking. One who is refused a cart leaves
    #[arg(long, env = "BOXOFFICE_ARRIVALS")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    arrivals: Option<u32>,

    /// Spread the buyers over this many addresses, by X-Forwarded-For. The server at --url can
    /// then keep its rate limit, if it has --trusted-proxy
    #[arg(long, env = "BOXOFFICE_ADDRESSES", requires = "url")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    #[serde(skip_serializing_if = "Option::is_none")]
    addresses: Option<u32>,

    /// How long each scenario is timed for
    #[arg(long, env = "BOXOFFICE_SECONDS", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,

    /// Seats in each show
    #[arg(long, env = "BOXOFFICE_SEATS", default_value_t = 20_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(100..=150_000))]
    seats: u32,

    /// Open streams in the `watch` scenario
    #[arg(long, env = "BOXOFFICE_WATCHERS", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=20_000))]
    watchers: u32,

    /// People who enter the room in the `on-sale` scenario. Half as many wait, and ten times as many are drawn
    #[arg(long, env = "BOXOFFICE_CROWD", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
    crowd: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
enum Scenario {
    /// Open a cart and hold four free seats
    Holds,
    /// Ask for four of the same 1,000 seats, again and again
    Fight,
    /// From a new cart to a paid order
    Purchases,
    /// Open a cart and ask for the best four seats in a hall that is half taken
    Best,
    /// Read the state of every seat in a hall that is half taken
    Availability,
    /// The time until a hold has reached every watcher
    Watch,
    /// Open a cart and hold four places of one standing area
    Standing,
    /// A waiting room from entering to selling out, which takes a few minutes
    OnSale,
}

pub async fn run(plan: Plan) -> Result<Report> {
    if let Some((url, key)) = plan.url.as_ref().zip(plan.admin_key.as_ref()) {
        return rehearse(&plan, &Api::new(url.as_str(), key.expose_secret())?, None).await;
    }
    let mut server = OwnServer::create(&plan.database).await?;
    let rehearsal = async {
        let mut report = rehearse(&plan, &server.start().await?, Some(&mut server)).await?;
        report.server_peak_mb = server.peak_megabytes();
        report.faults.extend(server.audit().await?);
        Ok(report)
    };
    let report = tokio::select! {
        report = rehearsal => report,
        _ = tokio::signal::ctrl_c() => Err(Code::WrongState.because("interrupted")),
    };
    let removed = server.remove().await;
    report.and_then(|report| removed.map(|()| report))
}

async fn rehearse(plan: &Plan, api: &Api, server: Option<&mut OwnServer>) -> Result<Report> {
    let mut report = Report::new(plan.size);
    let scenarios =
        if plan.scenario.is_empty() { Scenario::value_variants() } else { &plan.scenario };
    for &scenario in scenarios.iter().filter(|&&it| it != Scenario::OnSale) {
        let progress = report::progress(scenario, plan.size);
        let tally = match scenario {
            Scenario::Watch => watchers::run(api, plan.size, &progress).await?,
            _ => crowd::run(api, scenario, plan.size, &progress).await?,
        };
        progress.finish_and_clear();
        report.add(scenario, tally);
    }
    // Last, as it may kill the server.
    if plan.scenario.contains(&Scenario::OnSale) {
        let (figures, faults) = on_sale::run(api, plan.size, server).await?;
        report.on_sale = Some(figures);
        report.faults.extend(faults);
    }
    Ok(report)
}
