//! A cart and its row.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::buyer::Buyer;
use crate::clock::Time;
use crate::db::{Conn, Json, Tx};
use crate::http::IfMatch;
use crate::metadata::Metadata;
use crate::pricing::{Cost, PromoTerms};
use crate::problem::{Code, Problem, Result};
use crate::seats::holds::Places;
use crate::shows::Terms;
use crate::terms_columns;

/// An ended cart stays readable this long.
const KEPT_SECONDS: i64 = 48 * 3600;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum CartStatus {
    #[default]
    Open,
    CheckedOut,
    Expired,
}

/// A seat or a standing place, priced when it was held. The cart's row has it as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub show_id: String,
    pub seat_id: Option<i64>,
    pub area_id: Option<i64>,
    pub label: String,
    pub category: String,
    #[serde(default)]
    pub accessible: bool,
    pub ticket_type: String,
    #[serde(flatten)]
    pub cost: Cost,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub substitute_for: Option<i64>,
}

pub fn places_of<'i>(items: impl IntoIterator<Item = &'i Item>) -> Places {
    let mut places = Places::default();
    for item in items {
        places.add(&item.show_id, item.seat_id, item.area_id);
    }
    places
}

#[derive(Clone, sqlx::FromRow)]
pub struct Cart {
    pub id: String,
    pub version: i64,
    pub show_id: String,
    #[sqlx(skip)]
    pub status: CartStatus,
    #[sqlx(json)]
    pub items: Vec<Item>,
    pub donation: i64,
    pub currency: String,
    pub expires_at: Time,
    #[sqlx(flatten)]
    pub buyer: Buyer,
    pub order_id: Option<String>,
    #[sqlx(json(nullable))]
    pub promo: Option<PromoTerms>,
    pub client: Option<String>,
    /// Made from an unpaid order, whose deadline it keeps.
    pub reopened: bool,
    #[sqlx(json)]
    pub metadata: Metadata,
}

#[derive(Clone, sqlx::FromRow)]
struct CartWithTerms {
    #[sqlx(flatten)]
    cart: Cart,
    #[sqlx(flatten)]
    terms: Terms,
}

macro_rules! carts_with_terms {
    ($which:literal) => {
        concat!(
            "SELECT carts.*, ",
            terms_columns!(),
            " FROM carts JOIN shows ON shows.id = carts.show_id WHERE carts.id = ",
            $which
        )
    };
}

impl Cart {
    pub fn new(id: String, show_id: &str, terms: &Terms, now: Time) -> Cart {
        Cart {
            id,
            show_id: show_id.to_owned(),
            status: CartStatus::Open,
            items: Vec::new(),
            donation: 0,
            currency: terms.currency.clone(),
            expires_at: now.plus_seconds(terms.hold_seconds),
            buyer: Buyer::default(),
            order_id: None,
            version: 1,
            promo: None,
            client: None,
            reopened: false,
            metadata: Metadata::default(),
        }
    }

    /// For new carts that differ only in their ids, and seldom in their metadata.
    pub(super) async fn insert_alike(tx: &mut Tx, carts: Vec<&Cart>) -> Result<()> {
        let Some(first) = carts.first() else { return Ok(()) };
        let ids: Vec<&str> = carts.iter().map(|cart| &*cart.id).collect();
        tx.sql(
            "INSERT INTO carts (id, show_id, currency, expires_at, reopened)
             SELECT value, $2, $3, $4, $5 FROM unnest($1) AS value",
        )
        .bind_list(&ids)
        .bind(&first.show_id)
        .bind(&first.currency)
        .bind(first.expires_at)
        .bind(first.reopened)
        .run()
        .await?;
        for cart in carts.iter().filter(|cart| !cart.metadata.is_empty()) {
            let update = tx.sql("UPDATE carts SET metadata = $2 WHERE id = $1");
            update.bind(&cart.id).bind(Json(&cart.metadata)).run().await?;
        }
        Ok(())
    }

    /// A new cart with what this one had when it was checked out. The caller hands the places over.
    pub async fn reopen(self, tx: &mut Tx, id: &str, buyer: Buyer, until: Time) -> Result<Cart> {
        let (id, version) = (id.to_owned(), 1);
        let mut cart =
            Cart { id, version, buyer, expires_at: until, order_id: None, reopened: true, ..self };
        Cart::insert_alike(tx, vec![&cart]).await?;
        cart.save(tx).await?;
        Ok(cart)
    }

    pub async fn load(conn: &mut Conn, id: &str) -> Result<(Cart, Terms)> {
        let row = conn.sql(carts_with_terms!("$1")).bind(id).optional().await?;
        Cart::found(row, conn.now)
    }

    pub(super) async fn load_each(
        conn: &mut Conn,
        ids: &[String],
    ) -> Result<Vec<Result<(Cart, Terms)>>> {
        let rows: Vec<CartWithTerms> =
            conn.sql(carts_with_terms!("ANY($1)")).bind_list(ids).all().await?;
        let by_id: HashMap<_, _> = rows.iter().map(|row| (&row.cart.id, row)).collect();
        Ok(ids.iter().map(|id| Cart::found(by_id.get(id).copied().cloned(), conn.now)).collect())
    }

    /// Every change starts here. Without the lock, parallel holds would each see room under the
    /// cart's limit, and each save its own list of items.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<(Cart, Terms)> {
        let row = tx.sql(carts_with_terms!("$1 FOR UPDATE OF carts")).bind(id).optional().await?;
        Cart::found(row, tx.now)
    }

    /// Locks an open cart that is as the caller last saw it.
    pub async fn lock_unchanged(
        tx: &mut Tx,
        id: &str,
        if_match: &IfMatch,
    ) -> Result<(Cart, Terms)> {
        let (cart, terms) = Cart::lock(tx, id).await?;
        if_match.require()?;
        cart.ensure_open()?;
        if_match.check(&cart.view())?;
        Ok((cart, terms))
    }

    fn found(row: Option<CartWithTerms>, now: Time) -> Result<(Cart, Terms)> {
        let CartWithTerms { mut cart, terms } = row.ok_or_else(|| Problem::not_found("cart"))?;
        cart.set_status(now);
        Ok((cart, terms))
    }

    /// Expiry goes by the clock, so no clean-up has to have run.
    pub(super) fn set_status(&mut self, now: Time) {
        self.status = match self.order_id {
            Some(_) => CartStatus::CheckedOut,
            None if now >= self.expires_at => CartStatus::Expired,
            None => CartStatus::Open,
        };
    }

    pub fn ensure_open(&self) -> Result<()> {
        match self.status {
            CartStatus::Open => Ok(()),
            CartStatus::Expired => Err(Cart::expired()),
            CartStatus::CheckedOut => {
                Err(Code::CartCheckedOut
                    .because("This cart has become an order; see its `order_id`."))
            }
        }
    }

    pub fn expired() -> Problem {
        Code::CartExpired.because("This cart has run out of time. Open a new one.")
    }

    /// How many uses of its promo code the cart needs.
    pub fn promo_uses(&self) -> i64 {
        self.items.iter().filter(|item| item.cost.discount > 0).count() as i64
    }

    pub async fn save(&mut self, tx: &mut Tx) -> Result<()> {
        PromoTerms::apply(self.promo.as_ref(), self.items.iter_mut().map(|item| &mut item.cost));
        tx.sql(
            "UPDATE carts SET version = version + 1, currency = $3, items = $4, promo = $5,
               buyer_name = $6, buyer_email = $7, order_id = $8, client = $9, places = $10, donation = $11,
               metadata = $12, buyer_phone = $13
             WHERE id = $1 AND version = $2",
        )
        .bind(&self.id)
        .bind(self.version)
        .bind(&self.currency)
        .bind(Json(&self.items))
        .bind(self.promo.as_ref().map(Json))
        .bind(&self.buyer.name)
        .bind(&self.buyer.email)
        .bind(&self.order_id)
        .bind(&self.client)
        .bind(self.items.len() as i64)
        .bind(self.donation)
        .bind(Json(&self.metadata))
        .bind(&self.buyer.phone)
        .swap()
        .await?;
        self.version += 1;
        self.set_status(tx.now);
        Ok(())
    }

    pub async fn erase_buyer(tx: &mut Tx, id: &str) -> Result<()> {
        let update = tx.sql(
            "UPDATE carts SET version = version + 1, buyer_name = NULL, buyer_email = NULL, client = NULL,
               buyer_phone = NULL, metadata = '{}'
             WHERE id = $1",
        );
        update.bind(id).run().await.map(drop)
    }

    /// Returns how many old carts went. Their seats need no release: a lapsed hold is a free seat.
    pub async fn prune(tx: &mut Tx, most: i64) -> Result<u64> {
        let cutoff = tx.now.plus_seconds(-KEPT_SECONDS);
        tx.sql(
            "DELETE FROM carts WHERE id = ANY(ARRAY(
               SELECT id FROM carts WHERE expires_at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED))",
        )
        .bind(cutoff)
        .bind(most)
        .run()
        .await
    }
}
