//! Measures the concurrency controls, and stages the hazards that they cure, in scratch data.

mod backoff;
pub mod hazards;
mod locks;
mod redis;
mod scratch;
pub mod seats;

pub use scratch::Lab;
