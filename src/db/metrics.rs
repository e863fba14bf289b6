//! What `/metrics` reports.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Label = [(&'static str, &'static str); 1];
type Histograms<L> = Family<L, Histogram, fn() -> Histogram>;
type ByKind = Family<[(&'static str, String); 1], Gauge>;

pub struct Metrics {
    registry: Registry,
    holds: Family<Label, Counter>,
    retries: Family<Label, Counter>,
    write_seconds: Histograms<Label>,
    request_seconds: Histograms<[(&'static str, String); 3]>,
    batch_size: Histograms<Label>,
    batches_undone: Family<Label, Counter>,
    queue_depth: Family<Label, Gauge>,
    pub jobs_waiting: ByKind,
    pub jobs_waiting_seconds: ByKind,
    pub jobs_failed: ByKind,
    pub stale_edits: Counter,
    pub replays: Counter,
}

impl Default for Metrics {
    fn default() -> Metrics {
        fn add<M>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M
        where
            M: prometheus_client::registry::Metric + Clone,
        {
            registry.register(name, help, metric.clone());
            metric
        }
        fn timings<L: Clone + std::hash::Hash + Eq>() -> Histograms<L> {
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.0005, 2.0, 15)))
        }
        let sizes: fn() -> Histogram = || Histogram::new(exponential_buckets(1.0, 2.0, 8));
        let sizes = Family::new_with_constructor(sizes);
        let mut registry = Registry::with_prefix("boxoffice");
        let r = &mut registry;
        Metrics {
            holds: add(r, "holds", "Holds by outcome: all, partial or none", Family::default()),
            retries: add(r, "write_retries", "Writes run again after a race", Family::default()),
            write_seconds: add(r, "write_seconds", "Time from queue to commit", timings()),
            request_seconds: add(r, "request_seconds", "Time to answer", timings()),
            batch_size: add(r, "batch_size", "Requests that shared a write", sizes),
            batches_undone: add(r, "batches_undone", "Batches rolled back", Family::default()),
            queue_depth: add(r, "queue_depth", "Waiting for the database", Family::default()),
            jobs_waiting: add(r, "jobs_waiting", "Jobs queued or running", Family::default()),
            jobs_waiting_seconds: add(r, "jobs_waiting_seconds", "Their oldest", Family::default()),
            jobs_failed: add(r, "jobs_failed", "Jobs that have failed", Family::default()),
            stale_edits: add(r, "precondition_failures", "Answers of 412", Counter::default()),
            replays: add(r, "idempotent_replays", "Answers given again", Counter::default()),
            registry,
        }
    }
}

impl Metrics {
    pub fn count_hold(&self, outcome: &'static str) {
        self.holds.get_or_create(&[("outcome", outcome)]).inc();
    }

    pub fn count_retry(&self, write: &'static str) {
        self.retries.get_or_create(&[("write", write)]).inc();
    }

    pub fn count_batch(&self, write: &'static str, size: usize) {
        self.batch_size.get_or_create(&[("write", write)]).observe(size as f64);
    }

    pub fn count_undone_batch(&self, write: &'static str) {
        self.batches_undone.get_or_create(&[("write", write)]).inc();
    }

    pub fn time_request(&self, method: &str, route: &str, status: &str, took: Duration) {
        let labels = [("method", method), ("route", route), ("status", status)];
        let labels = labels.map(|(name, value)| (name, value.to_owned()));
        self.request_seconds.get_or_create(&labels).observe(took.as_secs_f64());
    }

    pub fn time_write(&self, write: &'static str, took: Duration) {
        self.write_seconds.get_or_create(&[("write", write)]).observe(took.as_secs_f64());
    }

    pub fn set_queue_depth(&self, lane: &'static str, waiting: usize) {
        self.queue_depth.get_or_create(&[("lane", lane)]).set(waiting as i64);
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string accepts any text");
        text
    }
}
