//! What an uploaded file changes in the stored plan.

use std::collections::{BTreeMap, HashSet};

use super::store::{DEFAULT_CATEGORY, PlanRow};
use crate::clock::Time;
use crate::plans::import::{AreaEntry, Lookalike, PlanFile, SeatEntry};
use crate::plans::layout;
use crate::plans::names::{Name, pair_up};
use crate::problem::Checks;
use crate::problem::{Code, Result, Unavailable};
use crate::seats::areas::Area;
use crate::seats::{Seat, SeatStatus};
use crate::text;

#[derive(Default)]
pub(super) struct Changes {
    pub base: PlanRow,
    /// The new plan, in file order.
    pub seats: Vec<PlannedSeat>,
    pub areas: Vec<Area>,
    pub removed_seats: Vec<i64>,
    pub removed_areas: Vec<i64>,
    /// The seats that it drops or blocks.
    pub must_be_free: Vec<i64>,
    /// How many held or sold places go from one category to another.
    pub recategorised: BTreeMap<[String; 2], usize>,
    /// With their labels.
    seats_in_use: Vec<(Unavailable, String)>,
    /// Ids and names.
    areas_in_use: Vec<(i64, String)>,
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

impl Stored {
    /// A plan that has both of two lookalikes may keep them, so that its own export uploads.
    fn excuse(&self, lookalikes: &[Lookalike]) -> Result<()> {
        if lookalikes.is_empty() {
            return Ok(());
        }
        let areas = self.areas.iter().map(|area| Name::area(&area.name));
        let stored: HashSet<_> = self.seats.iter().map(Seat::name).chain(areas).collect();
        let mut checks = Checks::default();
        for Lookalike { names, fault } in lookalikes {
            if !names.iter().all(|name| stored.contains(name)) {
                checks.add(fault.clone());
            }
        }
        checks.finish()
    }
}

impl Changes {
    pub fn between(stored: Stored, file: &PlanFile, relayout: bool) -> Result<Changes> {
        stored.excuse(&file.lookalikes)?;
        let mut changes = Changes { base: stored.row, ..Changes::default() };
        changes.plan_seats(stored.seats, &file.seats, relayout, stored.now);
        match &file.areas {
            Some(entries) => changes.plan_areas(stored.areas, entries),
            None => changes.areas = stored.areas,
        }
        Ok(changes)
    }

    fn plan_seats(&mut self, stored: Vec<Seat>, entries: &[SeatEntry], relayout: bool, now: Time) {
        let listed: Vec<_> = entries.iter().map(SeatEntry::name).collect();
        let indexes = pair_up(&stored.iter().map(Seat::name).collect::<Vec<_>>(), &listed);
        let mut kept: Vec<Option<(i64, SeatEntry)>> = vec![None; entries.len()];
        for (seat, index) in stored.into_iter().zip(indexes) {
            let (entry, status) = (index.map(|index| &entries[index]), seat.status(now));
            let in_use = matches!(status, SeatStatus::Held | SeatStatus::Sold);
            if entry.is_none_or(|entry| entry.blocked > Some(seat.blocked)) {
                self.must_be_free.push(seat.id);
                if in_use {
                    self.seats_in_use.push((status.refusing(seat.id), seat.label.clone()));
                }
            }
            let category = entry.and_then(|entry| entry.category.as_deref());
            self.recategorise(usize::from(in_use), &seat.category, category);
            match index {
                Some(index) => kept[index] = Some((seat.id, seat.into_entry())),
                None => self.removed_seats.push(seat.id),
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

    fn plan_areas(&mut self, stored: Vec<Area>, entries: &[AreaEntry]) {
        let listed: Vec<_> = entries.iter().map(|entry| Name::area(&entry.name)).collect();
        let names: Vec<_> = stored.iter().map(|area| Name::area(&area.name)).collect();
        let mut kept = vec![None; entries.len()];
        for (area, index) in stored.into_iter().zip(pair_up(&names, &listed)) {
            let (entry, in_use) =
                (index.map(|index| &entries[index]), area.capacity - area.remaining);
            if in_use > entry.map_or(0, |entry| entry.capacity) {
                self.areas_in_use.push((area.id, area.name.clone()));
            }
            let category = entry.and_then(|entry| entry.category.as_deref());
            self.recategorise(in_use as usize, &area.category, category);
            match index {
                Some(index) => kept[index] = Some(area),
                None => self.removed_areas.push(area.id),
            }
        }

        let mut new_ids = self.base.last_area_id + 1..;
        for (entry, old) in entries.iter().zip(kept) {
            let in_use = old.as_ref().map_or(0, |area| area.capacity - area.remaining);
            let category = entry.category.as_deref().or(old.as_ref().map(|area| &*area.category));
            self.areas.push(Area {
                id: old.as_ref().map(|area| area.id).or_else(|| new_ids.next()).unwrap_or_default(),
                name: entry.name.clone(),
                category: category.unwrap_or(DEFAULT_CATEGORY).to_owned(),
                capacity: entry.capacity,
                remaining: entry.capacity - in_use,
            });
        }
    }

    fn recategorise(&mut self, in_use: usize, from: &str, to: Option<&str>) {
        if let Some(to) = to.filter(|to| in_use > 0 && !text::same(from, to)) {
            *self.recategorised.entry([from.into(), to.into()]).or_default() += in_use;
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
        let detail = match (self.seats_in_use.first(), self.areas_in_use.first()) {
            (None, None) => return Ok(()),
            (None, Some((_, name))) => {
                format!("\"{name}\" would have fewer places than are held or sold.")
            }
            (Some((_, label)), _) => format!(
                "The new plan drops or blocks seats that are held or sold: {} in all, starting \
                 with \"{label}\".",
                self.seats_in_use.len()
            ),
        };
        let seats = self.seats_in_use.iter().take(1000).map(|(seat, _)| seat.clone()).collect();
        let detail = format!("{detail} Keep them as they are, or free them first.");
        let mut problem = Code::SeatsInUse.because(detail).with_seats(seats, Vec::new());
        problem.document.unavailable_areas =
            Some(self.areas_in_use.iter().map(|it| it.0).collect());
        Err(problem)
    }
}
