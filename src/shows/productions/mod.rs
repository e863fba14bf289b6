//! Productions: what the dates of a run have in common.

mod poster;
mod production;
mod routes;

pub use production::Production;
pub use routes::routes;
