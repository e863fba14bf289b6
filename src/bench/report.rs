//! The rehearsal's figures.

use std::fmt::{self, Display};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::tally::Tally;
use super::{Scenario, Size, on_sale};

const MAX_FAULTS_SHOWN: usize = 20;

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    size: Size,
    runs: Vec<Run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) on_sale: Option<on_sale::Figures>,
    /// Null with `--url`.
    pub server_peak_mb: Option<u64>,
    /// Where what is stored differs from what buyers were told, or breaks an invariant.
    pub faults: Vec<String>,
}

#[derive(Serialize)]
struct Run {
    scenario: Scenario,
    count: usize,
    per_second: f64,
    p50_ms: f64,
    p99_ms: f64,
    max_ms: f64,
    /// Answers of 503. The wait of a buyer who came back is in the latencies.
    turned_away: u64,
    /// Less than `--arrivals` if the server or the rehearsal itself fell behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrived_per_second: Option<f64>,
}

impl Scenario {
    fn title(self) -> &'static str {
        match self {
            Scenario::Holds => "Open a cart and hold",
            Scenario::Fight => "Answers in a fight",
            Scenario::Purchases => "Cart to paid order",
            Scenario::Best => "Cart and best available",
            Scenario::Availability => "State of all seats",
            Scenario::Watch => "Hold reaches all watchers",
            Scenario::Standing => "Cart and standing places",
            Scenario::OnSale => "A whole on-sale",
        }
    }
}

pub(super) fn progress(scenario: Scenario, size: Size) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:26} {wide_bar}").expect("the template is valid");
    ProgressBar::new(u64::from(size.seconds) * 1000)
        .with_style(style)
        .with_message(scenario.title())
}

impl Report {
    pub(super) fn new(size: Size) -> Report {
        Report { size, runs: Vec::new(), on_sale: None, server_peak_mb: None, faults: Vec::new() }
    }

    pub(super) fn add(&mut self, scenario: Scenario, tally: Tally) {
        let per_second = tally.per_second();
        let Tally { mut latencies, turned_away, arrived, arriving, faults, .. } = tally;
        latencies.sort_unstable();
        let count = latencies.len();
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let percentile = |percent: usize| {
            let latency = latencies.get((count * percent).div_ceil(100).saturating_sub(1));
            tenths(latency.map_or(0.0, Duration::as_secs_f64) * 1000.0)
        };
        self.runs.push(Run {
            scenario,
            count,
            per_second: tenths(per_second),
            p50_ms: percentile(50),
            p99_ms: percentile(99),
            max_ms: percentile(100),
            turned_away,
            arrived_per_second: (!arriving.is_zero())
                .then(|| tenths(arrived as f64 / arriving.as_secs_f64())),
        });
        self.faults.extend(faults);
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Size { connections, arrivals, seconds, seats, watchers, .. } = self.size;
        match arrivals {
            Some(arrivals) => write!(f, "{arrivals} arrivals a second")?,
            None => write!(f, "{connections} connections")?,
        }
        writeln!(f, ", {watchers} watchers, {seats} seats a show, {seconds} s each\n")?;
        if !self.runs.is_empty() {
            writeln!(
                f,
                "{:26}{:>11}{:>9}{:>9}{:>9}{:>7}",
                "", "per second", "p50 ms", "p99 ms", "max ms", "503s"
            )?;
        }
        for run in &self.runs {
            let Run { scenario, per_second, p50_ms, p99_ms, max_ms, turned_away, .. } = run;
            // Holds are sent to watchers one at a time, so their rate says nothing.
            let rate = if *scenario == Scenario::Watch {
                "-".to_owned()
            } else {
                format!("{per_second:.0}")
            };
            writeln!(
                f,
                "{:26}{rate:>11}{p50_ms:>9.1}{p99_ms:>9.1}{max_ms:>9.1}{turned_away:>7}",
                scenario.title()
            )?;
            if let Some(arrived) = run.arrived_per_second {
                writeln!(f, "{:26}{arrived:>11.0}", "  Arrivals answered")?;
            }
        }
        self.on_sale.iter().try_for_each(|figures| write!(f, "{figures}"))?;
        writeln!(f)?;
        if let Some(megabytes) = self.server_peak_mb {
            writeln!(f, "The server's memory peaked at {megabytes} MB.")?;
        }
        if self.faults.is_empty() {
            return write!(f, "What is stored is what the buyers were told.");
        }
        write!(f, "FAILED: {} faults", self.faults.len())?;
        self.faults.iter().take(MAX_FAULTS_SHOWN).try_for_each(|fault| write!(f, "\n  {fault}"))
    }
}
