//! What `serve` runs: every route, the pages and the background work.

pub mod app;
pub mod background;
mod pages;
mod status;
