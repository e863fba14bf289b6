//! The letter for somebody who has lost their tickets.

use super::layout::{Content, Link};
use super::story::Story;
use crate::books::Order;
use crate::context::Context;
use crate::db::Conn;
use crate::language::say;
use crate::problem::Result;

const MAX_LINKS: i64 = 50;

/// The ids of an address's orders that have places in a show to come, the soonest first.
pub async fn coming_orders(conn: &mut Conn, email_key: &str) -> Result<Vec<String>> {
    let now = conn.now;
    let query = conn.sql(
        "SELECT orders.id FROM orders JOIN tickets ON order_id = orders.id
           JOIN shows ON shows.id = tickets.show_id
         WHERE email_key = $1 AND starts_at > $2 AND shows.status <> 'cancelled'
           AND (tickets.status = 'valid'
                OR (tickets.status = 'pending' AND orders.status = 'pending' AND expires_at > $2))
         GROUP BY orders.id ORDER BY min(starts_at), orders.id LIMIT $3",
    );
    query.bind(email_key).bind(now).bind(MAX_LINKS).column().await
}

impl Story {
    pub async fn links(&self, conn: &mut Conn, ctx: &Context) -> Result<Option<Content>> {
        let (voice, mut links) = (self.voice(), Vec::new());
        for id in coming_orders(conn, &self.order.email_key().unwrap_or_default()).await? {
            let order =
                Order { locale: self.order.locale.clone(), ..Order::load(conn, &id).await? };
            let other = Story::load(conn, ctx, order).await?;
            links.push(Link {
                about: Some(other.occasions(&other.shows_ahead())),
                ..other.link(ctx)
            });
        }
        let subject = say!(voice, "mail-links.subject");
        Ok((!links.is_empty()).then(|| Content {
            heading: subject.clone(),
            subject,
            paragraphs: vec![self.greeting(true), say!(voice, "mail-links", count = links.len())],
            links,
            small_print: vec![say!(voice, "mail-links.unasked")],
            ..Content::default()
        }))
    }
}
