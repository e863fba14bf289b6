//! Drives the server over real HTTP, on SQLite or on the PostgreSQL in `TEST_DATABASE_URL`.

mod support;

mod basics;
mod description;
mod door;
mod door_convergence;
mod door_sync;
mod faults;
mod halls;
mod lab;
mod limits;
mod money;
mod purchase;
mod rehearsal;
