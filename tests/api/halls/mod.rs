//! Plans, and the ways of selling the places in them.

mod availability;
mod best_available;
mod copies;
mod exchanges;
mod large_halls;
mod plan_files;
mod plan_replacing;
mod plan_spellings;
mod plan_warnings;
mod prices;
mod programme;
mod promo_codes;
mod reports;
mod seats;
mod standing;
mod substitutes;

use crate::support::*;

fn plan_path(show: &str) -> String {
    format!("/v1/shows/{show}/plan")
}

fn upload_csv(api: &Api, show: &str, csv: &str) -> Call {
    api.put(plan_path(show)).bytes("text/csv", csv.to_owned()).admin()
}

pub fn replace_plan(api: &Api, show: &str, plan: Value) -> Call {
    api.put(plan_path(show)).json(plan).admin().if_match("*")
}

async fn read_plan(api: &Api, show: &str) -> Answer {
    api.get(plan_path(show)).admin().await.is(200)
}

/// `Standard` at 25.00 and `Premium` at 40.00.
fn two_prices() -> Value {
    json!({ "prices": [
        { "category": "Standard", "amount": 2500 }, { "category": "Premium", "amount": 4000 },
    ] })
}

async fn show_from_csv(api: &Api, csv: &str) -> String {
    let show = api.draft(two_prices()).await;
    upload_csv(api, &show, csv).await.is(201);
    api.edit_show(&show, json!({ "status": "on_sale" })).await.is(200);
    show
}

/// A plan from a picture, with the stage above: `o` is a seat, `P` a premium one, `W` a wheelchair
/// place, `x` a blocked seat and a space an aisle. Ids run along the rows.
pub fn drawn(rows: &[&str]) -> Value {
    let mut seats = Vec::new();
    for (row, marks) in (1..).zip(rows) {
        for (number, mark) in (1..).zip(marks.chars()).filter(|(_, mark)| *mark != ' ') {
            seats.push(json!({
                "row": format!("{row}"), "number": format!("{number}"), "x": number * 30, "y": row * 40,
                "category": if mark == 'P' { "Premium" } else { "Standard" },
                "accessible": mark == 'W', "blocked": mark == 'x',
            }));
        }
    }
    json!({ "seats": seats })
}

/// Two seats and a standing area.
pub fn with_pit(capacity: i64) -> Value {
    row_and_pit(2, capacity)
}

fn stand(cart: &Cart, quantity: i64) -> Call {
    cart.post("holds/area", json!({ "area_id": 1, "quantity": quantity }))
}

fn best(cart: &Cart, quantity: i64) -> Call {
    cart.post("holds/best-available", json!({ "quantity": quantity }))
}

pub fn block(api: &Api, show: &str, seat_ids: &[i64], blocked: bool) -> Call {
    let body = json!({ "seat_ids": seat_ids, "blocked": blocked });
    api.post(format!("/v1/shows/{show}/blocks"), body).admin()
}

/// Moves the clock on, so that the answer is not a cached one.
async fn fresh_availability(app: &TestApp, show: &str) -> Answer {
    app.advance_seconds(1);
    app.get(format!("/v1/shows/{show}/availability")).await.is(200)
}

async fn carts(api: &Api, show: &str, count: usize) -> Vec<Cart> {
    futures_util::future::join_all((0..count).map(|_| api.cart(show))).await
}

/// One member of each element.
fn each(list: &Value, member: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[member].clone()).collect()
}

/// How many answers had each of `statuses`. Any other status fails the test.
#[track_caller]
fn tally<const N: usize>(answers: &[Answer], statuses: [u16; N]) -> [usize; N] {
    for answer in answers {
        assert!(statuses.contains(&answer.status), "{} {}", answer.status, answer.text());
    }
    statuses.map(|status| answers.iter().filter(|answer| answer.status == status).count())
}
