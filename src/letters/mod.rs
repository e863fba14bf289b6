//! What we write to buyers. The sentences are the `mail-` messages in `web/locales/`.

mod calendar;
mod enclosures;
mod layout;
mod letterhead;
mod links;
mod mailing;
mod message;
mod occasions;
mod routes;
mod season;
mod story;
mod sums;
mod words;

pub use letterhead::Letterhead;
pub use links::coming_orders;
pub use mailing::{send_bulk_mail, send_mail};
pub use message::Message;
pub use routes::routes;
