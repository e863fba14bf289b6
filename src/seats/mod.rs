//! Plans, seats and availability. No other module changes who has a seat.

pub mod areas;
mod availability;
pub mod best;
mod blocks;
mod catch_up;
pub mod export;
mod hall;
mod halls;
pub mod holds;
pub mod import;
pub mod layout;
mod names;
pub mod nearby;
pub mod plan;
mod programme;
pub mod quota;
mod routes;
mod seat;
pub mod states;
mod stream;
mod view;

pub use halls::Halls;
pub use routes::routes;
pub use seat::{Seat, SeatStatus};
pub use view::View;
