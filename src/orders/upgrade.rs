//! Giving the orders that an earlier release stored what SQL cannot work out: lines and name keys.
//! Each short write takes its orders off the list, so a server that is stopped carries on from there.

use std::time::{Duration, Instant};

use super::load::load_parts;
use super::rows::{self, changed};
use super::search::fill_in_name_keys;
use crate::books::Order;
use crate::db::{Conn, Db, Tx};
use crate::problem::Result;

const ORDERS_PER_WRITE: i64 = 1000;
const BETWEEN_LOG_LINES: Duration = Duration::from_secs(5);

pub async fn upgrade(db: &Db) -> Result<()> {
    let total = orders_left(&mut db.report().await?).await?;
    if total > 0 {
        tracing::info!(total, "upgrading the stored orders; it is safe to stop and start again");
        let (mut done, mut logged) = (0, Instant::now());
        while let more @ 1.. = db.write("upgrade_orders", replay_some).await? {
            done += more;
            if logged.elapsed() >= BETWEEN_LOG_LINES {
                tracing::info!(done, total, "upgrading the stored orders");
                logged = Instant::now();
            }
        }
        tracing::info!(total, "the stored orders have their lines");
    }
    fill_in_name_keys(db).await
}

pub async fn has_unfinished_upgrade(conn: &mut Conn) -> Result<bool> {
    Ok(orders_left(conn).await? > 0)
}

async fn orders_left(conn: &mut Conn) -> Result<i64> {
    Ok(conn.sql("SELECT count(*) FROM orders_without_lines").value().await?.unwrap_or_default())
}

/// Replicas that start together wait for each other's locks here, so none serves before the list is
/// empty. No version is raised, as a client's tag is still good for what it has read.
async fn replay_some(tx: &mut Tx) -> Result<usize> {
    tx.expect_bulk_work();
    let ids = tx.sql(
        "DELETE FROM orders_without_lines WHERE id = ANY(ARRAY(
           SELECT id FROM orders_without_lines ORDER BY id LIMIT $1 FOR UPDATE))
         RETURNING id",
    );
    let ids: Vec<String> = ids.bind(ORDERS_PER_WRITE).column().await?;
    let orders = tx.sql("SELECT * FROM orders WHERE id = ANY($1) ORDER BY id");
    let mut orders: Vec<Order> = orders.bind_list(&ids).all().await?;
    load_parts(tx, &mut orders).await?;
    orders.iter_mut().for_each(Order::replay);

    let lines: Vec<_> = orders.iter().flat_map(|it| changed(it, &it.lines, &[])).collect();
    rows::add_lines(tx, &lines).await?;
    let shares: Vec<_> = orders.iter().flat_map(|it| changed(it, &it.allocations, &[])).collect();
    rows::put_allocations(tx, &shares).await?;
    for order in orders.iter().filter(|order| order.stored_balance() != 0) {
        let update = tx.sql("UPDATE orders SET balance = $2 WHERE id = $1");
        update.bind(&order.id).bind(order.stored_balance()).run().await?;
    }
    Ok(ids.len())
}
