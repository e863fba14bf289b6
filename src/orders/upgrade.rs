//! Giving the orders that an earlier release stored what SQL cannot work out: lines and search keys.
//! Each short write takes its orders off the list, so a server that is stopped carries on from there.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;

use super::load::load_parts;
use super::rows::{self, changed};
use crate::books::Order;
use crate::db::{Conn, Db, Tx};
use crate::mail;
use crate::problem::Result;
use crate::text::names;

const ORDERS_PER_WRITE: i64 = 1000;
const BETWEEN_LOG_LINES: Duration = Duration::from_secs(5);

const WITHOUT_LINES: &str = "SELECT count(*) FROM orders_without_lines";
const WITHOUT_NAME_KEY: &str = "SELECT count(*) FROM orders WHERE name_key IS NULL";

/// Returns how many orders it dealt with.
type Step = for<'tx> fn(&'tx mut Tx) -> BoxFuture<'tx, Result<usize>>;

pub async fn upgrade(db: &Db) -> Result<()> {
    fill_in(db, "lines", WITHOUT_LINES, |tx| Box::pin(replay_some(tx))).await?;
    fill_in(db, "search keys", WITHOUT_NAME_KEY, |tx| Box::pin(key_some_names(tx))).await
}

pub async fn has_unfinished_upgrade(conn: &mut Conn) -> Result<bool> {
    Ok(conn.sql(WITHOUT_LINES).value::<i64>().await? > Some(0))
}

async fn fill_in(db: &Db, what: &str, count: &'static str, step: Step) -> Result<()> {
    let total = db.report().await?.sql(count).value::<i64>().await?;
    let Some(total @ 1..) = total else { return Ok(()) };
    tracing::info!(
        total,
        "giving the stored orders their {what}; it is safe to stop and start again"
    );
    let (mut done, mut logged) = (0, Instant::now());
    while let more @ 1.. = db.write("upgrade_orders", async move |tx| step(tx).await).await? {
        done += more;
        if logged.elapsed() >= BETWEEN_LOG_LINES {
            tracing::info!(done, total, "giving the stored orders their {what}");
            logged = Instant::now();
        }
    }
    Ok(())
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
    let shows: HashSet<String> = HashSet::from_iter(tx.sql("SELECT id FROM shows").column().await?);
    for order in &mut orders {
        // Storage version 5 let a show be deleted once the tickets moved to it were void. Their lines
        // go to the show that sold them, or no report would list the order.
        for ticket in order.tickets.iter_mut().filter(|it| !shows.contains(&it.show_id)) {
            ticket.show_id.clone_from(&order.first_show_id);
        }
        order.replay();
    }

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

/// The rows are locked as they are read, or a buyer whom another replica erased in between would get
/// a key again. No version is raised, as nothing that the API shows has changed.
async fn key_some_names(tx: &mut Tx) -> Result<usize> {
    let orders = tx.sql(
        "SELECT id, COALESCE(buyer_name, ''), buyer_email FROM orders WHERE name_key IS NULL
         ORDER BY id LIMIT $1 FOR NO KEY UPDATE",
    );
    let orders: Vec<(String, String, Option<String>)> = orders.bind(ORDERS_PER_WRITE).all().await?;
    tx.rows(
        "WITH keys (id, name_key, email_key) AS (VALUES {rows})
         UPDATE orders SET name_key = keys.name_key, email_key = keys.email_key
         FROM keys WHERE orders.id = keys.id",
        &orders,
    )
    .column(|(id, ..)| id)
    .column(|(_, name, _)| names::search_key(name))
    .column(|(.., email)| email.as_deref().map(mail::address_key))
    .run()
    .await?;
    Ok(orders.len())
}
