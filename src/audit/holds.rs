//! Unpaid holds, compared both ways with what carts and orders say that they have.
//!
//! This is not SQL because a cart's items are JSON, which the two databases unpack differently.

use std::collections::{BTreeMap, BTreeSet};

use crate::carts::Item;
use crate::clock::Time;
use crate::db::{Conn, Json};
use crate::problem::Result;

type Breaches = fn(&Unpaid) -> Vec<String>;

pub const INVARIANTS: &[(&str, Breaches)] = &[
    ("an open cart holds its seats", |unpaid| unpaid.not_held(&unpaid.carts, Kind::Seat)),
    ("a pending order holds its seats", |unpaid| unpaid.not_held(&unpaid.orders, Kind::Seat)),
    ("an open cart holds its standing places", |unpaid| unpaid.not_held(&unpaid.carts, Kind::Area)),
    ("a pending order holds its standing places", |unpaid| {
        unpaid.not_held(&unpaid.orders, Kind::Area)
    }),
    ("a held seat is in its holder's cart or order", |unpaid| unpaid.unclaimed(Kind::Seat)),
    ("held standing places are in their holder's cart or order", |unpaid| {
        unpaid.unclaimed(Kind::Area)
    }),
];

/// Only what outlasts `soon`, and so is live by every replica's clock.
pub struct Unpaid {
    held: Tally,
    carts: Tally,
    orders: Tally,
    /// Orders with an open payment, whose holds may outlast their deadline.
    in_grace: Tally,
}

impl Unpaid {
    pub async fn load(conn: &mut Conn, soon: Time) -> Result<Unpaid> {
        let held = conn.sql(
            "SELECT COALESCE(holder, 'nobody'), show_id, id, NULL, CAST(1 AS BIGINT), held_until
             FROM seats WHERE held_until > $1 AND held_until < $2
             UNION ALL SELECT holder, show_id, NULL, id, quantity, held_until
             FROM areas JOIN quota_holds USING (quota_id)
             WHERE held_until > $1 AND held_until < $2 AND quantity > 0",
        );
        let held = Tally::of(held.bind(soon).bind(Time::FOREVER).all::<Row>().await?);

        // A cart can outlive the seats of a show that is deleted.
        let shows = BTreeSet::from_iter(conn.sql("SELECT id FROM shows").column::<String>().await?);
        let carts = conn.sql(
            "SELECT id, items, expires_at FROM carts WHERE order_id IS NULL AND expires_at > $1",
        );
        let carts: Vec<(String, Json<Vec<Item>>, Time)> = carts.bind(soon).all().await?;
        let carts = Tally::of(carts.into_iter().flat_map(|(id, Json(items), until)| {
            let row =
                move |item: Item| (id.clone(), item.show_id, item.seat_id, item.area_id, 1, until);
            items.into_iter().filter(|item| shows.contains(&item.show_id)).map(row)
        }));

        let orders = conn.sql(
            "SELECT order_id, tickets.show_id, seat_id, area_id, CAST(1 AS BIGINT), expires_at
             FROM orders JOIN tickets ON order_id = orders.id
             WHERE orders.status = 'pending' AND tickets.status = 'pending' AND expires_at > $1",
        );
        let orders = Tally::of(orders.bind(soon).all::<Row>().await?);

        let in_grace = conn.sql(
            "SELECT orders.id, tickets.show_id, seat_id, area_id, CAST(1 AS BIGINT), CAST($1 AS BIGINT)
             FROM orders JOIN tickets ON order_id = orders.id
             WHERE orders.status IN ('pending', 'expired') AND tickets.status = 'pending'
               AND orders.id IN (SELECT order_id FROM payments WHERE status = 'pending')",
        );
        let in_grace = Tally::of(in_grace.bind(Time::FOREVER).all::<Row>().await?);
        Ok(Unpaid { held, carts, orders, in_grace })
    }

    fn not_held(&self, claims: &Tally, kind: Kind) -> Vec<String> {
        let short = claims.not_covered(kind, &[&self.held]);
        short
            .iter()
            .map(|Stake { holder, id, .. }| format!("{holder} {} {id}", kind.name()))
            .collect()
    }

    fn unclaimed(&self, kind: Kind) -> Vec<String> {
        let stray = self.held.not_covered(kind, &[&self.carts, &self.orders, &self.in_grace]);
        let row = |Stake { holder, show_id, id, .. }: &Stake| {
            format!("{show_id} {} {id} held by {holder}", kind.name())
        };
        stray.into_iter().map(row).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Seat,
    Area,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Kind::Seat => "seat",
            Kind::Area => "area",
        }
    }
}

/// One holder's part in a seat or an area.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stake {
    holder: String,
    show_id: String,
    kind: Kind,
    id: i64,
}

/// How many places each stake has, and until when.
struct Tally(BTreeMap<Stake, (i64, Time)>);

/// Holder, show, seat, area, quantity and deadline.
type Row = (String, String, Option<i64>, Option<i64>, i64, Time);

impl Tally {
    fn of(rows: impl IntoIterator<Item = Row>) -> Tally {
        let mut stakes = BTreeMap::new();
        for (holder, show_id, seat_id, area_id, quantity, until) in rows {
            let kind = if seat_id.is_some() { Kind::Seat } else { Kind::Area };
            let stake = Stake { holder, show_id, kind, id: seat_id.or(area_id).unwrap_or(0) };
            stakes.entry(stake).or_insert((0, until)).0 += quantity;
        }
        Tally(stakes)
    }

    /// The stakes for which none of `others` has as many places for as long.
    fn not_covered(&self, kind: Kind, others: &[&Tally]) -> Vec<&Stake> {
        let short = self.0.iter().filter(|&(stake, (quantity, until))| {
            let mut theirs = others.iter().filter_map(|other| other.0.get(stake));
            stake.kind == kind && !theirs.any(|(has, ends)| has >= quantity && ends >= until)
        });
        short.map(|(stake, _)| stake).collect()
    }
}
