//! Who is calling, and what their role allows.

mod actor;
mod caller;
pub mod keys;
mod routes;

pub use actor::Actor;
pub use caller::{Admin, Caller, Door, Seller, Shopper, Staff, Viewer};
pub use keys::Role;
pub use routes::routes;
