//! Buyers retry while servers are killed and the database is cut off. Every call is recorded as
//! ok, failed or unknown, and the history is then held against what is stored.
//!
//! `TEST_KILLS` sets how many servers are killed. `TEST_POSTGRES_RESTART` is a shell command that
//! crashes PostgreSQL and brings it back; it would upset other tests, so run this one alone.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use boxoffice::clock::Clock;
use futures_util::future::{join, join_all};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use sqlx::{Connection, PgConnection};
use tokio::sync::watch;

use crate::support::*;

const BUYERS: u64 = 12;
const PURCHASES_BETWEEN_FAULTS: usize = 5;
const PRICE: i64 = 2500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Ok,
    Failed,
    /// No answer, or one that does not say whether the work was done.
    Unknown,
}

/// What one buyer was told.
struct Purchase {
    seats: Vec<i64>,
    order: String,
    payment: String,
}

struct Run {
    show: String,
    seats: i64,
    servers: RefCell<Vec<Api>>,
    history: RefCell<Vec<(&'static str, Outcome)>>,
    purchases: watch::Sender<Vec<Purchase>>,
    over: Cell<bool>,
}

impl Run {
    /// Sends the same request, to any server, until one says what happened.
    async fn insist(&self, step: &'static str, request: impl Fn(&Api) -> Call) -> Answer {
        for _ in 0..3000 {
            let call =
                request(&self.servers.borrow()[rand::random_range(0..self.servers.borrow().len())]);
            let answer = Call(call.0.timeout(Duration::from_secs(20))).attempt().await.ok();
            let outcome = match answer.as_ref().map(|answer| answer.status) {
                Some(200..300) => Outcome::Ok,
                None | Some(503) => Outcome::Unknown,
                Some(_) => Outcome::Failed,
            };
            self.history.borrow_mut().push((step, outcome));
            match answer {
                Some(answer) if outcome != Outcome::Unknown => return answer,
                _ => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
        panic!("{step} never got an answer");
    }

    async fn buyer(&self, seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        while !self.over.get() {
            let open = |api: &Api| api.post("/v1/carts", json!({ "show_id": self.show }));
            let cart = self.insist("cart", open).await.is(201);
            let post = |api: &Api, path: &str, body| api.post(path, body).by(cart.str("token"));

            // Everyone is after the few seats beyond those sold so far.
            let first = (2 * self.purchases.borrow().len() as i64 + rng.random_range(0..8))
                % (self.seats - 2);
            let (path, seats) =
                (format!("/v1/carts/{}/holds", cart.str("id")), [first + 1, first + 2]);
            let held =
                self.insist("hold", |api| post(api, &path, json!({ "seat_ids": seats }))).await;
            if held.status == 409 {
                held.refused_with(409, "seats_unavailable");
                continue;
            }
            let etag = held["cart"]["etag"].as_str().unwrap_or_else(|| panic!("{}", held.text()));

            let path = format!("/v1/carts/{}/checkout", cart.str("id"));
            let buyer = || json!({ "buyer": { "email": "ada@example.org" } });
            let order = self
                .insist("checkout", |api| post(api, &path, buyer()).if_match(etag).key("order"));
            let order = order.await.is(201).str("id").to_owned();

            let path = format!("/v1/orders/{order}/payments");
            let payment =
                self.insist("pay", |api| post(api, &path, json!({ "method": "test" })).key("pay"));
            let payment = payment.await.is(201).str("id").to_owned();

            let seats = serde_json::from_value(held["held"].clone()).unwrap();
            self.purchases.send_modify(|all| all.push(Purchase { seats, order, payment }));
        }
    }

    async fn some_more_purchases(&self) {
        let target = self.purchases.borrow().len() + PURCHASES_BETWEEN_FAULTS;
        self.purchases.subscribe().wait_for(|all| all.len() >= target).await.unwrap();
    }

    async fn break_things(&self, database: &Database, servers: &mut [Process], kills: usize) {
        let restart = std::env::var("TEST_POSTGRES_RESTART").ok();
        let restart = restart.filter(|command| database.is_postgres() && !command.is_empty());
        if !database.is_postgres() {
            skipped("replicas, cut connections and database crashes need PostgreSQL");
        } else if restart.is_none() || kills < 2 {
            skipped("database crashes need TEST_POSTGRES_RESTART, and TEST_KILLS of 2 or more");
        }
        for kill in 0..kills {
            self.some_more_purchases().await;
            let index = kill % servers.len();
            servers[index].child.kill().await.unwrap();
            servers[index] = serve(database).await;
            self.servers.borrow_mut()[index] = Api::clone(&servers[index]);

            if database.is_postgres() && kill % 2 == 0 {
                self.some_more_purchases().await;
                cut_connections(database).await;
            }
            if let Some(restart) = restart.as_ref().filter(|_| kill % 10 == 1) {
                self.some_more_purchases().await;
                let status =
                    tokio::process::Command::new("sh").args(["-c", restart]).status().await;
                assert!(status.unwrap().success());
            }
        }
        self.some_more_purchases().await;
        self.over.set(true);
    }
}

async fn serve(database: &Database) -> Process {
    Process::serve(database, &["--test-payments", "--database-connections=8"]).await
}

async fn cut_connections(database: &Database) {
    let mut conn = PgConnection::connect(&database.url).await.unwrap();
    let cut = sqlx::query(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
         WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()",
    );
    assert!(cut.execute(&mut conn).await.unwrap().rows_affected() > 0);
}

async fn stored_orders(api: &Api) -> BTreeMap<String, Value> {
    let (mut orders, mut cursor) = (BTreeMap::new(), Some(String::new()));
    while let Some(after) = cursor {
        let page = api.get(format!("/v1/orders?limit=1000&cursor={after}")).admin().await.is(200);
        let items = page["items"].as_array().unwrap().iter();
        orders.extend(items.map(|order| (order["id"].as_str().unwrap().to_owned(), order.clone())));
        cursor = page["next_cursor"].as_str().map(String::from);
    }
    orders
}

#[tokio::test]
async fn nothing_acknowledged_is_lost_or_doubled_when_things_die() {
    let kills = std::env::var("TEST_KILLS").map_or(4, |kills| kills.parse().unwrap());
    let database = Database::new().await;
    // The replicas start together, on an empty database.
    let replicas = if database.is_postgres() { 3 } else { 1 };
    let mut servers = join_all((0..replicas).map(|_| serve(&database))).await;
    let rows = (20 + 7 * kills as i64).min(1400);
    let lasting = json!({ "hold_seconds": 86_400, "payment_seconds": 86_400 });
    let run = Run {
        show: servers[0].show_with(lasting, grid(rows, 100)).await,
        seats: rows * 100,
        servers: RefCell::new(servers.iter().map(|server| Api::clone(server)).collect()),
        history: RefCell::default(),
        purchases: watch::Sender::default(),
        over: Cell::new(false),
    };
    let buyers = join_all((0..BUYERS).map(|seed| run.buyer(seed)));
    join(buyers, run.break_things(&database, &mut servers, kills)).await;

    // A new server, so that nothing is answered from a cache.
    let reader = serve(&database).await;
    let orders = stored_orders(&reader).await;
    let availability = reader.get(format!("/v1/shows/{}/availability", run.show)).await.is(200);
    database.audit(Clock::system()).await;

    let purchases = run.purchases.borrow();
    assert_eq!(orders.len(), purchases.len(), "a retried checkout made a second order");
    let mut sold = BTreeSet::new();
    for Purchase { seats, order, payment } in purchases.iter() {
        assert!(seats.iter().all(|&seat| sold.insert(seat)), "a seat of {seats:?} was sold twice");
        let order = &orders[order];
        let members = |list: &str, name: &str| {
            Value::from_iter(order[list].as_array().unwrap().iter().map(|it| it[name].clone()))
        };
        assert_eq!(order["status"], "paid");
        assert_eq!(members("tickets", "seat_id"), json!(seats));
        assert_eq!(members("payments", "id"), json!([payment]));
        assert_eq!(order["amount_paid"], PRICE * seats.len() as i64);
    }
    assert_eq!([&availability["sold"], &availability["held"]], [sold.len(), 0]);

    let mut calls = BTreeMap::<_, usize>::new();
    run.history.borrow().iter().for_each(|&call| *calls.entry(call).or_default() += 1);
    println!("{kills} kills, {} purchases, calls: {calls:?}", purchases.len());
    assert!(calls.keys().any(|&(_, outcome)| outcome == Outcome::Unknown), "no fault was felt");
}
