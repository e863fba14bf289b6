//! What an uploaded file changes in the stored plan.

use std::collections::HashMap;

use super::store::{DEFAULT_CATEGORY, PlanRow, bind_seat};
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Code, Result, Unavailable};
use crate::seats::areas::{self, Area};
use crate::seats::holds::Places;
use crate::seats::import::{AreaEntry, PlanFile, SeatEntry};
use crate::seats::{Seat, SeatStatus, layout};
use crate::text;

pub(super) struct Changes {
    base: PlanRow,
    /// The new plan, in file order.
    pub seats: Vec<PlannedSeat>,
    pub areas: Vec<Area>,
    pub removed_seats: Vec<i64>,
    removed_areas: Vec<i64>,
    /// The seats that it drops or blocks.
    must_be_free: Vec<i64>,
    seats_in_use: Vec<Unavailable>,
    areas_in_use: Vec<String>,
}

pub(super) struct PlannedSeat {
    pub id: i64,
    pub entry: SeatEntry,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Added,
    Changed,
    Unchanged,
}

pub(super) struct Stored {
    pub row: PlanRow,
    pub seats: Vec<Seat>,
    pub areas: Vec<Area>,
    pub now: Time,
}

impl Changes {
    pub fn between(stored: Stored, file: &PlanFile, relayout: bool) -> Changes {
        let mut changes = Changes {
            base: stored.row,
            seats: Vec::with_capacity(file.seats.len()),
            areas: Vec::new(),
            removed_seats: Vec::new(),
            removed_areas: Vec::new(),
            must_be_free: Vec::new(),
            seats_in_use: Vec::new(),
            areas_in_use: Vec::new(),
        };
        changes.plan_seats(stored.seats, &file.seats, relayout, stored.now);
        match &file.areas {
            Some(entries) => changes.plan_areas(stored.areas, entries),
            None => changes.areas = stored.areas,
        }
        changes
    }

    fn plan_seats(&mut self, stored: Vec<Seat>, entries: &[SeatEntry], relayout: bool, now: Time) {
        let by_name: HashMap<_, _> = (entries.iter().enumerate())
            .map(|(index, seat)| ((&*seat.section, &*seat.row, &*seat.number), index))
            .collect();
        let mut kept: Vec<Option<(i64, SeatEntry)>> = vec![None; entries.len()];
        for seat in stored {
            let index = by_name.get(&(&*seat.section, &*seat.row, &*seat.number)).copied();
            let (id, status, old) = (seat.id, seat.status(now), seat.into_entry());
            if index.is_none_or(|index| entries[index].blocked > old.blocked) {
                self.must_be_free.push(id);
                if matches!(status, SeatStatus::Held | SeatStatus::Sold) {
                    self.seats_in_use.push(status.refusing(id));
                }
            }
            match index {
                Some(index) => kept[index] = Some((id, old)),
                None => self.removed_seats.push(id),
            }
        }

        let merged = entries.iter().zip(&kept).map(|(entry, kept)| match kept {
            Some((_, old)) => SeatEntry {
                category: entry.category.clone().or_else(|| old.category.clone()),
                position: entry.position.or(old.position.filter(|_| !relayout)),
                accessible: entry.accessible.or(old.accessible),
                blocked: entry.blocked.or(old.blocked),
                note: entry.note.clone().or_else(|| old.note.clone()),
                ..entry.clone()
            },
            None => entry.clone(),
        });
        let merged: Vec<SeatEntry> = merged.collect();
        let positions = layout::place(&merged);

        let mut new_ids = self.base.last_seat_id + 1..;
        for ((mut entry, position), kept) in merged.into_iter().zip(positions).zip(kept) {
            entry.position = Some(position);
            let (id, fate) = match kept {
                Some((id, old)) if old == entry => (id, Fate::Unchanged),
                Some((id, _)) => (id, Fate::Changed),
                None => (new_ids.next().unwrap_or_default(), Fate::Added),
            };
            self.seats.push(PlannedSeat { id, entry, fate });
        }
    }

    fn plan_areas(&mut self, mut stored: Vec<Area>, entries: &[AreaEntry]) {
        let mut new_ids = self.base.last_area_id + 1..;
        for entry in entries {
            let old = stored.extract_if(.., |area| text::same(&area.name, &entry.name)).next();
            let in_use = old.as_ref().map_or(0, |area| area.capacity - area.remaining);
            if in_use > entry.capacity {
                self.areas_in_use.push(entry.name.clone());
            }
            let category = entry.category.as_deref().or(old.as_ref().map(|area| &*area.category));
            self.areas.push(Area {
                id: old.as_ref().map(|area| area.id).or_else(|| new_ids.next()).unwrap_or_default(),
                name: entry.name.clone(),
                category: category.unwrap_or(DEFAULT_CATEGORY).to_owned(),
                capacity: entry.capacity,
                remaining: entry.capacity - in_use,
            });
        }
        for area in stored {
            self.removed_areas.push(area.id);
            if area.remaining < area.capacity {
                self.areas_in_use.push(area.name);
            }
        }
    }

    pub fn count(&self, fate: Fate) -> usize {
        self.seats.iter().filter(|seat| seat.fate == fate).count()
    }

    pub fn categories(&self) -> impl Iterator<Item = &str> {
        let of_seats = self.seats.iter().map(|seat| seat.entry.category.as_deref());
        let of_seats = of_seats.map(|category| category.unwrap_or(DEFAULT_CATEGORY));
        of_seats.chain(self.areas.iter().map(|area| &*area.category))
    }

    pub fn ensure_spares_sales(&self) -> Result<()> {
        let detail = match (self.seats_in_use.len(), self.areas_in_use.first()) {
            (0, None) => return Ok(()),
            (0, Some(area)) => format!("\"{area}\" would have fewer places than are held or sold."),
            (count, _) => {
                format!(
                    "The new plan drops or blocks {count} held or sold seats; see `unavailable`."
                )
            }
        };
        let seats = self.seats_in_use.iter().take(1000).cloned().collect();
        let detail = format!("{detail} Keep them as they are, or free them first.");
        Err(Code::SeatsInUse.because(detail).with_seats(seats, Vec::new()))
    }

    /// False if the plan or its sales have moved on since they were read. The caller rolls back.
    pub async fn apply(&self, tx: &mut Tx, show_id: &str) -> Result<bool> {
        tx.expect_bulk_work();
        let last_area_id =
            self.areas.iter().map(|area| area.id).fold(self.base.last_area_id, i64::max);
        let swapped = tx
            .sql(
                "INSERT INTO plans (show_id, version, layout_version, last_seat_id, last_area_id)
                 VALUES ($1, 1, 1, $3, $4)
                 ON CONFLICT (show_id) DO UPDATE SET version = plans.version + 1,
                   layout_version = plans.layout_version + 1, last_seat_id = $3, last_area_id = $4
                 WHERE plans.version = $2",
            )
            .bind(show_id)
            .bind(self.base.version)
            .bind(self.base.last_seat_id + self.count(Fate::Added) as i64)
            .bind(last_area_id)
            .run()
            .await?;
        if swapped == 0 {
            return Ok(false);
        }

        // Holds and refunds pass no gate, so take the rows in their order before touching any.
        self.touched(show_id).lock(tx).await?;
        let now = tx.now;
        let taken = tx
            .sql("SELECT id FROM seats WHERE show_id = $1 AND id = ANY($2) AND held_until > $3 LIMIT 1")
            .bind(show_id)
            .bind_list(&self.must_be_free)
            .bind(now)
            .value::<i64>();
        if taken.await?.is_some() {
            return Ok(false);
        }
        let remove = tx.sql("DELETE FROM seats WHERE show_id = $1 AND id = ANY($2)");
        remove.bind(show_id).bind_list(&self.removed_seats).run().await?;
        let to_write: Vec<_> =
            self.seats.iter().filter(|seat| seat.fate != Fate::Unchanged).collect();
        tx.insert_rows(
            "INSERT INTO seats (show_id, id, section, row_name, number, category, x, y, accessible, blocked, note)
             VALUES {rows}
             ON CONFLICT (show_id, id) DO UPDATE SET version = seats.version + 1,
               category = excluded.category, x = excluded.x, y = excluded.y,
               accessible = excluded.accessible, blocked = excluded.blocked, note = excluded.note",
            &to_write,
            |query, seat| bind_seat(query, show_id, seat.id, &seat.entry),
        )
        .await?;
        self.apply_areas(tx, show_id).await
    }

    fn touched(&self, show_id: &str) -> Places {
        let mut places = Places::default();
        let changed = self.seats.iter().filter(|seat| seat.fate == Fate::Changed);
        for &id in changed.map(|seat| &seat.id).chain(&self.removed_seats) {
            places.add(show_id, Some(id), None);
        }
        for &id in self.areas.iter().map(|area| &area.id).chain(&self.removed_areas) {
            places.add(show_id, None, Some(id));
        }
        places
    }

    async fn apply_areas(&self, tx: &mut Tx, show_id: &str) -> Result<bool> {
        let mut applied = true;
        for area in &self.areas {
            if area.id > self.base.last_area_id {
                areas::insert(tx, show_id, area).await?;
            } else {
                applied &= areas::update(tx, show_id, area).await?;
            }
        }
        for &area_id in &self.removed_areas {
            applied &= areas::remove(tx, show_id, area_id).await?;
        }
        Ok(applied)
    }
}
