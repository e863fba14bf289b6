//! A box office for reserved seats. `docs/architecture.md` is the map.
//!
//! The product is the binary and its HTTP API. What is public here is so for the tests, and is not
//! a stable interface. Each group of modules uses only the groups after it, and a test checks that.

pub mod cli;

mod bench;
mod lab;

pub mod audit;
pub mod doctor;
pub mod server;

mod audience;
pub mod demo;
mod door;
mod limits;
mod management;
mod openapi;
mod renewals;
mod reports;
mod waiting;
mod webhooks;

mod letters;
mod payments;
mod programme;

mod orders;

mod books;

mod carts;

mod packages;
mod queue;
mod waitlist;

mod seats;

mod plans;
mod pricing;
mod shows;

pub mod events;
pub mod jobs;
mod venue;

mod auth;

mod http;

pub mod context;

mod mail;
mod provider;

pub mod db;

mod language;
mod metadata;
mod text;

pub mod problem;

pub mod clock;
mod money;

pub mod random;
