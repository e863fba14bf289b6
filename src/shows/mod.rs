//! Shows and their prices.

mod fields;
pub mod gate;
mod prices;
mod productions;
mod routes;
mod show;
mod terms;

pub use fields::{ShowFields, parse_time};
pub use prices::{Price, PriceList, check_prices};
pub use productions::Production;
pub use routes::{VisibleShow, routes};
pub use show::Show;
pub use terms::{ShowStatus, Terms, last_chance_to_pay};
