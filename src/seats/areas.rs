//! Standing areas: a name and a category over a quota.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::quota;
use crate::db::{Conn, Tx};
use crate::problem::Result;
use crate::quota_remaining;

#[derive(Clone, PartialEq, Serialize, ToSchema, sqlx::FromRow)]
pub struct Area {
    pub id: i64,
    pub name: String,
    pub category: String,
    pub capacity: i64,
    #[serde(skip)]
    pub remaining: i64,
}

/// Sorts before a promo code's id, which keeps the lock order: areas, then promo code.
pub fn quota_id(show_id: &str, area_id: i64) -> String {
    format!("area_{show_id}_{area_id}")
}

pub async fn of_show(conn: &mut Conn, show_id: &str) -> Result<Vec<Area>> {
    let now = conn.now;
    conn.sql(concat!(
        "SELECT areas.id, name, category, capacity, ",
        quota_remaining!(),
        " AS remaining FROM areas JOIN quotas ON quotas.id = quota_id
         WHERE show_id = $2 ORDER BY areas.id"
    ))
    .bind(now)
    .bind(show_id)
    .all()
    .await
}

/// Each area's name and category, by its id.
pub type Names = HashMap<i64, (String, String)>;

pub async fn names(conn: &mut Conn, show_id: &str) -> Result<Names> {
    let query = conn.sql("SELECT id, name, category FROM areas WHERE show_id = $1").bind(show_id);
    let areas: Vec<(i64, String, String)> = query.all().await?;
    Ok(areas.into_iter().map(|(id, name, category)| (id, (name, category))).collect())
}

pub(super) async fn insert(tx: &mut Tx, show_id: &str, area: &Area) -> Result<()> {
    let quota_id = quota_id(show_id, area.id);
    quota::create(tx, &[&quota_id], area.capacity).await?;
    tx.sql("INSERT INTO areas (show_id, id, name, category, quota_id) VALUES ($1, $2, $3, $4, $5)")
        .bind(show_id)
        .bind(area.id)
        .bind(&area.name)
        .bind(&area.category)
        .bind(quota_id)
        .run()
        .await
        .map(drop)
}

/// False if more than the new capacity is in use.
pub(super) async fn update(tx: &mut Tx, show_id: &str, area: &Area) -> Result<bool> {
    let update = tx.sql("UPDATE areas SET name = $3, category = $4 WHERE show_id = $1 AND id = $2");
    update.bind(show_id).bind(area.id).bind(&area.name).bind(&area.category).run().await?;
    quota::resize(tx, &quota_id(show_id, area.id), area.capacity).await
}

/// False if any place is in use.
pub(super) async fn remove(tx: &mut Tx, show_id: &str, area_id: i64) -> Result<bool> {
    let quota_id = quota_id(show_id, area_id);
    quota::reclaim(tx, &quota_id).await?;
    let delete = tx.sql("DELETE FROM quotas WHERE id = $1 AND remaining = capacity");
    Ok(delete.bind(quota_id).run().await? == 1)
}
