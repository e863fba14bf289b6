//! What `serve` runs: every route, the pages and the background work.

pub mod app;
pub mod background;
mod page_head;
mod pages;
mod status;
mod theme;
