//! Drives the server over real HTTP, on SQLite or on the PostgreSQL in `TEST_DATABASE_URL`.

mod support;

mod audience;
mod audit;
mod basics;
mod batches;
mod database;
mod description;
mod doctor;
mod door;
mod door_convergence;
mod door_mishaps;
mod door_sync;
mod events;
mod faults;
mod floors;
mod halls;
mod interleavings;
mod lab;
mod ledger_model;
mod limits;
mod money;
mod names;
mod neighbours;
mod on_sale;
mod purchase;
mod rehearsal;
mod released;
mod reports;
mod sandbox;
mod season;
mod simulation;
mod stage;
mod venue;
mod webhooks;
