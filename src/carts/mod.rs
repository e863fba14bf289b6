//! Carts: what a buyer holds while deciding.

mod access;
mod batches;
mod buyer;
mod cart;
mod client;
mod hold;
mod hold_any;
mod hold_named;
mod promo;
mod promo_routes;
mod routes;
mod view;

pub use access::OwnCart;
pub use batches::CartBatches;
pub use buyer::Buyer;
pub use cart::{Cart, Item, places_of};
pub use client::Client;
pub use hold::Holding;
pub use routes::routes;
pub use view::CartView;
