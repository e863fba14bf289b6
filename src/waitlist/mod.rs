//! The waiting list's entries, and which of them the free places would suit.

mod entry;
mod wanted;

pub use entry::{Entry, EntryStatus, Party, Tell, WriteToEntry, call_off, prune};
pub use wanted::Fit;
