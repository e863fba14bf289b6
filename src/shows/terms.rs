//! The terms on which a show sells: when, at what price, and how much to one cart.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::auth::Caller;
use crate::clock::Time;
use crate::db::{Conn, Tx};
use crate::problem::{Code, Problem, Result};
use crate::text;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// Matches the seats' category in any letter case.
    #[schema(min_length = 1, max_length = 100, example = "Stalls")]
    pub category: String,
    #[serde(default = "standard")]
    #[schema(min_length = 1, max_length = 100, default = "Standard")]
    pub ticket_type: String,
    /// In the currency's minor unit, tax included.
    #[schema(minimum = 0, maximum = 1_000_000_000_000_i64, example = 4500)]
    pub amount: i64,
    #[serde(default)]
    #[schema(default = false)]
    pub staff_only: bool,
}

fn standard() -> String {
    "Standard".to_owned()
}

/// The columns of a show that a sale reads.
#[derive(Clone, sqlx::FromRow)]
pub struct Terms {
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
    pub starts_at: Time,
    sales_start: Option<Time>,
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
        "shows.status, shows.currency AS show_currency, currency_fixed, prices, tax_basis_points,
         ticket_fee, hold_seconds, payment_seconds, max_seats_per_cart, starts_at, sales_start, sales_end"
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

    /// Whether `caller` may open a cart or hold more.
    pub fn ensure_on_sale(&self, caller: &Caller, now: Time) -> Result<()> {
        self.ensure_goes_ahead()?;
        let refusal = if caller.is_seller() {
            return Ok(());
        } else if self.status == ShowStatus::Closed {
            "Sales for this show are closed. Ask at the box office."
        } else if self.sales_start.is_some_and(|start| now < start) {
            "Sales for this show have not started. Come back at its `sales_start`."
        } else if now >= self.sales_end.unwrap_or(self.starts_at) {
            "Sales for this show have ended. Ask at the box office."
        } else {
            return Ok(());
        };
        Err(Code::NotOnSale.because(refusal))
    }

    /// Whether a sale that has begun may finish.
    pub fn ensure_goes_ahead(&self) -> Result<()> {
        match self.status {
            ShowStatus::OnSale | ShowStatus::Closed => Ok(()),
            ShowStatus::Draft => Err(Code::NotOnSale.because("Put this draft on sale first.")),
            ShowStatus::Cancelled => Err(Code::NotOnSale.because("This show has been cancelled.")),
        }
    }

    /// The latest deadline that a buyer can have.
    pub fn last_chance_to_pay(&self, now: Time) -> Time {
        last_chance_to_pay(self.starts_at, self.sales_end, now)
    }

    /// Staff sell without one.
    pub fn booking_fee(&self, caller: &Caller) -> i64 {
        if caller.is_seller() { 0 } else { self.ticket_fee }
    }

    /// Without a ticket type, the first price of the category that `caller` may have.
    pub fn price(
        &self,
        category: &str,
        ticket_type: Option<&str>,
        caller: &Caller,
    ) -> Result<&Price> {
        let mut matching = self.prices.iter().filter(|price| {
            text::same(&price.category, category)
                && ticket_type.is_none_or(|wanted| text::same(&price.ticket_type, wanted))
        });
        if matching.clone().next().is_none() {
            let which = ticket_type.map(|name| format!(" of type \"{name}\"")).unwrap_or_default();
            let detail = format!("\"{category}\" has no price{which}; see the show's `prices`");
            return Err(Problem::invalid("/ticket_type", detail));
        }
        matching.find(|price| !price.staff_only || caller.is_seller()).ok_or_else(|| {
            Code::Forbidden.because("Only staff can sell at this price. Ask at the box office.")
        })
    }

    /// Whether some price fits a request that leaves the seats to us.
    pub fn ensure_offers(
        &self,
        category: Option<&str>,
        ticket_type: Option<&str>,
        caller: &Caller,
    ) -> Result<()> {
        let categories = self.prices.iter().map(|price| &*price.category);
        let wanted =
            categories.filter(|name| category.is_none_or(|wanted| text::same(wanted, name)));
        let prices = wanted.map(|category| self.price(category, ticket_type, caller).map(drop));
        let unknown = || Err(Problem::invalid("/category", "this show has no such category"));
        // A price that is for staff only says more than one that does not exist.
        let best = prices.min_by_key(|price| price.as_ref().err().map(|it| it.code.status()));
        best.unwrap_or_else(unknown)
    }

    /// Called by every hold, but only a show's first holds write to its row.
    pub async fn fix_currency(&self, tx: &mut Tx, show_id: &str) -> Result<()> {
        if self.currency_fixed {
            return Ok(());
        }
        tx.sql("UPDATE shows SET currency_fixed = TRUE WHERE id = $1 AND currency = $2")
            .bind(show_id)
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
            status: ShowStatus::OnSale,
            currency: "EUR".to_owned(),
            currency_fixed: true,
            prices: Vec::new(),
            tax_basis_points,
            ticket_fee: 0,
            hold_seconds: 600,
            payment_seconds: 7 * 86_400,
            max_seats_per_cart: 10,
            starts_at,
            sales_start: None,
            sales_end,
        }
    }
}
