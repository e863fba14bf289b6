//! Words, dates and numbers in a reader's language. A language is one file in `web/locales/`, which
//! the pages read too.

mod catalogue;
mod voice;

pub use catalogue::languages;
pub(crate) use voice::say;
pub use voice::{Voice, checked_locale};
