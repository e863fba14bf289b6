//! Reading every report.

use std::collections::HashMap;

use futures_util::future::join_all;

use super::theatre::Theatre;
use crate::support::*;

pub type Row = HashMap<String, String>;

pub struct Reports {
    pub takings: Value,
    /// The name of each staff key, and its entries.
    pub desks: Vec<(&'static str, Vec<Value>)>,
    pub entries: Vec<Value>,
    pub tax: Vec<Value>,
    pub ledger: Vec<Row>,
    pub shows: Vec<ShowReports>,
}

pub struct ShowReports {
    pub id: String,
    pub takings: Value,
    pub tax: Vec<Value>,
    pub sales: Value,
    pub days: Vec<Value>,
    pub orders: Vec<Row>,
}

impl Reports {
    pub async fn read(theatre: &Theatre) -> Reports {
        let api = &theatre.app;
        let entries = "/v1/takings/entries?limit=1000";
        let desk =
            async |name| (name, list(api, &format!("{entries}&taken_by={name}"), "items").await);
        let show = async |id: &String| ShowReports {
            id: id.clone(),
            takings: get(api, &format!("/v1/takings?show_id={id}")).await,
            tax: list(api, &format!("/v1/tax?show_id={id}"), "items").await,
            sales: get(api, &format!("/v1/shows/{id}/sales")).await,
            days: list(api, &format!("/v1/shows/{id}/sales/daily"), "days").await,
            orders: sheet(api, &format!("/v1/shows/{id}/orders.csv")).await,
        };
        Reports {
            takings: get(api, "/v1/takings").await,
            desks: join_all(theatre.desks.iter().map(|(name, _)| desk(*name))).await,
            entries: list(api, entries, "items").await,
            tax: list(api, "/v1/tax", "items").await,
            ledger: sheet(api, "/v1/ledger.csv").await,
            shows: join_all(theatre.shows.iter().map(|it| show(&it.id))).await,
        }
    }
}

pub async fn get(api: &Api, path: &str) -> Value {
    api.get(path).admin().await.is(200).json
}

pub async fn list(api: &Api, path: &str, member: &str) -> Vec<Value> {
    serde_json::from_value(get(api, path).await[member].take()).unwrap()
}

async fn sheet(api: &Api, path: &str) -> Vec<Row> {
    let bytes = api.get(path).admin().await.is(200).bytes;
    csv::Reader::from_reader(&bytes[..]).deserialize().map(Result::unwrap).collect()
}

/// In all. There is one currency, and no total until money has moved.
pub fn net_of(takings: &Value) -> i64 {
    sum(takings["totals"].as_array().unwrap(), "net")
}

pub fn sum<'v>(items: impl IntoIterator<Item = &'v Value>, member: &str) -> i64 {
    items.into_iter().map(|item| item[member].as_i64().unwrap()).sum()
}

/// In cents. A blank cell is 0.
pub fn column<'r>(rows: impl IntoIterator<Item = &'r Row>, name: &str) -> i64 {
    let cells = rows.into_iter().map(|row| &row[name]).filter(|cell| !cell.is_empty());
    cells.map(|cell| cell.replace('.', "").parse::<i64>().unwrap()).sum()
}
