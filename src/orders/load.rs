//! Reading orders with their parts: a query for each kind of part, however many orders there are.

use std::collections::HashMap;

use crate::books::{Allocation, Invoice, Line, Order, Payment, Refund, Ticket};
use crate::db::{Conn, Db, Json, Row};
use crate::problem::{Problem, Result};

#[derive(sqlx::FromRow)]
struct Part<T> {
    order_id: String,
    #[sqlx(flatten)]
    part: T,
}

impl<'r, R: sqlx::Row> sqlx::FromRow<'r, R> for Invoice
where
    &'r str: sqlx::ColumnIndex<R>,
    Json<Invoice>: sqlx::Decode<'r, R::Database> + sqlx::Type<R::Database>,
{
    fn from_row(row: &'r R) -> sqlx::Result<Invoice> {
        row.try_get("document").map(|Json(invoice)| invoice)
    }
}

impl Order {
    pub async fn read(db: &Db, id: &str) -> Result<Order> {
        Order::load(&mut db.snapshot().await?, id).await
    }

    pub async fn load(conn: &mut Conn, id: &str) -> Result<Order> {
        let mut orders = conn.sql("SELECT * FROM orders WHERE id = $1").bind(id).all().await?;
        load_parts(conn, &mut orders).await?;
        let mut order = orders.pop().ok_or_else(|| Problem::not_found("order"))?;
        order.expire_by(conn.now);
        Ok(order)
    }
}

pub(super) async fn load_parts(conn: &mut Conn, orders: &mut [Order]) -> Result<()> {
    let tickets = "SELECT tickets.*, COALESCE(accessible, FALSE) AS accessible FROM tickets
           LEFT JOIN seats ON seats.show_id = tickets.show_id AND seats.id = seat_id
         WHERE order_id = ANY($1) ORDER BY order_id, position";
    fill::<Ticket>(conn, orders, tickets, |_| true, |order| &mut order.tickets).await?;
    let lines = "SELECT order_id, kind, cause, show_id, ticket_id, quantity, amount, tax,
           tax_basis_points, created_at
         FROM lines WHERE order_id = ANY($1) ORDER BY order_id, position";
    fill::<Line>(conn, orders, lines, |_| true, |order| &mut order.lines).await?;
    let payments = "SELECT * FROM payments WHERE order_id = ANY($1) ORDER BY order_id, id";
    fill::<Payment>(conn, orders, payments, |_| true, |order| &mut order.payments).await?;
    let refunds = "SELECT * FROM refunds WHERE order_id = ANY($1) ORDER BY order_id, id";
    fill::<Refund>(conn, orders, refunds, has_had_money, |order| &mut order.refunds).await?;
    let invoices = "SELECT order_id, document FROM invoices WHERE order_id = ANY($1) ORDER BY order_id, position";
    fill::<Invoice>(conn, orders, invoices, |order| order.invoiced, |order| &mut order.invoices)
        .await
}

pub(super) async fn load_allocations(conn: &mut Conn, orders: &mut [Order]) -> Result<()> {
    let sql = "SELECT * FROM allocations WHERE order_id = ANY($1) ORDER BY order_id, position";
    fill::<Allocation>(conn, orders, sql, has_had_money, |order| &mut order.allocations).await
}

/// A free order can have refunds, of nothing, though it has no payment.
fn has_had_money(order: &Order) -> bool {
    order.has_been_paid() || !order.payments.is_empty()
}

async fn fill<T>(
    conn: &mut Conn,
    orders: &mut [Order],
    sql: &'static str,
    can_have_any: fn(&Order) -> bool,
    list: fn(&mut Order) -> &mut Vec<T>,
) -> Result<()>
where
    Part<T>: Row,
{
    let wanted = orders.iter_mut().filter(|order| can_have_any(order));
    let mut by_id: HashMap<_, _> = wanted.map(|order| (order.id.clone(), order)).collect();
    let ids: Vec<_> = by_id.keys().cloned().collect();
    if ids.is_empty() {
        return Ok(());
    }
    for Part { order_id, part } in conn.sql(sql).bind_list(&ids).all().await? {
        if let Some(order) = by_id.get_mut(&order_id) {
            list(order).push(part);
        }
    }
    Ok(())
}
