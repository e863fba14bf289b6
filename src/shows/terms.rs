//! The terms on which a show sells: when, at what price, and how much to one cart.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::prices::{Price, PriceList};
use crate::auth::Caller;
use crate::clock::Time;
use crate::db::{Conn, Tx};
use crate::problem::{Code, Problem, Result};

const LAST_MINUTE_SECONDS: i64 = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum ShowStatus {
    #[default]
    Draft,
    OnSale,
    Closed,
    Cancelled,
}

impl ShowStatus {
    pub fn ensure_visible_to(self, caller: &Caller) -> Result<()> {
        let visible = self != ShowStatus::Draft || caller.is_admin();
        visible.then_some(()).ok_or_else(|| Problem::not_found("show"))
    }
}

/// The columns of a show that a sale reads.
#[derive(Clone, sqlx::FromRow)]
pub struct Terms {
    #[sqlx(rename = "terms_show_id")]
    pub show_id: String,
    pub status: ShowStatus,
    #[sqlx(rename = "show_currency")]
    pub currency: String,
    currency_fixed: bool,
    #[sqlx(json)]
    prices: Vec<Price>,
    pub tax_basis_points: i64,
    ticket_fee: i64,
    pub hold_seconds: i64,
    pub payment_seconds: i64,
    pub max_seats_per_cart: i64,
    pub max_seats_per_buyer: Option<i64>,
    pub max_unpaid_per_address: Option<i64>,
    pub no_single_seats: bool,
    pub queue_per_minute: Option<i64>,
    pub queue_turn_seconds: i64,
    pub queue_entries_per_address: i64,
    pub offer_seconds: i64,
    /// Somebody is on its waiting list. Asking here spares every other show's holds a query.
    pub is_waited_for: bool,
    pub starts_at: Time,
    pub sales_start: Option<Time>,
    sales_end: Option<Time>,
}

/// The start or the end of sales, whichever is later. A last-minute buyer still gets a few minutes.
pub fn last_chance_to_pay(starts_at: Time, sales_end: Option<Time>, now: Time) -> Time {
    sales_end.unwrap_or(starts_at).max(starts_at).max(now.plus_seconds(LAST_MINUTE_SECONDS))
}

/// The select list for [`Terms`], so that a query can join them to its own row.
#[macro_export]
macro_rules! terms_columns {
    () => {
        "shows.id AS terms_show_id, shows.status, shows.currency AS show_currency, currency_fixed, prices,
         tax_basis_points, ticket_fee, hold_seconds, payment_seconds, max_seats_per_cart, starts_at, sales_start, sales_end,
         max_seats_per_buyer, max_unpaid_per_address, no_single_seats, queue_per_minute, queue_turn_seconds,
         queue_entries_per_address, offer_seconds,
         EXISTS (SELECT 1 FROM waiting_list WHERE waits_for IN (shows.id, shows.production_id)
           AND waiting_list.status = 'waiting') AS is_waited_for"
    };
}

impl Terms {
    pub async fn load(conn: &mut Conn, show_id: &str) -> Result<Terms> {
        conn.sql(concat!("SELECT ", terms_columns!(), " FROM shows WHERE id = $1"))
            .bind(show_id)
            .optional()
            .await?
            .ok_or_else(|| Problem::not_found("show"))
    }

    /// In the order of `show_ids`. A show that has been deleted is not on sale.
    pub async fn load_each(conn: &mut Conn, show_ids: &[String]) -> Result<Vec<Terms>> {
        if show_ids.is_empty() {
            return Ok(Vec::new());
        }
        let query =
            conn.sql(concat!("SELECT ", terms_columns!(), " FROM shows WHERE id = ANY($1)"));
        let mut found: Vec<Terms> = query.bind_list(show_ids).all().await?;
        let pick = |id: &String| match found.iter().position(|terms| terms.show_id == *id) {
            Some(index) => Ok(found.swap_remove(index)),
            None => Err(Code::NotOnSale.because("This show no longer exists.").about_show(id)),
        };
        show_ids.iter().map(pick).collect()
    }

    /// Whether `caller` could buy only with an access code.
    pub fn is_presale_for(&self, caller: &Caller, now: Time) -> bool {
        !caller.is_seller() && self.sales_start.is_some_and(|start| now < start)
    }

    /// Whether `caller` may open a cart or hold more.
    pub fn ensure_on_sale(&self, caller: &Caller, has_access_code: bool, now: Time) -> Result<()> {
        self.ensure_goes_ahead()?;
        let refusal = if caller.is_seller() {
            return Ok(());
        } else if self.status == ShowStatus::Closed {
            "Sales for this show are closed. Ask at the box office."
        } else if self.is_presale_for(caller, now) && !has_access_code {
            "Sales for this show have not started. Come back at its `sales_start`."
        } else if now >= self.sales_end.unwrap_or(self.starts_at) {
            "Sales for this show have ended. Ask at the box office."
        } else {
            return Ok(());
        };
        Err(Code::NotOnSale.because(refusal).about_show(&self.show_id))
    }

    /// Whether the public can buy now, or will be able to.
    pub fn ensure_still_to_be_had(&self, now: Time) -> Result<()> {
        self.ensure_on_sale(&Caller::Anyone, true, now)
    }

    pub fn is_open_to_all(&self, now: Time) -> bool {
        self.ensure_on_sale(&Caller::Anyone, false, now).is_ok()
    }

    pub fn most_for_one_party(&self) -> i64 {
        self.max_seats_per_buyer.unwrap_or(i64::MAX).min(self.max_seats_per_cart)
    }

    /// Whether `caller` must come through the waiting room.
    pub fn needs_pass(&self, caller: &Caller, now: Time) -> bool {
        self.queue_per_minute.is_some() && !caller.is_seller() && !self.is_presale_for(caller, now)
    }

    /// Whether a sale that has begun may finish.
    pub fn ensure_goes_ahead(&self) -> Result<()> {
        let refusal = match self.status {
            ShowStatus::OnSale | ShowStatus::Closed => return Ok(()),
            ShowStatus::Draft => "Put this draft on sale first.",
            ShowStatus::Cancelled => "This show has been cancelled.",
        };
        Err(Code::NotOnSale.because(refusal).about_show(&self.show_id))
    }

    /// The latest deadline that a buyer can have.
    pub fn last_chance_to_pay(&self, now: Time) -> Time {
        last_chance_to_pay(self.starts_at, self.sales_end, now)
    }

    /// Staff sell without one.
    pub fn booking_fee(&self, caller: &Caller) -> i64 {
        if caller.is_seller() { 0 } else { self.ticket_fee }
    }

    pub fn price_list(&self, for_staff: bool) -> PriceList<'_> {
        PriceList { prices: &self.prices, for_staff }
    }

    pub fn price(
        &self,
        category: &str,
        ticket_type: Option<&str>,
        caller: &Caller,
    ) -> Result<&Price> {
        self.price_list(caller.is_seller()).find(category, ticket_type)
    }

    /// Called by every hold, but only a show's first holds write to its row.
    pub async fn fix_currency(&self, tx: &mut Tx) -> Result<()> {
        if self.currency_fixed {
            return Ok(());
        }
        tx.sql("UPDATE shows SET currency_fixed = TRUE WHERE id = $1 AND currency = $2")
            .bind(&self.show_id)
            .bind(&self.currency)
            .swap()
            .await
    }
}

#[cfg(test)]
impl Terms {
    /// On sale, with no prices, and a week to pay.
    pub fn example(starts_at: Time, sales_end: Option<Time>, tax_basis_points: i64) -> Terms {
        Terms {
            show_id: "monday".to_owned(),
            status: ShowStatus::OnSale,
            currency: "EUR".to_owned(),
            currency_fixed: true,
            prices: Vec::new(),
            tax_basis_points,
            ticket_fee: 0,
            hold_seconds: 600,
            payment_seconds: 7 * 86_400,
            max_seats_per_cart: 10,
            max_seats_per_buyer: None,
            max_unpaid_per_address: None,
            no_single_seats: false,
            queue_per_minute: None,
            queue_turn_seconds: 600,
            queue_entries_per_address: 20,
            offer_seconds: 86_400,
            is_waited_for: false,
            starts_at,
            sales_start: None,
            sales_end,
        }
    }
}
