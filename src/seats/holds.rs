//! Who has a seat. Every change is a compare-and-swap on the seat's own row.
//!
//! The holder and the deadline are both on that row, so one conditional update decides a race.
//! Each update locks its rows in order of id: two that took them in any order could deadlock.

use std::collections::BTreeMap;

use super::seat::label;
use super::states::SeatState;
use crate::clock::Time;
use crate::db::{Json, Tx};
use crate::plans::names::Name;
use crate::problem::Result;
use crate::text;

/// Each seat's holder is looked up in a JSON object, which SQLite searches from its start. A join would
/// do without, but PostgreSQL plans it badly while its statistics still say that the hall is empty.
pub(super) const SEATS_PER_STATEMENT: usize = 256;

/// Who wants places, and until when.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub show_id: &'a str,
    pub holder: &'a str,
    pub until: Time,
    /// Staff can sell a blocked seat.
    pub even_blocked: bool,
}

#[derive(sqlx::FromRow)]
pub struct Won {
    pub id: i64,
    pub category: String,
    pub accessible: bool,
    section: String,
    row_name: String,
    number: String,
}

impl Won {
    pub fn label(&self) -> String {
        label(&self.section, &self.row_name, &self.number)
    }

    pub(super) fn name(&self) -> Name {
        Name::seat(&self.section, &self.row_name, &self.number)
    }

    pub fn stands_in_for(&self, lost: &SeatState) -> bool {
        self.accessible == lost.accessible && text::same(&self.category, &lost.category)
    }
}

macro_rules! take_free_seats {
    ($lock:literal) => {
        concat!(
            "UPDATE seats SET holder = $3 ->> CAST(id AS TEXT),
               held_until = CAST($4 ->> ($3 ->> CAST(id AS TEXT)) AS BIGINT)
             WHERE show_id = $1 AND id = ANY(ARRAY(
               SELECT id FROM seats
               WHERE show_id = $1 AND id = ANY($2) AND held_until <= $5 AND (NOT blocked OR id = ANY($6))
               ORDER BY id ",
            $lock,
            "))
             RETURNING id, category, accessible, section, row_name, number"
        )
    };
}

impl Claim<'_> {
    /// State compare-and-swap: takes those of `seat_ids` that are free or whose hold has lapsed.
    /// There is no read first and no retry. The rows that come back, by id, are the partial success.
    pub async fn take(self, tx: &mut Tx, seat_ids: &[i64]) -> Result<Vec<Won>> {
        Ok(Claim::take_each(tx, &[(self, seat_ids)]).await?.remove(0))
    }

    /// The same for several holders in one show. Of those who name a seat, the first asks for it.
    pub async fn take_each(tx: &mut Tx, claims: &[(Claim<'_>, &[i64])]) -> Result<Vec<Vec<Won>>> {
        take(tx, take_free_seats!("FOR UPDATE"), claims).await
    }

    /// For seats that we chose and can choose again. It does not wait to see whether a rival
    /// commits, so it cannot deadlock, but it may pass over a seat that ends up free.
    pub async fn take_unless_contested(self, tx: &mut Tx, seat_ids: &[i64]) -> Result<Vec<Won>> {
        let sql = take_free_seats!("FOR UPDATE SKIP LOCKED");
        Ok(take(tx, sql, &[(self, seat_ids)]).await?.remove(0))
    }
}

async fn take(
    tx: &mut Tx,
    sql: &'static str,
    claims: &[(Claim<'_>, &[i64])],
) -> Result<Vec<Vec<Won>>> {
    let mut askers = BTreeMap::new();
    // Staff go first, as a seat that is blocked is free to nobody else.
    for staff in [true, false] {
        for (index, (_, ids)) in
            claims.iter().enumerate().filter(|(_, it)| it.0.even_blocked == staff)
        {
            ids.iter().for_each(|&id| _ = askers.entry(id).or_insert(index));
        }
    }
    let (now, mut won) = (tx.now, Vec::from_iter(claims.iter().map(|_| Vec::new())));
    let deadlines = claims.iter().map(|(claim, _)| (claim.holder, claim.until.unix_millis()));
    let (deadlines, claim_on) = (BTreeMap::from_iter(deadlines), |id: &i64| claims[askers[id]].0);
    for ids in Vec::from_iter(askers.keys().copied()).chunks(SEATS_PER_STATEMENT) {
        let mut seats: Vec<Won> = tx
            .sql(sql)
            .bind(claims[0].0.show_id)
            .bind_list(ids)
            .bind(Json(BTreeMap::from_iter(ids.iter().map(|id| (id, claim_on(id).holder)))))
            .bind(Json(&deadlines))
            .bind(now)
            .bind_list(&Vec::from_iter(ids.iter().filter(|id| claim_on(id).even_blocked)))
            .all()
            .await?;
        seats.sort_unstable_by_key(|seat| seat.id);
        seats.into_iter().for_each(|seat| won[askers[&seat.id]].push(seat));
    }
    Ok(won)
}
