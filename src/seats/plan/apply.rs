//! Writes the changes, unless the plan or its sales have moved on.

use super::changes::{Changes, Fate};
use super::store::DEFAULT_CATEGORY;
use crate::db::Tx;
use crate::problem::Result;
use crate::seats::areas;
use crate::seats::places::Places;

impl Changes {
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
        tx.rows(
            "INSERT INTO seats (show_id, id, section, row_name, number, category, x, y, accessible, blocked, note)
             VALUES {rows}
             ON CONFLICT (show_id, id) DO UPDATE SET version = seats.version + 1,
               section = excluded.section, row_name = excluded.row_name, number = excluded.number,
               category = excluded.category, x = excluded.x, y = excluded.y,
               accessible = excluded.accessible, blocked = excluded.blocked, note = excluded.note",
            &to_write)
.column(|_| show_id)
.column(|seat| seat.id)
.column(|seat| &seat.entry.section)
.column(|seat| &seat.entry.row)
.column(|seat| &seat.entry.number)
.column(|seat| seat.entry.category.as_deref().unwrap_or(DEFAULT_CATEGORY))
.column(|seat| seat.entry.position.unwrap_or_default().x)
.column(|seat| seat.entry.position.unwrap_or_default().y)
.column(|seat| seat.entry.accessible.unwrap_or_default())
.column(|seat| seat.entry.blocked.unwrap_or_default())
.column(|seat| seat.entry.note.as_deref().unwrap_or_default())
.run()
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
