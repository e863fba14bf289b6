//! The ledger's columns, and the order of its rows.

use jiff::tz::TimeZone;
use serde_json::json;

use super::entries::TakingsEntry;
use super::period::{Period, Place};
use crate::books::Line;
use crate::clock::Time;
use crate::money;
use crate::shows::Show;

pub const HEADER: [&str; 17] = [
    "Date",
    "Time",
    "Order",
    "Type",
    "ID",
    "Kind",
    "Cause",
    "Show",
    "Show starts",
    "Show ID",
    "Method",
    "Staff key",
    "Currency",
    "Charged",
    "Tax",
    "Tax rate",
    "Money",
];

type Cells = [String; HEADER.len()];

/// Within one instant, each order has its lines and then its money.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub time: Time,
    order_id: String,
    is_money: bool,
    position: i64,
}

impl Key {
    pub fn before(period: Period) -> Key {
        let (time, order_id, position) = period.start();
        Key { time, order_id, is_money: false, position }
    }

    pub fn of_money(entry: &TakingsEntry) -> Key {
        let order_id = entry.order_id.clone();
        Key { time: entry.succeeded_at, order_id, is_money: true, position: entry.position }
    }

    pub fn among_lines(&self) -> Place {
        (self.time, self.order_id.clone(), if self.is_money { i64::MAX } else { self.position })
    }

    pub fn among_money(&self) -> Place {
        (self.time, self.order_id.clone(), if self.is_money { self.position } else { i64::MIN })
    }
}

#[derive(sqlx::FromRow)]
pub struct CountedLine {
    counted_at: Time,
    order_id: String,
    position: i64,
    reference: String,
    kind: String,
    cause: String,
    pub show_id: Option<String>,
    currency: String,
    amount: i64,
    tax: i64,
    tax_basis_points: i64,
}

impl CountedLine {
    pub fn key(&self) -> Key {
        let order_id = self.order_id.clone();
        Key { time: self.counted_at, order_id, is_money: false, position: self.position }
    }

    pub fn cells(self, shows: &[Show], zone: &TimeZone) -> Cells {
        let (date, time) = date_and_time(self.counted_at, zone);
        let show = shows.iter().find(|show| Some(&show.id) == self.show_id.as_ref());
        let start = |show: &Show| show.local(show.starts_at).strftime("%Y-%m-%d %H:%M").to_string();
        let percent = self.show_id.is_some().then(|| self.tax_basis_points as f64 / 100.0);
        [
            date,
            time,
            self.reference,
            "line".to_owned(),
            Line::id(&self.order_id, self.position),
            self.kind,
            self.cause,
            show.map(|show| show.title.clone()).unwrap_or_default(),
            show.map(start).unwrap_or_default(),
            self.show_id.unwrap_or_default(),
            String::new(),
            String::new(),
            self.currency.clone(),
            money::decimal(self.amount, &self.currency),
            money::decimal(self.tax, &self.currency),
            percent.map(|percent| percent.to_string()).unwrap_or_default(),
            String::new(),
        ]
    }
}

/// A payment belongs to its order, which can span shows, so it names none.
pub fn money_cells(entry: TakingsEntry, zone: &TimeZone) -> Cells {
    let (date, time) = date_and_time(entry.succeeded_at, zone);
    let blank = String::new;
    [
        date,
        time,
        entry.reference,
        entry.kind,
        entry.id,
        blank(),
        blank(),
        blank(),
        blank(),
        blank(),
        json!(entry.method).as_str().unwrap_or_default().to_owned(),
        entry.taken_by.unwrap_or_default(),
        entry.currency.clone(),
        blank(),
        blank(),
        blank(),
        money::decimal(entry.amount, &entry.currency),
    ]
}

/// A spreadsheet can read the first. The second is exact, also when the clocks go back.
fn date_and_time(time: Time, zone: &TimeZone) -> (String, String) {
    let local = time.timestamp().to_zoned_datetime(zone.clone());
    (local.date().to_string(), local.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
}
