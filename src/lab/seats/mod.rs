//! The same four-seat booking under each strategy, from low contention to extreme.

pub mod chart;
mod client;
mod crowd;
mod measure;
mod report;
mod strategies;

pub use measure::{Terms, measure};
pub use report::Run;
pub use strategies::Strategy;
