//! Payment providers. They know nothing of orders.

pub mod stripe;
