//! Offering last season's subscribers their seats. An offer is an ordinary unpaid order with a far
//! deadline, so what is not taken comes free by the clock.

mod offers;
mod routes;
mod subscriber;

pub use offers::make_offers;
pub use routes::routes;
