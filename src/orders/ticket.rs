//! A ticket and its row.

use serde::Serialize;
use utoipa::ToSchema;

use crate::carts::Item;
use crate::db::{Conn, Tx};
use crate::problem::Result;

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum TicketStatus {
    Pending,
    Valid,
    Void,
}

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Ticket {
    pub id: String,
    /// Differs from the order's once the ticket has moved to another date.
    pub show_id: String,
    #[schema(required)]
    pub seat_id: Option<i64>,
    #[schema(required)]
    pub area_id: Option<i64>,
    pub label: String,
    pub category: String,
    /// A wheelchair place.
    #[schema(required = false)]
    pub accessible: bool,
    pub ticket_type: String,
    /// The price, after `discount`.
    pub amount: i64,
    pub discount: i64,
    pub status: TicketStatus,
    /// The secret that admits. Null until the order is paid.
    #[schema(required)]
    pub code: Option<String>,
}

impl From<Item> for Ticket {
    fn from(item: Item) -> Ticket {
        Ticket {
            id: item.id,
            show_id: item.show_id,
            seat_id: item.seat_id,
            area_id: item.area_id,
            label: item.label,
            category: item.category,
            accessible: item.accessible,
            ticket_type: item.ticket_type,
            amount: item.amount,
            discount: item.discount,
            status: TicketStatus::Pending,
            code: None,
        }
    }
}

impl Ticket {
    pub(super) async fn of_order(conn: &mut Conn, order_id: &str) -> Result<Vec<Ticket>> {
        let query = conn.sql(
            "SELECT tickets.*, COALESCE(accessible, FALSE) AS accessible FROM tickets
               LEFT JOIN seats ON seats.show_id = tickets.show_id AND seats.id = seat_id
             WHERE order_id = $1 ORDER BY position",
        );
        query.bind(order_id).all().await
    }

    /// About 117 random bits.
    pub(super) fn new_code() -> String {
        crate::random::Random::system().code(24)
    }

    /// A link to the door page, so that a phone's own camera app can scan it. The code is in the
    /// fragment, which never reaches a server's log.
    pub(super) fn qr_text(&self, public_url: &str) -> Option<String> {
        let code = self.code.as_ref().filter(|_| self.status == TicketStatus::Valid)?;
        Some(format!("{public_url}/door#{code}"))
    }

    /// The codes are made now and shown once the order is paid, which then needs only one update.
    pub(super) async fn insert_all(tx: &mut Tx, order_id: &str, tickets: &[Ticket]) -> Result<()> {
        let rows: Vec<(&Ticket, i64)> = tickets.iter().zip(1..).collect();
        tx.insert_rows(
            "INSERT INTO tickets (order_id, position, id, status, code, show_id, seat_id, area_id, label,
               category, ticket_type, amount, discount) VALUES {rows}",
            &rows,
            |query, (ticket, position)| {
                query
                    .bind(order_id)
                    .bind(position)
                    .bind(&ticket.id)
                    .bind(ticket.status)
                    .bind(Ticket::new_code())
                    .bind(&ticket.show_id)
                    .bind(ticket.seat_id)
                    .bind(ticket.area_id)
                    .bind(&ticket.label)
                    .bind(&ticket.category)
                    .bind(&ticket.ticket_type)
                    .bind(ticket.amount)
                    .bind(ticket.discount)
            },
        )
        .await
    }
}
