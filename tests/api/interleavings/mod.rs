//! Races whose every order is tried.

mod edits;
mod leaders;
mod outcome;
mod pairs;
mod sales;
mod scene;
mod waiting_list;
mod writes;

use crate::stage::{Act, Explored, Stage};
use crate::support::*;

/// An ending is what each was told, and then the seats of the stage's show.
async fn race(stage: &Stage, acts: [impl Into<Act>; 2]) -> Explored {
    let ending = async |[one, other]: [Answer; 2]| {
        format!("{}, {}, {}", one.gist(), other.gist(), stage.seats().await)
    };
    stage.race(acts.map(Into::into), ending).await
}
