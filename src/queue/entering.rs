//! Entering the room. All who wait together are numbered by one write.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::line::Queue;
use crate::auth::Caller;
use crate::db::{BatchedWrite, Member, Tx};
use crate::problem::{Code, Result};
use crate::shows::Terms;

/// Nobody knows when the entries before will have been let in.
const RETRY: Duration = Duration::from_secs(60);

pub struct Entrant {
    pub show_id: String,
    /// Of their address. `None` for staff, and where the rate limit is off.
    pub pseudonym: Option<String>,
}

/// How many entries an address has made, and the last one's number.
type Counts = HashMap<String, (i64, i64)>;

impl BatchedWrite for Entrant {
    const NAME: &str = "enter_queue";
    /// Their number, and the seed's hash.
    type Answer = (i64, String);

    async fn write_all(tx: &mut Tx, batch: &[Member<Self>]) -> Result<()> {
        let show_id = &batch[0].show_id;
        let terms = match terms_of_room(tx, show_id).await {
            Ok(terms) => terms,
            Err(refusal) => return Member::refuse_all(batch, refusal),
        };
        let mut queue = Queue::lock(tx, show_id).await?;
        let admitted_before = queue.admitted_through;
        queue.advance(&terms, tx.moment());
        let pseudonyms = batch.iter().filter_map(|entrant| entrant.pseudonym.as_deref()).collect();
        let (mut counts, seed_hash) =
            (still_waiting(tx, &queue, pseudonyms).await?, queue.seed_hash());
        let mut number = |entrant: &Entrant| {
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
        for entrant in batch {
            if let Some(number) = entrant.or_refuse(number(entrant)) {
                entrant.answer((number, seed_hash.clone()));
            }
        }
        save_counts(tx, show_id, counts).await?;
        queue.save(tx, admitted_before).await
    }
}

async fn terms_of_room(tx: &mut Tx, show_id: &str) -> Result<Terms> {
    let terms = Terms::load(tx, show_id).await?;
    terms.status.ensure_visible_to(&Caller::Anyone)?;
    terms.ensure_still_to_be_had(tx.now)?;
    match terms.queue_per_minute {
        Some(_) => Ok(terms),
        None => Err(Code::WrongState.because("This show has no waiting room. Open a cart.")),
    }
}

/// An address starts afresh once all its entries are sure to have been let in.
async fn still_waiting(tx: &mut Tx, queue: &Queue, pseudonyms: BTreeSet<&str>) -> Result<Counts> {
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
    tx.rows(
        "INSERT INTO queue_addresses (show_id, pseudonym, entries, last_number) VALUES {rows}
         ON CONFLICT (show_id, pseudonym)
         DO UPDATE SET entries = excluded.entries, last_number = excluded.last_number",
        &Vec::from_iter(counts),
    )
    .column(|_| show_id)
    .column(|(pseudonym, _)| pseudonym)
    .column(|(_, (entries, _))| entries)
    .column(|(_, (_, last_number))| last_number)
    .run()
    .await
}
