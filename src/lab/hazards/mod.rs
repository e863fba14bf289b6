//! Each hazard is one scene, played first without its cure and then with it.

mod convoy;
mod deadlock;
mod fencing;
mod late_commit;
mod lost_update;
mod phantom;
mod retry_storm;
mod story;
mod waiting;

use clap::Subcommand;

use super::Lab;
use crate::problem::{Code, Result};
use retry_storm::Writers;
pub use story::Play;

#[derive(Clone, Copy, Subcommand)]
pub enum Hazard {
    /// Two clerks overwrite each other; cured by a version check
    LostUpdate,
    /// Two buyers lock seats in opposite orders; cured by one order (needs PostgreSQL)
    Deadlock,
    /// Sales queue behind a slow lock holder; cured by a shared lock (needs PostgreSQL)
    Convoy,
    /// Fifty writers retry on one row; cured by backoff, or by not reading first
    RetryStorm,
    /// Two requests both find no payment and both insert one; cured by insert-if-absent
    Phantom,
    /// A holder pauses past its lock's expiry; cured by a fencing token (needs Redis)
    Fencing,
    /// A reader of serial ids loses a row; cured by numbering after the commit (needs PostgreSQL)
    LateCommit,
}

impl Hazard {
    pub async fn stage(self, lab: &Lab) -> Result<Play> {
        let acts = match self {
            Hazard::Deadlock | Hazard::Convoy | Hazard::LateCommit if !lab.is_postgres() => {
                return Err(Code::WrongState.because(
                    "this hazard needs PostgreSQL, where writers overlap: add --database-url postgres://…",
                ));
            }
            Hazard::Fencing if !lab.has_redis() => {
                let advice = "this hazard needs Redis: add --redis-url redis://HOST:PORT";
                return Err(Code::WrongState.because(advice));
            }
            Hazard::LostUpdate => {
                vec![lost_update::act(lab, false).await?, lost_update::act(lab, true).await?]
            }
            Hazard::Deadlock => {
                vec![deadlock::act(lab, false).await?, deadlock::act(lab, true).await?]
            }
            Hazard::Convoy => vec![convoy::act(lab, false).await?, convoy::act(lab, true).await?],
            Hazard::RetryStorm => vec![
                retry_storm::act(lab, Writers::RetryAtOnce).await?,
                retry_storm::act(lab, Writers::BackOff).await?,
                retry_storm::act(lab, Writers::AddInPlace).await?,
            ],
            Hazard::Phantom => {
                vec![phantom::act(lab, false).await?, phantom::act(lab, true).await?]
            }
            Hazard::LateCommit => {
                vec![late_commit::act(lab, false).await?, late_commit::act(lab, true).await?]
            }
            Hazard::Fencing => {
                vec![fencing::act(lab, false).await?, fencing::act(lab, true).await?]
            }
        };
        Ok(Play::new(acts))
    }
}
