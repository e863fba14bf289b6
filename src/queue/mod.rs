//! The waiting room: who has entered, in what order, and whose turn it is.

mod draw;
mod entering;
mod line;
mod pass;
mod room;
mod store;

pub use line::Queue;
pub use pass::Pass;
pub use room::{Room, Rooms};
pub use store::{advance_all, forget_ended_turns, prune};
