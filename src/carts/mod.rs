//! Carts: what a buyer holds while deciding.

mod access;
mod access_code;
mod admission;
mod batches;
mod buyer;
mod cart;
mod client;
mod hold;
mod hold_any;
mod hold_named;
mod hold_package;
mod item;
mod item_routes;
mod list_first;
mod offers;
mod passes;
mod presale;
mod presale_routes;
mod promo;
mod promo_routes;
mod routes;
mod singles;
mod subscription;
mod view;

pub use access::OwnCart;
pub use batches::CartBatches;
pub use buyer::Buyer;
pub use cart::Cart;
pub use client::Client;
pub use hold::Holding;
pub use item::{Item, places_of};
pub use offers::{make_due_offers, remove_entry};
pub use passes::IsLive;
pub use routes::routes;
pub use subscription::Season;
pub use view::CartView;
