//! Keeps SQLite's writer and its connection's thread on one core.
//!
//! sqlx runs each SQLite connection on a thread of its own, so every statement is handed over and
//! back. The two threads never work at the same time, and on separate cores waking each other costs
//! more than the statement does.

use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;
use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};

/// On `thread_priority`'s scale, the value that leaves a thread as nice as any other.
const USUAL_PRIORITY: u8 = 47;

/// Threads that this one starts inherit both settings. Where they are refused, it is only slower.
pub fn stay_on_this_core() {
    let mut core = CpuSet::new();
    if sched_getcpu().and_then(|current| core.set(current)).is_ok() {
        let _ = sched_setaffinity(Pid::from_raw(0), &core);
    }
    // A batch thread does not interrupt the one that wakes it, so a statement's rows come over
    // together and not one switch each.
    let batch = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Batch);
    if let Ok(usual) = USUAL_PRIORITY.try_into() {
        let (thread, usual) =
            (thread_priority::thread_native_id(), ThreadPriority::Crossplatform(usual));
        let _ = thread_priority::set_thread_priority_and_policy(thread, usual, batch);
    }
}
