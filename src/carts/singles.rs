//! For a show that refuses to leave a seat alone.

use super::{Cart, Item};
use crate::db::Tx;
use crate::problem::{Code, Problem, Result};
use crate::seats::{HallCache, Vacancy};

fn refusal(advice: &str, show_id: &str, stranded: Vec<i64>, alternatives: Vec<i64>) -> Problem {
    let mut refusal = Code::SingleSeatLeft.because(advice).about_show(show_id);
    (refusal.document.stranded, refusal.document.alternatives) =
        (Some(stranded), Some(alternatives));
    refusal
}

/// Write skew: two picks on either side of a seat share no row, and each alone is fine.
pub(super) async fn lock_runs(
    tx: &mut Tx,
    halls: &HallCache,
    show_id: &str,
    picks: &[i64],
) -> Result<()> {
    let runs = Vacancy::none(halls.geometry(tx, show_id).await?).runs_of(picks);
    tx.lock_names(runs.into_iter().map(|run| format!("run {show_id} {run}")).collect()).await
}

/// `pick` is sorted. The transaction has just won it, and has locked its runs.
pub(super) async fn ensure_none_is_left(
    tx: &mut Tx,
    halls: &HallCache,
    show_id: &str,
    pick: &[i64],
) -> Result<()> {
    let mut before = Vacancy::none(halls.geometry(tx, show_id).await?);
    before.read_around(tx, show_id, pick).await?;
    let stranded = before.stranded_by(pick);
    if stranded.is_empty() {
        return Ok(());
    }
    before.read_all(tx, show_id).await?;
    let tidy = before.nearest_tidy(pick);
    let advice = "These seats would leave a single one free. Take it too, or try `alternatives`.";
    (tidy == pick).then_some(()).ok_or_else(|| refusal(advice, show_id, stranded, tidy))
}

impl Cart {
    /// Or a buyer could hold a row, and then let go of every second seat.
    pub(super) async fn ensure_leaves_no_gap(
        &self,
        tx: &mut Tx,
        halls: &HallCache,
        Item { show_id, seat_id, .. }: &Item,
    ) -> Result<()> {
        let here = self.items.iter().filter(|item| item.show_id == *show_id);
        let kept = Vec::from_iter(here.filter_map(|item| item.seat_id));
        let refuses = tx.sql("SELECT no_single_seats FROM shows WHERE id = $1").bind(show_id);
        if kept.len() < 3 || refuses.value().await? != Some(true) {
            return Ok(());
        }
        let hall = Vacancy::none(halls.geometry(tx, show_id).await?);
        match seat_id.filter(|&id| hall.lies_between(id, &kept)) {
            Some(id) => {
                let advice =
                    "This would leave a single seat between yours. Release one at the end.";
                Err(refusal(advice, show_id, vec![id], Vec::new()))
            }
            None => Ok(()),
        }
    }
}
