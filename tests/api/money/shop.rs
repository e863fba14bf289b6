use std::ops::Deref;

pub use crate::support::smtp::{Inbox, Mail};
pub use crate::support::stripe::When::{After, Before};
pub use crate::support::stripe::{Fault, Op, Stripe, WEBHOOK_SECRET, session_of};
pub use crate::support::*;

/// A server with Stripe, mail and one show of six seats at 25.00 EUR.
pub struct Shop {
    app: TestApp,
    pub stripe: Stripe,
    pub inbox: Inbox,
    pub show: String,
}

impl Shop {
    pub async fn open() -> Shop {
        Shop::with(json!({})).await
    }

    pub async fn with(changes: Value) -> Shop {
        Shop::of(TestApp::with_providers(Database::new().await).await, changes).await
    }

    pub async fn of((app, stripe, inbox): (TestApp, Stripe, Inbox), changes: Value) -> Shop {
        let show = app.show_with(changes, grid(1, 6)).await;
        Shop { app, stripe, inbox, show }
    }

    /// The real binary on the same database, with its own background work.
    pub async fn as_process(&self, changes: &[&str]) -> Process {
        let flags = self.flags_with(changes);
        Process::serve(&self.database, &Vec::from_iter(flags.iter().map(String::as_str))).await
    }

    pub async fn seats(&self) -> String {
        self.states(&self.show).await
    }

    pub async fn unpaid(&self, seats: &[i64]) -> Order {
        self.order(&self.show, seats).await
    }

    /// A paid order for one seat, checked out with `body`, and with its mail still queued.
    pub async fn sold(&self, seat: i64, body: Value) -> Order {
        let cart = self.cart(&self.show).await;
        cart.hold(&[seat]).await.is(200);
        let order = cart.order_by(cart.check_out().json(body).admin()).await;
        order.pay("test").await.is(201);
        order
    }

    /// Runs the jobs, and takes what they sent.
    pub async fn mail(&self) -> Vec<Mail> {
        self.run_jobs().await;
        self.inbox.take()
    }

    /// An order whose buyer is on Stripe's page, and that page's session.
    pub async fn at_stripe(&self, seats: &[i64]) -> (Order, String) {
        let order = self.unpaid(seats).await;
        let session = session_of(&order.pay("stripe").await.is(201));
        (order, session)
    }

    /// Paid through Stripe, with its mail already read.
    pub async fn bought(&self, seats: &[i64]) -> (Order, String) {
        let (order, session) = self.at_stripe(seats).await;
        self.stripe.pay(&session);
        self.deliver().await;
        self.inbox.only("Your tickets");
        (order, session)
    }

    pub async fn deliver(&self) {
        self.stripe.deliver(self).await;
    }

    /// The buyer's browser follows Stripe's redirect.
    pub fn come_back(&self, session: &str) -> Call {
        let session = self.stripe.session(session);
        let url = session["success_url"].as_str().unwrap();
        self.get(url.strip_prefix(PUBLIC_URL).unwrap())
    }

    pub async fn after(&self, seconds: u64) {
        self.advance_seconds(seconds);
        self.run_background_work().await;
    }

    pub fn cancel_show(&self) -> Call {
        self.post(format!("/v1/shows/{}/cancel", self.show), json!({})).admin().new_key()
    }

    pub fn move_deadline(&self, order: &Order, seconds_from_now: i64) -> Call {
        let deadline = self.ctx.db.clock.now().plus_seconds(seconds_from_now);
        self.patch(&order.path, json!({ "expires_at": deadline })).admin().if_match("*")
    }

    pub async fn list(&self, path: &str) -> Vec<Value> {
        self.get(path).admin().await.is(200)["items"].as_array().unwrap().clone()
    }

    /// Stripe has charged and refunded exactly this, and our own books are sound.
    pub async fn ledger_is(&self, charges: &[i64], refunds: &[i64]) {
        assert_eq!(self.stripe.ledger(), (charges.to_vec(), refunds.to_vec()));
        self.audit().await;
    }
}

impl Deref for Shop {
    type Target = TestApp;

    fn deref(&self) -> &TestApp {
        &self.app
    }
}

pub fn priced(currency: &str, amount: i64) -> Value {
    json!({ "currency": currency, "prices": [{ "category": "Standard", "amount": amount }] })
}

pub fn refund(order: &Order, body: Value) -> Call {
    order.post("refunds", body).admin()
}

pub async fn refund_ticket(order: &Order, index: usize) -> Call {
    refund(order, json!({ "ticket_ids": [order.read().await["tickets"][index]["id"]] }))
}

pub async fn status(order: &Order) -> String {
    order.read().await.str("status").to_owned()
}

/// The `status` of each of the order's `tickets`, `payments` or `refunds`.
pub async fn statuses(order: &Order, parts: &str) -> Vec<String> {
    let order = order.read().await;
    let parts = order[parts].as_array().unwrap();
    parts.iter().map(|part| part["status"].as_str().unwrap().to_owned()).collect()
}

pub fn sorted_statuses(answers: &[Answer]) -> Vec<u16> {
    let mut statuses: Vec<_> = answers.iter().map(|answer| answer.status).collect();
    statuses.sort();
    statuses
}

pub async fn figures<const N: usize>(order: &Order, members: [&str; N]) -> [i64; N] {
    let order = order.read().await;
    members.map(|member| order[member].as_i64().unwrap())
}
