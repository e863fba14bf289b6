//! One thread whose timers stand still, so that a play can tell when everybody has stopped.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use crate::support::stops::IS_STIRRING;

/// A message crosses loopback in one turn of the runtime. The longest errand that stirs nobody, from a
/// new client to its batch's first statement, takes about ten.
const QUIET_TURNS: usize = 16;

thread_local! {
    static BLOCKING_THREADS: OnceCell<Arc<AtomicUsize>> = const { OnceCell::new() };
    static DO_TIMERS_RUN: Cell<bool> = const { Cell::new(false) };
}

pub fn block_on<T>(test: impl Future<Output = T>) -> T {
    let started = BLOCKING_THREADS.with(|count| count.get_or_init(Arc::default).clone());
    let ended = started.clone();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .start_paused(true)
        .event_interval(10_000)
        // A thread is named before it starts, and ends as soon as it has no work.
        .thread_name_fn(move || format!("blocking-{}", started.fetch_add(1, SeqCst)))
        .on_thread_stop(move || _ = ended.fetch_sub(1, SeqCst))
        .thread_keep_alive(Duration::ZERO)
        .build()
        .unwrap();
    // While a blocking task runs, tokio does not skip ahead to the next timer.
    let (_until_the_end, end) = std::sync::mpsc::channel::<()>();
    runtime.spawn_blocking(move || end.recv());
    DO_TIMERS_RUN.set(false);
    tokio::task::LocalSet::new().block_on(&runtime, test)
}

/// They have not run before the first play, which therefore always starts at the same instant.
pub fn stop_timers() {
    if DO_TIMERS_RUN.replace(false) {
        tokio::time::pause();
    }
}

pub fn start_timers() {
    DO_TIMERS_RUN.set(true);
    tokio::time::resume();
}

/// Lets every task go on until it waits for the play, for another task or for a timer.
pub async fn come_to_rest() {
    let mut quiet = 0;
    while quiet < QUIET_TURNS {
        while BLOCKING_THREADS.with(|count| count.get().unwrap().load(SeqCst) > 1) {
            std::thread::sleep(Duration::from_micros(50));
            quiet = 0;
        }
        tokio::task::yield_now().await;
        quiet = if IS_STIRRING.take() { 0 } else { quiet + 1 };
    }
}
