//! Who is calling, and what their role allows.

mod caller;
pub mod keys;
mod routes;

pub use caller::{Admin, Caller, Door, Seller};
pub use keys::Role;
pub use routes::routes;
