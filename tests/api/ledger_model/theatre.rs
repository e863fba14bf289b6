//! Three shows, two desks and Stripe, with the dice and the log of one run.

use boxoffice::clock::Time;
use boxoffice::random::Random;

use super::order::OrderCopy;
use crate::support::stripe::Stripe;
use crate::support::*;

pub const SEATS: i64 = 30;
pub const TICKET_TYPES: [&str; 3] = ["Standard", "Child", "Baby"];
pub const PACKAGE_PRICES: [i64; 3] = [7999, 3001, 100];
/// Booking fee, tax rate, and the price of each type. Few of them divide evenly.
const SHOWS: [(i64, i64, [i64; 3]); 3] =
    [(150, 2000, [3001, 1203, 0]), (99, 700, [4550, 1999, 0]), (0, 550, [1777, 803, 0])];

#[derive(Clone)]
pub struct Show {
    pub id: String,
    pub fee: i64,
    pub tax_basis_points: i64,
    pub prices: [i64; 3],
    pub is_cancelled: bool,
}

/// A payment that was opened at Stripe.
#[derive(Clone)]
pub struct Session {
    pub id: String,
    pub order_id: String,
    pub payment_id: String,
    pub is_disputed: bool,
}

pub struct Theatre {
    pub app: TestApp,
    pub stripe: Stripe,
    pub shows: Vec<Show>,
    /// Of all three.
    pub package_id: String,
    /// The name and the secret of each staff key.
    pub desks: [(&'static str, String); 2],
    /// As they were after the last step, oldest first.
    pub orders: Vec<OrderCopy>,
    pub sessions: Vec<Session>,
    /// The feed, as far as it has been read.
    pub events: Vec<Value>,
    /// No event of Stripe's and no job is waiting.
    pub has_heard_everything: bool,
    dice: Random,
    seed: u64,
    log: Vec<String>,
}

impl Theatre {
    pub async fn open(seed: u64) -> Theatre {
        let start = Time::from_unix_millis(1_900_000_000_000);
        let (first, stripe, _) = TestApp::with_providers_at(Database::new().await, start).await;
        let flags = first.flags_with(&["--smtp-url", "--mail-from"]);
        let (database, clock) = (first.database.clone(), first.ctx.db.clock.clone());
        let app = TestApp::drawing_from(Random::seeded(seed), database, flags, clock).await;

        let price = |(name, amount)| json!({ "category": "Standard", "ticket_type": name, "amount": amount });
        let mut shows = Vec::new();
        for (fee, tax_basis_points, prices) in SHOWS {
            let terms = json!({
                "ticket_fee": fee, "tax_basis_points": tax_basis_points, "payment_seconds": 3600,
                "prices": Value::from_iter(TICKET_TYPES.into_iter().zip(prices).map(price)),
            });
            let mut plan = grid(1, SEATS);
            plan["areas"] = json!([{ "name": "Pit", "capacity": 500 }]);
            let id = app.show_with(terms, plan).await;
            shows.push(Show { id, fee, tax_basis_points, prices, is_cancelled: false });
        }
        let package = json!({
            "title": "All three", "show_ids": Value::from_iter(shows.iter().map(|show| &*show.id)),
            "prices": Value::from_iter(TICKET_TYPES.into_iter().zip(PACKAGE_PRICES).map(price)),
        });
        let package_id =
            app.post("/v1/packages", package).admin().await.is(201).str("id").to_owned();
        for code in [
            json!({ "code": "THIRD", "percent": 33, "uses": 500 }),
            json!({ "code": "GUEST", "percent": 100, "uses": 500 }),
        ] {
            app.post("/v1/promo-codes", code).admin().await.is(201);
        }
        let desk = async |name| {
            let key = app.post("/v1/keys", json!({ "name": name, "role": "seller" }));
            (name, key.admin().await.is(201).str("key").to_owned())
        };
        let desks = [desk("Foyer").await, desk("Phone").await];
        let (orders, sessions, events, log) = Default::default();
        let (dice, has_heard_everything) = (Random::seeded(!seed), true);
        Theatre {
            app,
            stripe,
            shows,
            package_id,
            desks,
            orders,
            sessions,
            events,
            has_heard_everything,
            dice,
            seed,
            log,
        }
    }

    pub fn now(&self) -> String {
        self.app.ctx.db.clock.now().timestamp().to_string()
    }

    pub fn note(&mut self, text: String) {
        self.log.push(text);
    }

    pub fn up_to(&self, most: i64) -> i64 {
        self.dice.within(1..=most)
    }

    pub fn chance(&self, percent: i64) -> bool {
        self.up_to(100) <= percent
    }

    pub fn one_of<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.up_to(choices.len() as i64) as usize - 1].clone()
    }

    pub fn any<'t, T: Clone + 't>(&self, choices: impl Iterator<Item = &'t T>) -> Option<T> {
        let choices: Vec<_> = choices.collect();
        (!choices.is_empty()).then(|| self.one_of(&choices).clone())
    }

    pub fn any_order(&self, which: impl Fn(&OrderCopy) -> bool) -> Option<OrderCopy> {
        self.any(self.orders.iter().filter(|order| which(order)))
    }

    /// Usually one that is `rare` too, if there is one.
    pub fn any_order_but_rather(
        &self,
        which: impl Fn(&OrderCopy) -> bool,
        rare: impl Fn(&OrderCopy) -> bool,
    ) -> Option<OrderCopy> {
        let rare = self.any_order(|order| which(order) && rare(order));
        rare.filter(|_| self.chance(70)).or_else(|| self.any_order(which))
    }

    pub fn any_live_show(&self) -> Show {
        self.any(self.shows.iter().filter(|show| !show.is_cancelled)).unwrap()
    }

    /// Sends it from one of the desks.
    pub async fn post(&mut self, order: &OrderCopy, action: &str, body: Value) -> Answer {
        let path = format!("/v1/orders/{}/{action}", order.id);
        self.note(format!("{path} {body}"));
        self.app.post(path, body).by(&self.one_of(&self.desks).1).new_key().await
    }

    pub async fn read(&self, order_id: &str) -> OrderCopy {
        let order = self.app.get(format!("/v1/orders/{order_id}")).admin().await.is(200);
        serde_json::from_value(order.json).unwrap()
    }

    /// Returns the copies that it replaces.
    pub async fn read_orders(&mut self) -> Vec<OrderCopy> {
        let mut list = self.app.get("/v1/orders?limit=1000").admin().await.is(200);
        let mut orders: Vec<OrderCopy> = serde_json::from_value(list.json["items"].take()).unwrap();
        orders.sort_by(|a, b| a.id.cmp(&b.id));
        std::mem::replace(&mut self.orders, orders)
    }

    pub async fn deliver(&mut self) {
        self.note("events are delivered, and jobs run".to_owned());
        self.stripe.deliver(&self.app).await;
        self.app.run_background_work().await;
        self.stripe.deliver(&self.app).await;
        self.has_heard_everything = true;
    }
}

impl Drop for Theatre {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let (steps, seed) = (self.log.join("\n"), self.seed);
            eprintln!("{steps}\nReplay these steps with LEDGER_SEEDS={seed}..{}", seed + 1);
        }
    }
}
