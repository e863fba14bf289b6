//! What is on: the shows that the public can book, each with how much of it is left.

mod counts;
mod listing;
mod routes;
mod structured;

pub use counts::Counts;
pub use listing::Listing;
pub use routes::{on_sale, routes};
pub use structured::event_data;
