//! A show and its row.

use jiff::tz::TimeZone;
use serde::{Serialize, Serializer};
use serde_json::json;
use utoipa::ToSchema;

use super::prices::Price;
use super::terms::ShowStatus;
use super::{Production, gate};
use crate::auth::Actor;
use crate::clock::Time;
use crate::db::{Conn, Db, Json, Query, Tx};
use crate::events::{self, Details, EventType, NewEvent};
use crate::http::{ETag, Tagged};
use crate::metadata::Metadata;
use crate::problem::{Problem, Result};
use crate::text;

/// Times carry the offset of `time_zone`.
#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
#[serde(remote = "Self")]
pub struct Show {
    pub id: String,
    pub status: ShowStatus,
    pub title: String,
    pub description: String,
    pub venue: String,
    pub starts_at: Time,
    pub time_zone: String,
    pub currency: String,
    #[sqlx(json)]
    pub prices: Vec<Price>,
    pub tax_basis_points: i64,
    /// Added to each ticket that a buyer pays for.
    #[schema(required = false)]
    pub ticket_fee: i64,
    pub hold_seconds: i64,
    pub payment_seconds: i64,
    pub max_seats_per_cart: i64,
    pub max_seats_per_buyer: Option<i64>,
    pub max_unpaid_per_address: Option<i64>,
    #[schema(required = false)]
    pub no_single_seats: bool,
    /// Null for no waiting room, and 0 while it is paused.
    pub queue_per_minute: Option<i64>,
    #[schema(required = false)]
    pub queue_turn_seconds: i64,
    #[schema(required = false)]
    pub queue_entries_per_address: i64,
    #[schema(required = false)]
    pub waiting_list: bool,
    #[schema(required = false)]
    pub offer_seconds: i64,
    #[schema(required)]
    pub sales_start: Option<Time>,
    #[schema(required)]
    pub sales_end: Option<Time>,
    pub production_id: Option<String>,
    #[sqlx(json)]
    #[schema(required = false)]
    pub metadata: Metadata,
    #[sqlx(rename = "version", try_from = "i64")]
    pub etag: ETag,
    #[serde(skip)]
    pub currency_fixed: bool,
}

/// The derived form, with its times moved into the show's zone.
impl Serialize for Show {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut show = Show::serialize(self, serde_json::value::Serializer)
            .map_err(serde::ser::Error::custom)?;
        let times = [
            ("starts_at", Some(self.starts_at)),
            ("sales_start", self.sales_start),
            ("sales_end", self.sales_end),
        ];
        for (name, time) in times {
            show[name] = time.map(|time| self.with_offset(time)).into();
        }
        show.serialize(serializer)
    }
}

impl Tagged for Show {
    const PRIVATE: bool = false;

    fn etag(&self) -> ETag {
        self.etag
    }
}

impl Show {
    pub fn zone(&self) -> TimeZone {
        TimeZone::get(&self.time_zone).unwrap_or(TimeZone::UTC)
    }

    pub fn local(&self, time: Time) -> jiff::ZonedDateTime {
        time.timestamp().to_zoned_datetime(self.zone())
    }

    /// RFC 3339, with the offset that the show's zone then has.
    pub fn with_offset(&self, time: Time) -> String {
        time.timestamp().display_with_offset(self.local(time).offset()).to_string()
    }

    /// "The Tempest on 2031-03-27 at 19:30", for an answer's `detail`.
    pub fn name(&self) -> String {
        format!("{} on {}", self.title, self.local(self.starts_at).strftime("%Y-%m-%d at %H:%M"))
    }

    /// For a request about several shows: says in words which of them `refusal` is about.
    pub async fn name_in(conn: &mut Conn, mut refusal: Problem) -> Problem {
        if let Some(id) = &refusal.document.show_id
            && let Ok(Some(show)) = Show::find(conn, id).await
        {
            refusal.document.detail.insert_str(0, &format!("{}: ", show.name()));
        }
        refusal
    }

    /// The same for the outcome of a write that is over.
    pub async fn named_in<T>(db: &Db, outcome: Result<T>) -> Result<T> {
        match outcome {
            Err(refusal) if refusal.document.show_id.is_some() => match db.read().await {
                Ok(mut conn) => Err(Show::name_in(&mut conn, refusal).await),
                Err(_) => Err(refusal),
            },
            outcome => outcome,
        }
    }

    /// Sales that were to end by the old start must not run on past an earlier one.
    pub fn keep_sales_end_before_start(&mut self, old_start: Time) {
        if let Some(end) = self.sales_end.filter(|&end| self.starts_at < end && end <= old_start) {
            let moved = end.shifted(old_start, self.starts_at);
            // An end before `sales_start` is no valid show. Without one, sales end at the start.
            self.sales_end = self.sales_start.is_none_or(|start| start < moved).then_some(moved);
        }
    }

    /// A show on sale must be able to price every seat. A fault points at `pointer`.
    pub fn ensure_priced<'c>(
        &self,
        categories: impl IntoIterator<Item = &'c str>,
        pointer: &str,
    ) -> Result<()> {
        let mut missing: Vec<_> = categories.into_iter().collect();
        missing.sort_unstable();
        missing.dedup();
        missing.retain(|name| !self.prices.iter().any(|price| text::same(&price.category, name)));
        if self.status != ShowStatus::OnSale || missing.is_empty() {
            return Ok(());
        }
        let names = missing.join("\", \"");
        let detail =
            format!("a show on sale needs a price for each category; add one for \"{names}\"");
        let mut problem = Problem::invalid(pointer, detail);
        problem.document.unpriced = Some(missing.into_iter().map(String::from).collect());
        Err(problem)
    }

    pub async fn find(conn: &mut Conn, id: &str) -> Result<Option<Show>> {
        conn.sql("SELECT * FROM shows WHERE id = $1").bind(id).optional().await
    }

    /// Earliest first.
    pub async fn find_each(conn: &mut Conn, ids: &[impl AsRef<str>]) -> Result<Vec<Show>> {
        let ids = Vec::from_iter(ids.iter().map(AsRef::as_ref));
        let query = conn.sql("SELECT * FROM shows WHERE id = ANY($1) ORDER BY starts_at, id");
        query.bind_list(&ids).all().await
    }

    pub async fn load(conn: &mut Conn, id: &str) -> Result<Show> {
        Show::find(conn, id).await?.ok_or_else(|| Problem::not_found("show"))
    }

    /// Keeps the show's other editors out, so that its prices and its plan agree. Sales go on.
    pub async fn lock(tx: &mut Tx, id: &str) -> Result<Show> {
        let query = tx.sql("SELECT * FROM shows WHERE id = $1 FOR NO KEY UPDATE");
        query.bind(id).optional().await?.ok_or_else(|| Problem::not_found("show"))
    }

    pub async fn lock_each(tx: &mut Tx, ids: &[String]) -> Result<Vec<Show>> {
        let query = tx.sql("SELECT * FROM shows WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE");
        query.bind_list(ids).all().await
    }

    pub async fn insert(&self, tx: &mut Tx, by: &Actor) -> Result<()> {
        Production::keep(tx, self.production_id.as_deref()).await?;
        let insert = tx.sql(
            "INSERT INTO shows (id, version, status, title, description, venue, starts_at, time_zone,
               currency, prices, tax_basis_points, hold_seconds, payment_seconds, max_seats_per_cart,
               sales_start, sales_end, ticket_fee, metadata, production_id, max_seats_per_buyer,
               max_unpaid_per_address, no_single_seats, queue_per_minute, queue_turn_seconds,
               queue_entries_per_address, waiting_list, offer_seconds)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,
               $19, $20, $21, $22, $23, $24, $25, $26, $27)",
        );
        self.bind(insert).run().await?;
        gate::create(tx, &self.id).await?;
        events::record(tx, by, &[NewEvent::of_show(EventType::ShowCreated, &self.id)]).await
    }

    /// Version compare-and-swap. A first hold fixes the currency without raising the version, so
    /// that is a condition of its own.
    pub async fn save(&mut self, tx: &mut Tx, before: &Show, by: &Actor) -> Result<()> {
        let joins =
            self.production_id.as_deref().filter(|_| self.production_id != before.production_id);
        Production::keep(tx, joins).await?;
        let update = tx.sql(
            "UPDATE shows SET version = version + 1, status = $3, title = $4, description = $5,
               venue = $6, starts_at = $7, time_zone = $8, currency = $9, prices = $10,
               tax_basis_points = $11, hold_seconds = $12, payment_seconds = $13,
               max_seats_per_cart = $14, sales_start = $15, sales_end = $16, ticket_fee = $17,
               metadata = $18, production_id = $19, max_seats_per_buyer = $20, max_unpaid_per_address = $21,
               no_single_seats = $22, queue_per_minute = $23, queue_turn_seconds = $24,
               queue_entries_per_address = $25, waiting_list = $26, offer_seconds = $27
             WHERE id = $1 AND version = $2 AND (currency = $9 OR NOT currency_fixed)",
        );
        self.bind(update).swap().await?;
        events::record(tx, by, self.event_since(before).as_slice()).await?;
        self.etag.version += 1;
        Ok(())
    }

    fn event_since(&self, before: &Show) -> Option<NewEvent> {
        if self.status == ShowStatus::Cancelled && before.status != self.status {
            return Some(NewEvent::of_show(EventType::ShowCancelled, &self.id));
        }
        let (old, new) = (json!(before), json!(self));
        let changed = new.as_object()?.iter().filter(|(name, value)| old[name] != **value);
        let changes = Vec::from_iter(changed.map(|(name, _)| name.clone()));
        (!changes.is_empty()).then(|| NewEvent {
            details: Details { changes: Some(changes), ..Details::default() },
            ..NewEvent::of_show(EventType::ShowUpdated, &self.id)
        })
    }

    fn bind<'c>(&self, query: Query<'c>) -> Query<'c> {
        query
            .bind(&self.id)
            .bind(self.etag.version)
            .bind(self.status)
            .bind(&self.title)
            .bind(&self.description)
            .bind(&self.venue)
            .bind(self.starts_at)
            .bind(&self.time_zone)
            .bind(&self.currency)
            .bind(Json(&self.prices))
            .bind(self.tax_basis_points)
            .bind(self.hold_seconds)
            .bind(self.payment_seconds)
            .bind(self.max_seats_per_cart)
            .bind(self.sales_start)
            .bind(self.sales_end)
            .bind(self.ticket_fee)
            .bind(Json(&self.metadata))
            .bind(&self.production_id)
            .bind(self.max_seats_per_buyer)
            .bind(self.max_unpaid_per_address)
            .bind(self.no_single_seats)
            .bind(self.queue_per_minute)
            .bind(self.queue_turn_seconds)
            .bind(self.queue_entries_per_address)
            .bind(self.waiting_list)
            .bind(self.offer_seconds)
    }
}
