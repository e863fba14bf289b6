//! A package, its row, and each date's share of its price.

use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::Caller;
use crate::db::{Conn, Json, Query, Tx};
use crate::http::{ETag, Tagged};
use crate::money;
use crate::problem::{Problem, Result};
use crate::shows::{Price, PriceList, Terms};

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Package {
    pub id: String,
    pub title: String,
    pub description: String,
    /// Its seats have the ids and categories of the first.
    #[sqlx(json)]
    pub show_ids: Vec<String>,
    pub currency: String,
    /// For one seat on every date.
    #[sqlx(json)]
    pub prices: Vec<Price>,
    /// Only staff can sell it.
    pub closed: bool,
    #[sqlx(rename = "version", try_from = "i64")]
    pub etag: ETag,
}

impl Tagged for Package {
    const PRIVATE: bool = false;

    fn etag(&self) -> ETag {
        self.etag
    }
}

/// Those that `$1`, which says if the caller is an admin, may see. A draft date hides its package.
macro_rules! visible_packages {
    () => {
        "SELECT * FROM packages WHERE ($1 OR NOT EXISTS (SELECT 1 FROM shows WHERE status = 'draft'
           AND shows.id IN (SELECT value FROM jsonb_array_elements_text(show_ids) AS value)))"
    };
}
pub(super) use visible_packages;

impl Package {
    pub async fn load(conn: &mut Conn, id: &str) -> Result<Package> {
        let query = conn.sql("SELECT * FROM packages WHERE id = $1");
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("package"))
    }

    pub async fn find_each(conn: &mut Conn, ids: &[&str]) -> Result<Vec<Package>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        conn.sql("SELECT * FROM packages WHERE id = ANY($1)").bind_list(ids).all().await
    }

    pub async fn load_for(conn: &mut Conn, id: &str, caller: &Caller) -> Result<Package> {
        let query = conn.sql(concat!(visible_packages!(), " AND id = $2")).bind(caller.is_admin());
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("package"))
    }

    /// It cannot be deleted until `tx` ends, and can be edited.
    pub async fn keep(tx: &mut Tx, id: &str) -> Result<Package> {
        let query = tx.sql("SELECT * FROM packages WHERE id = $1 FOR KEY SHARE");
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("package"))
    }

    pub async fn all_with(conn: &mut Conn, show_id: &str) -> Result<Vec<Package>> {
        let query = conn.sql(
            "SELECT * FROM packages
             WHERE $1 IN (SELECT value FROM jsonb_array_elements_text(show_ids) AS value)",
        );
        query.bind(show_id).all().await
    }

    pub fn price_list(&self, for_staff: bool) -> PriceList<'_> {
        PriceList { prices: &self.prices, for_staff }
    }

    /// Splits `price` in proportion to what each date charges for its category of seat: for the same
    /// ticket type, or else by default.
    pub fn shares<'d>(
        price: &Price,
        dates: impl Iterator<Item = (&'d Terms, &'d str)>,
    ) -> Vec<i64> {
        let own_price = |(terms, category): (&Terms, &str)| {
            let choices = [(true, Some(&*price.ticket_type)), (false, None), (true, None)];
            let found = choices.into_iter().find_map(|(for_staff, ticket_type)| {
                terms.price_list(for_staff).find(category, ticket_type).ok()
            });
            found.map_or(0, |price| price.amount)
        };
        let mut weights = Vec::from_iter(dates.map(own_price));
        if weights.iter().all(|&weight| weight == 0) {
            weights.fill(1);
        }
        money::split(price.amount, &weights)
    }

    pub async fn insert(&self, tx: &mut Tx) -> Result<()> {
        let insert = tx.sql(
            "INSERT INTO packages (id, version, title, description, show_ids, currency, prices, closed)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        );
        self.bind(insert).run().await.map(drop)
    }

    pub(super) async fn save(&mut self, tx: &mut Tx) -> Result<()> {
        let update = tx.sql(
            "UPDATE packages SET version = version + 1, title = $3, description = $4, show_ids = $5,
               currency = $6, prices = $7, closed = $8
             WHERE id = $1 AND version = $2",
        );
        self.bind(update).swap().await?;
        self.etag.version += 1;
        Ok(())
    }

    fn bind<'c>(&self, query: Query<'c>) -> Query<'c> {
        (query.bind(&self.id).bind(self.etag.version).bind(&self.title))
            .bind(&self.description)
            .bind(Json(&self.show_ids))
            .bind(&self.currency)
            .bind(Json(&self.prices))
            .bind(self.closed)
    }
}
