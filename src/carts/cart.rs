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

#[derive(sqlx::FromRow)]
struct CartWithTerms {
    #[sqlx(flatten)]
    cart: Cart,
    #[sqlx(flatten)]
    terms: Terms,
}

impl CartWithTerms {
    async fn by_id(
        conn: &mut Conn,
        sql: &'static str,
        ids: &[&str],
        show_id: &str,
    ) -> Result<HashMap<String, (Cart, Terms)>> {
        let rows: Vec<CartWithTerms> = conn.sql(sql).bind_list(ids).bind(show_id).all().await?;
        let entry = |CartWithTerms { cart, terms }| (cart.id.clone(), (cart.at(conn.now), terms));
        Ok(rows.into_iter().map(entry).collect())
    }
}

macro_rules! carts_with_terms {
    ($lock:literal) => {
        concat!(
            "SELECT carts.*, ",
            terms_columns!(),
            " FROM carts JOIN shows ON shows.id = $2 WHERE carts.id = ANY($1) ",
            $lock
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

    /// For carts that are still empty. `save` would do, with three times the columns.
    pub(super) async fn insert_all(tx: &mut Tx, carts: &[&Cart]) -> Result<()> {
        let insert = "INSERT INTO carts (id, show_id, currency, expires_at, metadata, access, passes_for) VALUES {rows}";
        tx.rows(insert, carts)
            .column(|cart| &cart.id)
            .column(|cart| &cart.show_id)
            .column(|cart| &cart.currency)
            .column(|cart| cart.expires_at)
            .column(|cart| Json(&cart.metadata))
            .column(|cart| Json(&cart.access))
            .column(|cart| Json(&cart.passes_for))
            .run()
            .await
    }

    /// A new cart with what this one had when it was checked out. The caller hands the places over.
    pub async fn reopen(self, tx: &mut Tx, id: &str, buyer: Buyer, until: Time) -> Result<Cart> {
        let passes_for = self.move_passes(tx, id).await?;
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
        ids: &[&str],
        show_id: &str,
    ) -> Result<HashMap<String, (Cart, Terms)>> {
        CartWithTerms::by_id(conn, carts_with_terms!(""), ids, show_id).await
    }

    /// Every change starts here. Without the lock, parallel holds would each see room under the
    /// cart's limit, and each save its own list of items.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<Cart> {
        let row =
            tx.sql("SELECT * FROM carts WHERE id = $1 FOR UPDATE").bind(id).optional().await?;
        Cart::found(row, tx.now)
    }

    /// The same for a batch, by id, with the terms of the show that they want places in.
    pub(super) async fn lock_each_for(
        tx: &mut Tx,
        ids: &[&str],
        show_id: &str,
    ) -> Result<HashMap<String, (Cart, Terms)>> {
        if ids.is_empty() {
            return Ok(HashMap::new());
        }
        if !tx.is_shared {
            return CartWithTerms::by_id(
                tx,
                carts_with_terms!("FOR UPDATE OF carts"),
                ids,
                show_id,
            )
            .await;
        }
        // A statement more costs a batch less than the terms in every row would.
        let (carts, terms) = (Cart::lock_each(tx, ids).await?, Terms::load(tx, show_id).await?);
        Ok(carts.into_iter().map(|(id, cart)| (id, (cart, terms.clone()))).collect())
    }

    /// A shared transaction passes over those that somebody else has locked.
    pub async fn lock_each(tx: &mut Tx, ids: &[&str]) -> Result<HashMap<String, Cart>> {
        let sql = match tx.is_shared {
            _ if ids.is_empty() => return Ok(HashMap::new()),
            true => "SELECT * FROM carts WHERE id = ANY($1) FOR UPDATE SKIP LOCKED",
            false => "SELECT * FROM carts WHERE id = ANY($1) FOR UPDATE",
        };
        let carts: Vec<Cart> = tx.sql(sql).bind_list(ids).all().await?;
        Ok(carts.into_iter().map(|cart| (cart.id.clone(), cart.at(tx.now))).collect())
    }

    /// Locks an open cart that is as the caller last saw it.
    pub async fn lock_unchanged(tx: &mut Tx, id: &str, if_match: &IfMatch) -> Result<Cart> {
        let cart = Cart::lock(tx, id).await?;
        cart.ensure_unchanged(if_match).map(|()| cart)
    }

    pub fn ensure_unchanged(&self, if_match: &IfMatch) -> Result<()> {
        if_match.require()?;
        self.ensure_open()?;
        if_match.check(&self.view())
    }

    fn found(row: Option<Cart>, now: Time) -> Result<Cart> {
        row.map(|cart| cart.at(now)).ok_or_else(|| Problem::not_found("cart"))
    }

    fn at(mut self, now: Time) -> Cart {
        self.set_status(now);
        self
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
        Cart::save_all(tx, vec![self]).await
    }

    /// Each is new, or locked.
    pub async fn save_all(tx: &mut Tx, mut carts: Vec<&mut Cart>) -> Result<()> {
        for cart in &mut carts {
            cart.apply_promo();
            cart.version += 1;
            cart.set_status(tx.now);
        }
        tx.rows(
            "INSERT INTO carts (id, version, show_id, expires_at, reopened, offered_to, currency, items, promo,
               buyer_name, buyer_email, buyer_phone, order_id, client, places, donation, metadata,
               other_show_ids, access, passes_for) VALUES {rows}
             ON CONFLICT (id) DO UPDATE SET version = excluded.version, currency = excluded.currency,
               items = excluded.items, promo = excluded.promo, buyer_name = excluded.buyer_name,
               buyer_email = excluded.buyer_email, buyer_phone = excluded.buyer_phone,
               order_id = excluded.order_id, client = excluded.client, places = excluded.places,
               donation = excluded.donation, metadata = excluded.metadata,
               other_show_ids = excluded.other_show_ids, access = excluded.access,
               passes_for = excluded.passes_for",
            &carts,
        )
        .column(|cart| &cart.id)
        .column(|cart| cart.version)
        .column(|cart| &cart.show_id)
        .column(|cart| cart.expires_at)
        .column(|cart| cart.reopened)
        .column(|cart| &cart.offered_to)
        .column(|cart| &cart.currency)
        .column(|cart| Json(&cart.items))
        .column(|cart| cart.promo.as_ref().map(Json))
        .column(|cart| &cart.buyer.name)
        .column(|cart| &cart.buyer.email)
        .column(|cart| &cart.buyer.phone)
        .column(|cart| &cart.order_id)
        .column(|cart| &cart.client)
        .column(|cart| cart.most_places_in_a_show())
        .column(|cart| cart.donation)
        .column(|cart| Json(&cart.metadata))
        .column(|cart| Json(cart.other_show_ids()))
        .column(|cart| Json(&cart.access))
        .column(|cart| Json(&cart.passes_for))
        .run()
        .await
    }

    fn other_show_ids(&self) -> BTreeSet<&String> {
        self.items.iter().map(|item| &item.show_id).filter(|id| **id != self.show_id).collect()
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
