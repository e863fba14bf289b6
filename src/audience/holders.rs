//! Who has a valid ticket for a show.

use crate::db::Conn;
use crate::problem::Result;

/// The ids of the orders that mail can reach, and how many it cannot.
pub async fn holders(conn: &mut Conn, show_id: &str) -> Result<(Vec<String>, i64)> {
    let query = conn.sql(
        "SELECT id, buyer_email IS NOT NULL FROM orders
         WHERE id IN (SELECT order_id FROM tickets WHERE show_id = $1 AND status = 'valid')",
    );
    let orders: Vec<(String, bool)> = query.bind(show_id).all().await?;
    let (with, without): (Vec<_>, Vec<_>) = orders.into_iter().partition(|(_, has)| *has);
    Ok((with.into_iter().map(|(id, _)| id).collect(), without.len() as i64))
}
