//! Who has a seat. Every change is a compare-and-swap on the seat's own row.
//!
//! The holder and the deadline are both on that row, so one conditional update decides a race.
//! Each update locks its rows in order of id: two that took them in any order could deadlock.

use std::collections::BTreeMap;

use super::seat::label;
use super::states::SeatState;
use super::{areas, quota};
use crate::clock::Time;
use crate::db::Tx;
use crate::plans::names::Name;
use crate::problem::Result;
use crate::text;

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
            "UPDATE seats SET holder = $3, held_until = $4
             WHERE show_id = $1 AND id = ANY(ARRAY(
               SELECT id FROM seats
               WHERE show_id = $1 AND id = ANY($2) AND held_until <= $5 AND (NOT blocked OR $6)
               ORDER BY id ",
            $lock,
            "))
             RETURNING id, category, accessible, section, row_name, number"
        )
    };
}

impl Claim<'_> {
    /// State compare-and-swap: takes those of `seat_ids` that are free or whose hold has lapsed.
    /// There is no read first and no retry. The rows that come back are the partial success.
    pub async fn take(self, tx: &mut Tx, seat_ids: &[i64]) -> Result<Vec<Won>> {
        self.run(tx, take_free_seats!("FOR UPDATE"), seat_ids).await
    }

    /// For seats that we chose and can choose again. It does not wait to see whether a rival
    /// commits, so it cannot deadlock, but it may pass over a seat that ends up free.
    pub async fn take_unless_contested(self, tx: &mut Tx, seat_ids: &[i64]) -> Result<Vec<Won>> {
        self.run(tx, take_free_seats!("FOR UPDATE SKIP LOCKED"), seat_ids).await
    }

    async fn run(self, tx: &mut Tx, sql: &'static str, seat_ids: &[i64]) -> Result<Vec<Won>> {
        let now = tx.now;
        tx.sql(sql)
            .bind(self.show_id)
            .bind_list(seat_ids)
            .bind(self.holder)
            .bind(self.until)
            .bind(now)
            .bind(self.even_blocked)
            .all()
            .await
    }
}

/// The seats and standing places behind some items or tickets, in lock order.
#[derive(Default)]
pub struct Places {
    seats: BTreeMap<String, Vec<i64>>,
    quotas: BTreeMap<String, i64>,
}

impl Places {
    pub fn add(&mut self, show_id: &str, seat_id: Option<i64>, area_id: Option<i64>) {
        if let Some(seat_id) = seat_id {
            self.seats.entry(show_id.to_owned()).or_default().push(seat_id);
        }
        if let Some(area_id) = area_id {
            self.add_quota(areas::quota_id(show_id, area_id), 1);
        }
    }

    pub fn add_quota(&mut self, quota_id: String, quantity: i64) {
        *self.quotas.entry(quota_id).or_default() += quantity;
    }

    /// Gives what `from` still has a new holder and deadline. False means that a rival took some
    /// of it after its deadline, and the caller must roll back or release the rest.
    pub async fn hand_over(&self, tx: &mut Tx, from: &str, to: &str, until: Time) -> Result<bool> {
        let mut whole = self.move_seats(tx, from, Some(to), until).await?;
        for (quota_id, &quantity) in &self.quotas {
            whole &= quota::hand_over(tx, quota_id, from, to, until).await? == quantity;
        }
        Ok(whole)
    }

    /// Frees what `holder` still has, so doing it twice or too late frees nothing of a rival's.
    pub async fn release(&self, tx: &mut Tx, holder: &str) -> Result<()> {
        self.move_seats(tx, holder, None, Time::default()).await?;
        for (quota_id, &quantity) in &self.quotas {
            quota::give_back(tx, quota_id, holder, quantity).await?;
        }
        Ok(())
    }

    /// Takes all of it afresh, or none.
    pub async fn retake(&self, tx: &mut Tx, holder: &str, until: Time) -> Result<bool> {
        self.release(tx, holder).await?;
        let mut whole = true;
        for (show_id, seat_ids) in &self.seats {
            let claim = Claim { show_id, holder, until, even_blocked: false };
            whole &= claim.take(tx, seat_ids).await?.len() == seat_ids.len();
        }
        for (quota_id, &quantity) in &self.quotas {
            whole &= quota::take(tx, quota_id, holder, quantity..=quantity, until).await? > 0;
        }
        if !whole {
            self.release(tx, holder).await?;
        }
        Ok(whole)
    }

    /// For a write that changes them in several steps, which would each lock only their own.
    pub async fn lock(&self, tx: &mut Tx) -> Result<()> {
        for (show_id, seat_ids) in &self.seats {
            tx.sql(
                "SELECT count(*) FROM
                   (SELECT id FROM seats WHERE show_id = $1 AND id = ANY($2) ORDER BY id FOR UPDATE) AS locked",
            )
            .bind(show_id)
            .bind_list(seat_ids)
            .run()
            .await?;
        }
        for quota_id in self.quotas.keys() {
            quota::lock(tx, quota_id).await?;
        }
        Ok(())
    }

    /// Also locks the seats that a rival has by now, so that `retake` need not go back for them.
    async fn move_seats(
        &self,
        tx: &mut Tx,
        from: &str,
        to: Option<&str>,
        until: Time,
    ) -> Result<bool> {
        let (mut whole, now) = (true, tx.now);
        for (show_id, seat_ids) in &self.seats {
            let moved = tx
                .sql(
                    "UPDATE seats SET holder = $4, held_until = $5,
                       freed_at = CASE WHEN held_until > $5 THEN $6 ELSE freed_at END
                     WHERE show_id = $1 AND holder = $3 AND id = ANY(ARRAY(
                       SELECT id FROM seats WHERE show_id = $1 AND id = ANY($2)
                       ORDER BY id FOR UPDATE))",
                )
                .bind(show_id)
                .bind_list(seat_ids)
                .bind(from)
                .bind(to)
                .bind(until)
                .bind(now)
                .run()
                .await?;
            whole &= moved == seat_ids.len() as u64;
        }
        Ok(whole)
    }
}
