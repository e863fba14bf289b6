//! Who has which place, and availability. No other module changes who has a seat.

pub mod areas;
mod availability;
pub mod best;
mod blocks;
mod catch_up;
mod hall;
mod hall_cache;
pub mod holds;
pub mod nearby;
mod overlay;
pub mod places;
pub mod plan;
pub mod quota;
mod routes;
mod seat;
mod singles;
pub mod states;
mod stream;
mod twins;
mod vacancy;
mod view;

pub use hall_cache::HallCache;
pub use routes::routes;
pub use seat::{Seat, SeatStatus};
pub use twins::Twins;
pub use vacancy::Vacancy;
pub use view::{Availability, View};
