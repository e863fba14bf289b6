//! A shared/exclusive lock on a show, made of rows.
//!
//! A sale shares one gate; cancelling the show or replacing its plan takes them all. With a single
//! row, PostgreSQL would let new sharers overtake the waiting editor for as long as they kept coming.

use crate::db::Tx;
use crate::problem::Result;

const GATES: i64 = 64;

pub(super) async fn create(tx: &mut Tx, show_id: &str) -> Result<()> {
    let gates: Vec<i64> = (0..GATES).collect();
    let insert = "INSERT INTO show_gates (show_id, gate) VALUES {rows}";
    tx.rows(insert, &gates).column(|_| show_id).column(|gate| gate).run().await
}

/// Read the shows after this: whoever had closed the gates may have changed them.
///
/// Sharers never wait for each other, but they do wait for closers. Two sales that entered two shows
/// in opposite orders could so deadlock with those shows' cancellations.
pub async fn enter(tx: &mut Tx, show_ids: &[impl AsRef<str>]) -> Result<()> {
    let gate = tx.random.within(0..=GATES - 1);
    tx.sql("SELECT gate FROM show_gates WHERE show_id = ANY($1) AND gate = $2 ORDER BY show_id FOR SHARE")
        .bind_list(&Vec::from_iter(show_ids.iter().map(AsRef::as_ref)))
        .bind(gate)
        .run()
        .await
        .map(drop)
}

/// Waits for the sales in flight, and keeps new ones waiting until the commit.
pub async fn close(tx: &mut Tx, show_id: &str) -> Result<()> {
    let lock = tx.sql("SELECT gate FROM show_gates WHERE show_id = $1 ORDER BY gate FOR UPDATE");
    lock.bind(show_id).run().await.map(drop)
}
