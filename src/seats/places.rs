//! Places that have a holder: handing them over, freeing them, and taking them again.

use std::collections::BTreeMap;

use super::areas;
use super::holds::{Claim, SEATS_PER_STATEMENT};
use super::quota::{self, Heirs, Share};
use crate::clock::Time;
use crate::db::{Json, Tx};
use crate::problem::Result;

/// The seats and standing places behind some items or tickets, in lock order.
#[derive(Clone, Default)]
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
        Handover::make_all(tx, &[Handover { places: self.clone(), from, to, until }]).await
    }

    /// Frees what `holder` still has, so doing it twice or too late frees nothing of a rival's.
    pub async fn release(&self, tx: &mut Tx, holder: &str) -> Result<()> {
        let nobody = Heirs { holders: [(holder, None)].into(), deadlines: [(holder, 0)].into() };
        for (show_id, seat_ids) in &self.seats {
            let seats = Vec::from_iter(seat_ids.iter().map(|&id| (id, holder)));
            move_seats(tx, show_id, seats, &nobody).await?;
        }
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
            let share = Share { holder, wanted: quantity..=quantity, until };
            whole &= quota::take(tx, quota_id, share).await? > 0;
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
}

pub struct Handover<'h> {
    pub places: Places,
    pub from: &'h str,
    pub to: &'h str,
    pub until: Time,
}

impl Handover<'_> {
    /// False if any of them is not whole.
    pub async fn make_all(tx: &mut Tx, handovers: &[Handover<'_>]) -> Result<bool> {
        let (mut heirs, mut whole) = (Heirs::default(), true);
        let (mut seats, mut shares) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for handover @ Handover { places, from, to, until } in handovers {
            heirs.holders.insert(from, Some(to));
            heirs.deadlines.insert(from, until.unix_millis());
            for (show_id, ids) in &places.seats {
                seats.entry(show_id).or_default().extend(ids.iter().map(|&id| (id, *from)));
            }
            for (quota_id, quantity) in &places.quotas {
                shares.entry(quota_id).or_default().push((handover, *quantity));
            }
        }
        for (show_id, seats) in seats {
            whole &= move_seats(tx, show_id, seats, &heirs).await?;
        }
        for (quota_id, shares) in shares {
            let from = Vec::from_iter(shares.iter().map(|(handover, _)| handover.from));
            let moved = quota::hand_over(tx, quota_id, &from, &heirs).await?;
            whole &= shares.iter().all(|(it, size)| moved.get(it.to).unwrap_or(&0) == size);
        }
        Ok(whole)
    }
}

/// `seats` are ids, each with who should have it. Those that a rival has by now are locked too, so
/// that `retake` need not go back for them.
async fn move_seats(
    tx: &mut Tx,
    show_id: &str,
    mut seats: Vec<(i64, &str)>,
    heirs: &Heirs<'_>,
) -> Result<bool> {
    seats.sort_unstable();
    let (mut moved, now) = (0, tx.now);
    for some in seats.chunks(SEATS_PER_STATEMENT) {
        moved += tx
            .sql(
                "UPDATE seats SET holder = $4 ->> holder, held_until = CAST($5 ->> holder AS BIGINT),
                   freed_at = CASE WHEN held_until > CAST($5 ->> holder AS BIGINT) THEN $6 ELSE freed_at END
                 WHERE show_id = $1 AND holder = $3 ->> CAST(id AS TEXT) AND id = ANY(ARRAY(
                   SELECT id FROM seats WHERE show_id = $1 AND id = ANY($2) ORDER BY id FOR UPDATE))",
            )
            .bind(show_id)
            .bind_list(&Vec::from_iter(some.iter().map(|(id, _)| *id)))
            .bind(Json(BTreeMap::from_iter(some.iter().copied())))
            .bind(Json(&heirs.holders))
            .bind(Json(&heirs.deadlines))
            .bind(now)
            .run()
            .await?;
    }
    Ok(moved == seats.len() as u64)
}
