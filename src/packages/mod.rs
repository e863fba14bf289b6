//! Packages: one seat on several dates, for one price. `carts/` holds them.

mod fields;
mod package;
mod routes;

pub use package::Package;
pub use routes::routes;
