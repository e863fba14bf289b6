//! A box office for reserved seats. `docs/architecture.md` is the map.
//!
//! The product is the binary and its HTTP API. What is public here is so for the tests, and is not
//! a stable interface. Each group of modules uses only the groups after it.

pub mod cli;

mod bench;
mod lab;

pub mod app;
pub mod audit;
pub mod background;
pub mod doctor;

pub mod demo;
mod door;
mod limits;
mod management;
mod openapi;
mod pages;
mod status;

mod orders;

mod carts;

mod seats;

mod shows;

mod auth;
pub mod jobs;

mod http;

pub mod context;

mod mail;
mod providers;
pub mod settings;
mod tokens;

pub mod db;

mod checks;
pub mod clock;
mod decode;
mod ids;
mod metrics;
mod money;
mod names;
pub mod problem;
mod qr;
mod spreadsheet;
mod text;
