//! What we write to buyers.

mod letter;
mod mailing;

pub use mailing::send_mail;
