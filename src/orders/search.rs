//! What an order is found by.

use crate::books::Order;
use crate::db::{Db, Tx};
use crate::problem::Result;
use crate::text;
use crate::text::names;

const ORDERS_PER_WRITE: i64 = 1000;

impl Order {
    /// The name, every address and the reference, as they were typed but for case.
    pub(super) fn search_text(&self) -> String {
        let earlier = self.email_changes.iter().map(|change| &change.previous_email);
        let parts = [&self.buyer.name, &self.buyer.email].into_iter().chain(earlier).flatten();
        Vec::from_iter(parts.chain([&self.reference]).map(|part| text::fold(part))).join("\n")
    }

    /// Apart from `search_text`, because a door key may search names and never addresses.
    pub(super) fn name_key(&self) -> String {
        names::search_key(self.buyer.name.as_deref().unwrap_or_default())
    }
}

/// For orders that an earlier release stored. Short writes keep what is done if the server stops.
pub async fn fill_in_name_keys(db: &Db) -> Result<()> {
    if any_lacks_a_key(db).await? {
        tracing::info!("preparing the names of stored orders for search");
        while db.write("fill_in_name_keys", fill_in_some).await? > 0 {}
    }
    Ok(())
}

async fn any_lacks_a_key(db: &Db) -> Result<bool> {
    let mut conn = db.read().await?;
    let first = conn.sql("SELECT id FROM orders WHERE name_key IS NULL ORDER BY id LIMIT 1");
    Ok(first.value::<String>().await?.is_some())
}

/// The rows are locked as they are read, or a buyer whom another replica erased in between would get
/// a key again. No version is raised, as nothing that the API shows has changed.
async fn fill_in_some(tx: &mut Tx) -> Result<usize> {
    let orders = tx.sql(
        "SELECT id, COALESCE(buyer_name, '') FROM orders WHERE name_key IS NULL
         ORDER BY id LIMIT $1 FOR NO KEY UPDATE",
    );
    let orders: Vec<(String, String)> = orders.bind(ORDERS_PER_WRITE).all().await?;
    tx.insert_rows(
        "WITH keys (id, name_key) AS (VALUES {rows})
         UPDATE orders SET name_key = keys.name_key FROM keys WHERE orders.id = keys.id",
        &orders,
        |query, (id, name)| query.bind(id).bind(names::search_key(name)),
    )
    .await?;
    Ok(orders.len())
}
