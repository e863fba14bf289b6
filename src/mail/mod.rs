//! Mail: what a message looks like, and handing it to a server.

mod address;
mod message;
mod smtp;

pub use address::{address_key, in_ascii, is_address};
pub use message::{File, Letter};
pub use smtp::Mailer;
