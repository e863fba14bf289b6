mod app;
mod client;
mod database;
mod process;
mod skip;
pub mod smtp;
pub mod stall;
mod steps;
pub mod stripe;

pub use app::TestApp;
pub use client::{ADMIN_KEY, Answer, Api, Call, at_once};
pub use database::Database;
pub use process::{Process, boxoffice};
pub use serde_json::{Value, json};
pub use skip::skipped;
pub use steps::{Cart, Order, grid, show_fields};
