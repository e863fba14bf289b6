//! What we write to buyers. The sentences are the `mail-` messages in `web/locales/`.

mod calendar;
mod enclosures;
mod layout;
mod letterhead;
mod links;
mod mailing;
mod message;
mod occasions;
mod ration;
mod routes;
mod season;
mod story;
mod sums;
mod waiting;
mod words;

pub use letterhead::Letterhead;
pub use links::coming_orders;
pub use mailing::{send_bulk_mail, send_mail};
pub use message::Message;
pub use ration::Ration;
pub use routes::routes;
pub use waiting::write_to_entry;
