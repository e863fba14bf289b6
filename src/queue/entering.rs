//! Entering the room. All who wait together are numbered by one write.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::line::Queue;
use crate::auth::Caller;
use crate::db::{Db, Tx};
use crate::problem::{Code, Result};
use crate::shows::Terms;

/// Nobody knows when the entries before will have been let in.
const RETRY: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Entrant {
    /// Of their address. `None` for staff, and where the rate limit is off.
    pub pseudonym: Option<String>,
}

/// How many entries an address has made, and the last one's number.
type Counts = HashMap<String, (i64, i64)>;

/// Gives each their number, and the seed's hash.
pub(super) async fn enter(
    db: Db,
    show_id: String,
    entrants: Vec<Entrant>,
) -> Result<Vec<Result<(i64, String)>>> {
    db.write("enter_queue", async move |tx| {
        let terms = Terms::load(tx, &show_id).await?;
        terms.status.ensure_visible_to(&Caller::Anyone)?;
        terms.ensure_still_to_be_had(tx.now)?;
        if terms.queue_per_minute.is_none() {
            return Err(Code::WrongState.because("This show has no waiting room. Open a cart."));
        }
        let mut queue = Queue::lock(tx, &show_id).await?;
        let admitted_before = queue.admitted_through;
        queue.advance(&terms, tx.moment());
        let mut counts = still_waiting(tx, &queue, &entrants).await?;
        let number = |entrant: &Entrant| {
            let Some(pseudonym) = &entrant.pseudonym else { return Ok(queue.enter()) };
            let (count, last_number) = counts.entry(pseudonym.clone()).or_default();
            if *count >= terms.queue_entries_per_address {
                let advice =
                    format!("This address has {count} entries waiting, and may have no more.");
                return Err(Code::RateLimited.because(advice).retry_after(RETRY));
            }
            (*count, *last_number) = (*count + 1, queue.enter());
            Ok(*last_number)
        };
        let numbers = Vec::from_iter(entrants.iter().map(number));
        save_counts(tx, &show_id, counts).await?;
        queue.save(tx, admitted_before).await?;
        let seed_hash = queue.seed_hash();
        Ok(numbers.into_iter().map(|number| Ok((number?, seed_hash.clone()))).collect())
    })
    .await
}

/// An address starts afresh once all its entries are sure to have been let in.
async fn still_waiting(tx: &mut Tx, queue: &Queue, entrants: &[Entrant]) -> Result<Counts> {
    let pseudonyms = BTreeSet::from_iter(entrants.iter().filter_map(|it| it.pseudonym.as_deref()));
    if pseudonyms.is_empty() {
        return Ok(Counts::new());
    }
    let draw_is_through = queue.drawn.is_some_and(|drawn| drawn <= queue.admitted_through);
    let rows = tx.sql(
        "SELECT pseudonym, entries, last_number FROM queue_addresses
         WHERE show_id = $1 AND pseudonym = ANY($2) AND last_number > $3",
    );
    let rows: Vec<(String, i64, i64)> = rows
        .bind(&queue.show_id)
        .bind_list(&Vec::from_iter(pseudonyms))
        .bind(if draw_is_through { queue.admitted_through } else { 0 })
        .all()
        .await?;
    Ok(rows.into_iter().map(|(pseudonym, entries, last)| (pseudonym, (entries, last))).collect())
}

async fn save_counts(tx: &mut Tx, show_id: &str, counts: Counts) -> Result<()> {
    tx.insert_rows(
        "INSERT INTO queue_addresses (show_id, pseudonym, entries, last_number) VALUES {rows}
         ON CONFLICT (show_id, pseudonym)
         DO UPDATE SET entries = excluded.entries, last_number = excluded.last_number",
        &Vec::from_iter(counts),
        |query, (pseudonym, (entries, last))| {
            query.bind(show_id).bind(pseudonym).bind(entries).bind(last)
        },
    )
    .await
}
