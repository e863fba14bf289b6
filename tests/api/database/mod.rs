//! What lies between the server and its data: locks, poolers, networks and disks.

mod files;
mod lock_order;
mod pooler;
mod silence;

use crate::support::*;

async fn postgres() -> Option<Database> {
    let database = Database::new().await;
    if !database.is_postgres() {
        skipped("it needs PostgreSQL in TEST_DATABASE_URL");
    }
    database.is_postgres().then_some(database)
}
