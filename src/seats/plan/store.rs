//! The plan's own row, and whole-plan queries.

use crate::db::{Conn, Tx};
use crate::http::ETag;
use crate::problem::Result;
use crate::seats::areas;

/// All zero before the first upload.
#[derive(Clone, Copy, Default, sqlx::FromRow)]
pub(super) struct PlanRow {
    pub version: i64,
    pub last_seat_id: i64,
    pub last_area_id: i64,
}

impl PlanRow {
    pub async fn load(conn: &mut Conn, show_id: &str) -> Result<PlanRow> {
        let row =
            conn.sql("SELECT * FROM plans WHERE show_id = $1").bind(show_id).optional().await?;
        Ok(row.unwrap_or_default())
    }

    /// The tags of the plain and the compressed form. One strong tag may not cover both.
    pub fn etags(self) -> [String; 2] {
        [ETag::from(self.version).to_string(), format!("\"{}.gzip\"", self.version)]
    }
}

/// Gives the plan a new tag after its seats were edited.
pub async fn touch(tx: &mut Tx, show_id: &str, layout_changed: bool) -> Result<()> {
    tx.sql("UPDATE plans SET version = version + 1, layout_version = layout_version + $2 WHERE show_id = $1")
        .bind(show_id)
        .bind(i64::from(layout_changed))
        .run()
        .await
        .map(drop)
}

pub const DEFAULT_CATEGORY: &str = "Standard";

/// Of seats and areas, in every spelling that the plan uses.
pub async fn categories(conn: &mut Conn, show_id: &str) -> Result<Vec<String>> {
    conn.sql(
        "SELECT category FROM seats WHERE show_id = $1
         UNION SELECT category FROM areas WHERE show_id = $1",
    )
    .bind(show_id)
    .column()
    .await
}

pub async fn seat_count(conn: &mut Conn, show_id: &str) -> Result<i64> {
    let count = conn.sql("SELECT count(*) FROM seats WHERE show_id = $1").bind(show_id).value();
    Ok(count.await?.unwrap_or(0))
}

/// With blocks and notes, and without sales.
pub async fn copy(tx: &mut Tx, from: &str, to: &str) -> Result<()> {
    tx.expect_bulk_work();
    let copies = [
        "INSERT INTO plans (show_id, version, layout_version, last_seat_id, last_area_id)
         SELECT $2, 1, 1, last_seat_id, last_area_id FROM plans WHERE show_id = $1",
        "INSERT INTO seats (show_id, id, section, row_name, number, category, x, y, accessible, blocked, note)
         SELECT $2, id, section, row_name, number, category, x, y, accessible, blocked, note
         FROM seats WHERE show_id = $1 ORDER BY id",
    ];
    for sql in copies {
        tx.sql(sql).bind(from).bind(to).run().await?;
    }
    for area in areas::of_show(tx, from).await? {
        areas::insert(tx, to, &area).await?;
    }
    Ok(())
}

/// Removes the seats and the areas' counters, in lock order.
pub async fn delete(tx: &mut Tx, show_id: &str) -> Result<()> {
    tx.expect_bulk_work();
    for sql in [
        "DELETE FROM seats WHERE show_id = $1 AND id = ANY(ARRAY(
           SELECT id FROM seats WHERE show_id = $1 ORDER BY id FOR UPDATE))",
        "DELETE FROM quotas WHERE id = ANY(ARRAY(
           SELECT id FROM quotas WHERE id IN (SELECT quota_id FROM areas WHERE show_id = $1)
           ORDER BY id FOR UPDATE))",
    ] {
        tx.sql(sql).bind(show_id).run().await?;
    }
    Ok(())
}
