//! The waiting room, a show's limits and the waiting list.

mod buyer_limits;
mod draw;
mod list;
mod list_joining;
mod passes;
mod single_seats;

use crate::money::shop::*;

/// Seconds from a test's start to its sale's.
const COUNTDOWN: u64 = 100;

#[derive(Clone)]
pub struct Entry {
    api: Api,
    show: String,
    number: i64,
    pass: String,
}

impl TestApp {
    /// A show with one row of six seats, whose sale starts after `COUNTDOWN`.
    async fn queued_show(&self, per_minute: i64, changes: Value) -> String {
        let start = self.ctx.db.clock.now().plus_seconds(COUNTDOWN as i64);
        let mut fields = json!({ "queue_per_minute": per_minute, "sales_start": start });
        json_patch::merge(&mut fields, &changes);
        self.show_with(fields, grid(1, 6)).await
    }

    /// The mark is moved once, at the end.
    async fn wait(&self, seconds: u64) {
        self.advance_seconds(seconds);
        self.run_jobs().await;
    }

    /// The sale starts, and everybody who has entered is let in.
    async fn open_the_doors(&self) {
        self.wait(COUNTDOWN).await;
        self.wait(5).await;
    }
}

impl Api {
    fn try_to_enter(&self, show: &str) -> Call {
        self.post(format!("/v1/shows/{show}/queue/entries"), json!({}))
    }

    async fn enter(&self, show: &str) -> Entry {
        let entry = self.try_to_enter(show).await.is(201);
        let (number, pass) = (entry["number"].as_i64().unwrap(), entry.str("pass").to_owned());
        Entry { api: self.clone(), show: show.to_owned(), number, pass }
    }

    async fn room(&self, show: &str) -> Answer {
        self.get(format!("/v1/shows/{show}/queue")).await.is(200)
    }
}

impl Entry {
    fn at(&self, api: &Api) -> Entry {
        Entry { api: api.clone(), ..self.clone() }
    }

    async fn place(&self) -> Answer {
        self.api.get(format!("/v1/shows/{}/queue/place", self.show)).by(&self.pass).await.is(200)
    }

    fn open_cart(&self) -> Call {
        self.api.post("/v1/carts", json!({ "show_id": self.show, "queue_pass": self.pass }))
    }

    async fn cart(&self) -> Cart {
        self.api.cart_of(&self.open_cart().await.is(201).json)
    }
}

impl Cart {
    fn present(&self, entry: &Entry) -> Call {
        self.post("queue-passes", json!({ "queue_pass": entry.pass }))
    }

    fn check_out_as(&self, email: &str) -> Call {
        self.check_out().json(json!({ "buyer": { "email": email } }))
    }
}

fn join(api: &Api, show: &str, email: &str, mut wish: Value) -> Call {
    wish["email"] = json!(email);
    api.post(format!("/v1/shows/{show}/waiting-list"), wish)
}

/// An entry of the waiting list, by its link.
struct Waiter {
    api: Api,
    path: String,
    token: String,
}

impl Waiter {
    fn from_link(api: &Api, text: &str) -> Waiter {
        let token = text.split_once("/?waiting#").unwrap().1.lines().next().unwrap().to_owned();
        let path = format!("/v1/waiting-list/{}", token.split('.').next().unwrap());
        Waiter { api: api.clone(), path, token }
    }

    /// By staff.
    async fn added(api: &Api, show: &str, name: &str, wish: Value) -> Waiter {
        let entry = join(api, show, &format!("{name}@example.org"), wish).admin().await.is(201);
        Waiter::from_link(api, entry.str("link"))
    }

    fn read(&self) -> Call {
        self.api.get(&self.path).by(&self.token)
    }

    fn leave(&self) -> Call {
        self.api.delete(&self.path).by(&self.token)
    }

    async fn status(&self) -> String {
        self.read().await.is(200).str("status").to_owned()
    }

    async fn offer(&self) -> Cart {
        self.api.cart_of(&self.read().await.is(200)["cart"])
    }

    async fn offered_seats(&self) -> Vec<i64> {
        numbers(&self.offer().await.read().await["items"], "seat_id")
    }
}

fn party(quantity: i64) -> Value {
    json!({ "quantity": quantity })
}
