//! Takings, tax, sales and the files for spreadsheets.

mod ledger;
mod lists;
mod sales;
mod takings;
mod tax;

use std::collections::HashMap;

use crate::support::*;

const DAY: u64 = 86_400;

/// Seats at 30.00 including 20%, or at 10.00 for a child.
async fn taxed_show(app: &TestApp, changes: Value) -> String {
    let mut show = json!({ "tax_basis_points": 2000, "prices": [
        { "category": "Standard", "amount": 3000 },
        { "category": "Standard", "ticket_type": "Child", "amount": 1000 },
    ] });
    json_patch::merge(&mut show, &changes);
    app.show_with(show, grid(5, 10)).await
}

async fn order_with_donation(app: &TestApp, show: &str, seat_ids: &[i64], donation: i64) -> Order {
    let cart = app.cart(show).await;
    cart.hold(seat_ids).await.is(200);
    let donate = app.patch(&cart.path, json!({ "donation": donation }));
    donate.by(&cart.token).if_match("*").await.is(200);
    cart.order().await
}

async fn ticket_id(order: &Order, index: usize) -> Value {
    order.read().await["tickets"][index]["id"].clone()
}

async fn refund(order: &Order, body: Value) -> Answer {
    order.post("refunds", body).admin().await.is(201)
}

async fn refund_ticket(order: &Order, index: usize) -> Answer {
    refund(order, json!({ "ticket_ids": [ticket_id(order, index).await] })).await
}

async fn exchange(order: &Order, index: usize, mut body: Value) {
    body["ticket_id"] = ticket_id(order, index).await;
    order.post("exchanges", body).admin().await.is(200);
}

/// The time, for a query.
fn now(app: &TestApp) -> jiff::Timestamp {
    app.ctx.db.clock.now().timestamp()
}

async fn report(app: &TestApp, path: &str) -> Answer {
    app.get(format!("/v1/{path}")).admin().await.is(200)
}

/// Some members of each element.
fn pick(list: &Value, members: &[&str]) -> Value {
    let of = |item: &Value| members.iter().map(|member| item[member].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(of).collect()
}

/// The cells under `headings` of each row, joined by `|`. No cell of the file may be a formula.
async fn columns(app: &TestApp, path: &str, headings: &[&str]) -> Vec<String> {
    let file = report(app, path).await;
    assert!(file.header("content-type").unwrap().starts_with("text/csv"));
    let text = file.text();
    assert!(text.starts_with('\u{feff}') && text.ends_with("\r\n"));
    for cell in text.split([',', ';', '\r', '\n']).filter(|cell| cell.parse::<f64>().is_err()) {
        assert!(!cell.trim_start_matches('"').starts_with(['=', '+', '-', '@']), "{cell}");
    }
    let joined = |row: HashMap<String, String>| {
        headings.iter().map(|&heading| &*row[heading]).collect::<Vec<_>>().join("|")
    };
    let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
    rows.map(|row| joined(row.unwrap())).collect()
}

#[tokio::test]
async fn reports_are_for_sellers() {
    let app = TestApp::start().await;
    let (door, seller) = (app.staff_key("door").await, app.staff_key("seller").await);
    let show = app.show().await;
    let of_show = ["sales", "sales/daily", "orders.csv", "door-list.csv"];
    let of_show = of_show.map(|report| format!("/v1/shows/{show}/{report}"));
    let of_all = ["takings", "takings/entries", "tax", "ledger.csv"].map(|it| format!("/v1/{it}"));
    for path in of_show.iter().chain(&of_all) {
        app.get(path).await.is(401);
        app.get(path).by(&door).await.is(403);
        app.get(path).by(&seller).await.is(200);
    }
    for path in of_all {
        let refusal = app.get(format!("{path}?from=yesterday")).by(&seller).await.is(422);
        assert_eq!(refusal["errors"][0]["pointer"], "/from");
    }
}
