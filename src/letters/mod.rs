//! What we write to buyers.

mod letter;
mod mailing;
mod occasions;
mod story;
mod sums;
mod words;

pub use mailing::send_mail;
