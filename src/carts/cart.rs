//! A cart and its row.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access_code::Access;
use super::buyer::Buyer;
use super::item::{Item, places_of};
use crate::clock::Time;
use crate::db::{Conn, Json, Tx};
use crate::http::IfMatch;
use crate::metadata::Metadata;
use crate::pricing::PromoTerms;
use crate::problem::{Code, Problem, Result};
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

#[derive(Clone, sqlx::FromRow)]
pub struct Cart {
    pub id: String,
    pub version: i64,
    /// The show that it was opened for, which gave it its deadline. Its items may be for any.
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
    #[sqlx(json)]
    pub access: Vec<Access>,
    /// The shows whose waiting rooms it has come through.
    #[sqlx(json)]
    pub passes_for: Vec<String>,
    /// The entry of the waiting list that it is an offer to.
    pub offered_to: Option<String>,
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

impl CartWithTerms {
    fn found(row: Option<CartWithTerms>, now: Time) -> Result<(Cart, Terms)> {
        let CartWithTerms { cart, terms } =
            row.ok_or_else(|| Problem::not_found("cart or show"))?;
        Ok((Cart::found(Some(cart), now)?, terms))
    }
}

macro_rules! carts_with_terms {
    ($which:literal) => {
        concat!(
            "SELECT carts.*, ",
            terms_columns!(),
            " FROM carts JOIN shows ON shows.id = $2 WHERE carts.id = ",
            $which
        )
    };
}

impl Cart {
    pub fn new(id: String, terms: &Terms, now: Time) -> Cart {
        Cart {
            id,
            show_id: terms.show_id.clone(),
            status: CartStatus::Open,
            items: Vec::new(),
            donation: 0,
            currency: terms.currency.clone(),
            expires_at: now.plus_seconds(terms.hold_seconds),
            buyer: Buyer::default(),
            order_id: None,
            version: 1,
            promo: None,
            access: Vec::new(),
            passes_for: Vec::new(),
            offered_to: None,
            client: None,
            reopened: false,
            metadata: Metadata::default(),
        }
    }

    /// For new carts that differ only in their ids, and seldom in their metadata, code or pass.
    pub(super) async fn insert_alike(tx: &mut Tx, carts: Vec<&Cart>) -> Result<()> {
        let Some(first) = carts.first() else { return Ok(()) };
        let ids: Vec<&str> = carts.iter().map(|cart| &*cart.id).collect();
        tx.sql(
            "INSERT INTO carts (id, show_id, currency, expires_at, reopened, passes_for, offered_to)
             SELECT value, $2, $3, $4, $5, $6, $7 FROM unnest($1) AS value",
        )
        .bind_list(&ids)
        .bind(&first.show_id)
        .bind(&first.currency)
        .bind(first.expires_at)
        .bind(first.reopened)
        .bind(Json(&first.passes_for))
        .bind(&first.offered_to)
        .run()
        .await?;
        let differs = |cart: &&&Cart| {
            !cart.metadata.is_empty()
                || !cart.access.is_empty()
                || cart.passes_for != first.passes_for
        };
        for cart in carts.iter().filter(differs) {
            let update = tx
                .sql("UPDATE carts SET metadata = $2, access = $3, passes_for = $4 WHERE id = $1");
            let update = update.bind(&cart.id).bind(Json(&cart.metadata)).bind(Json(&cart.access));
            update.bind(Json(&cart.passes_for)).run().await?;
        }
        Ok(())
    }

    /// A new cart with what this one had when it was checked out. The caller hands the places over.
    pub async fn reopen(self, tx: &mut Tx, id: &str, buyer: Buyer, until: Time) -> Result<Cart> {
        let passes_for = self.move_passes(tx, &self.passes_for, id, None).await?;
        let (id, version, order_id) = (id.to_owned(), 1, None);
        let mut cart = Cart {
            id,
            version,
            buyer,
            expires_at: until,
            order_id,
            passes_for,
            reopened: true,
            ..self
        };
        Cart::insert_alike(tx, vec![&cart]).await?;
        cart.save(tx).await?;
        Ok(cart)
    }

    pub async fn find(conn: &mut Conn, id: &str) -> Result<Option<Cart>> {
        let row = conn.sql("SELECT * FROM carts WHERE id = $1").bind(id).optional().await?;
        Ok(Cart::found(row, conn.now).ok())
    }

    pub async fn load(conn: &mut Conn, id: &str) -> Result<Cart> {
        Cart::found(Cart::find(conn, id).await?, conn.now)
    }

    /// Each with the terms of the show that it wants places in.
    pub(super) async fn load_each_for(
        conn: &mut Conn,
        ids: &[String],
        show_id: &str,
    ) -> Result<Vec<Result<(Cart, Terms)>>> {
        let rows: Vec<CartWithTerms> =
            conn.sql(carts_with_terms!("ANY($1)")).bind_list(ids).bind(show_id).all().await?;
        let by_id: HashMap<_, _> = rows.iter().map(|row| (&row.cart.id, row)).collect();
        Ok(ids
            .iter()
            .map(|id| CartWithTerms::found(by_id.get(id).copied().cloned(), conn.now))
            .collect())
    }

    /// Every change starts here. Without the lock, parallel holds would each see room under the
    /// cart's limit, and each save its own list of items.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<Cart> {
        let row =
            tx.sql("SELECT * FROM carts WHERE id = $1 FOR UPDATE").bind(id).optional().await?;
        Cart::found(row, tx.now)
    }

    /// The same, and in the same statement the terms of the show that it wants places in.
    pub(super) async fn lock_for(tx: &mut Tx, id: &str, show_id: &str) -> Result<(Cart, Terms)> {
        let query = tx.sql(carts_with_terms!("$1 FOR UPDATE OF carts")).bind(id).bind(show_id);
        CartWithTerms::found(query.optional().await?, tx.now)
    }

    /// Locks an open cart that is as the caller last saw it.
    pub async fn lock_unchanged(tx: &mut Tx, id: &str, if_match: &IfMatch) -> Result<Cart> {
        let cart = Cart::lock(tx, id).await?;
        if_match.require()?;
        cart.ensure_open()?;
        if_match.check(&cart.view())?;
        Ok(cart)
    }

    fn found(row: Option<Cart>, now: Time) -> Result<Cart> {
        let mut cart = row.ok_or_else(|| Problem::not_found("cart"))?;
        cart.set_status(now);
        Ok(cart)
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

    pub async fn save(&mut self, tx: &mut Tx) -> Result<()> {
        self.apply_promo();
        let others = self.items.iter().map(|item| &item.show_id).filter(|id| **id != self.show_id);
        let other_show_ids = BTreeSet::from_iter(others);
        tx.sql(
            "UPDATE carts SET version = version + 1, currency = $3, items = $4, promo = $5,
               buyer_name = $6, buyer_email = $7, order_id = $8, client = $9, places = $10, donation = $11,
               metadata = $12, buyer_phone = $13, other_show_ids = $14, access = $15, passes_for = $16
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
        .bind(self.most_places_in_a_show())
        .bind(self.donation)
        .bind(Json(&self.metadata))
        .bind(&self.buyer.phone)
        .bind(Json(&other_show_ids))
        .bind(Json(&self.access))
        .bind(Json(&self.passes_for))
        .swap()
        .await?;
        self.version += 1;
        self.set_status(tx.now);
        Ok(())
    }

    /// With what it holds.
    pub(super) async fn delete(&self, tx: &mut Tx) -> Result<()> {
        places_of(&self.items).release(tx, &self.id).await?;
        tx.sql("DELETE FROM carts WHERE id = $1").bind(&self.id).run().await.map(drop)
    }

    pub async fn erase_buyer(tx: &mut Tx, id: &str) -> Result<()> {
        let update = tx.sql(
            "UPDATE carts SET version = version + 1, buyer_name = NULL, buyer_email = NULL, client = NULL,
               buyer_phone = NULL, metadata = '{}'
             WHERE id = $1",
        );
        update.bind(id).run().await.map(drop)
    }

    /// For a show that is being deleted. A cart with places in other shows stays, and can go on.
    pub async fn delete_all_of(tx: &mut Tx, show_id: &str) -> Result<()> {
        let delete = tx.sql(
            "DELETE FROM carts WHERE id = ANY(ARRAY(
               SELECT id FROM carts WHERE show_id = $1 AND other_show_ids = '[]' ORDER BY id FOR UPDATE))",
        );
        delete.bind(show_id).run().await.map(drop)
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
