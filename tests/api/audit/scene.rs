//! A sound database to break.

use boxoffice::db::Tx;

use crate::support::stripe::session_of;
use crate::support::*;

pub const DEADLINE_SECONDS: u64 = 600;
/// Each comes after those that it refers to.
const BOOKS: [&str; 6] = ["tickets", "lines", "payments", "refunds", "allocations", "jobs"];

/// A show in which everything has happened once. Breaks and rows give its ids as `{name}`.
pub struct Scene {
    pub app: TestApp,
    ids: Vec<(&'static str, String)>,
}

impl Scene {
    pub async fn build() -> Scene {
        let (app, stripe, _) = TestApp::with_providers(Database::new().await).await;
        let terms =
            json!({ "hold_seconds": DEADLINE_SECONDS, "payment_seconds": DEADLINE_SECONDS });
        let show = app.show_with(terms, plan(&["Pit", "Gallery", "Bar", "Foyer"])).await;
        let promo = json!({ "code": "FRIENDS", "percent": 10, "uses": 9 });
        app.post("/v1/promo-codes", promo).admin().await.is(201);

        let cart = cart_with(&app, &show, 1, &[1, 1, 2]).await;
        let code = json!({ "promo_code": "FRIENDS" });
        app.patch(&cart.path, code).by(&cart.token).if_match("*").await.is(200);
        let paid = cart.order().await;
        paid.pay("test").await.is(201);
        paid.invoice().await.is(201);
        let scan = json!({ "code": paid.read().await["tickets"][0]["code"] });
        app.post(format!("/v1/shows/{show}/scans"), scan).admin().await.is(200);

        let by_card = app.order(&show, &[2]).await;
        stripe.pay(&open_session(&by_card).await);
        let late = app.order(&show, &[5]).await;
        let session = open_session(&late).await;
        late.post("cancel", json!({})).await.is(200);
        stripe.pay_although_closed(&session);
        stripe.deliver(&app).await;

        // A void ticket and a lapsed one, in an area that then goes. Their carts are pruned.
        let refunded = cart_with(&app, &show, 6, &[4]).await.order().await;
        refunded.pay("test").await.is(201);
        refunded.post("refunds", json!({ "all": true })).admin().await.is(201);
        cart_with(&app, &show, 6, &[4]).await.order().await;
        app.advance_seconds(49 * 3600);
        replace_areas(&app, &show, &["Pit", "Gallery", "Bar"]).await;

        let (monday, thursday) =
            (app.show_with(json!({ "ticket_fee": 150 }), grid(5, 10)).await, app.show().await);
        let moved = moved_order(&app, &monday, &thursday).await;
        let deposit = |order: &Order| {
            order.post("payments", json!({ "method": "cash", "amount": 1000 })).admin()
        };
        let lapsed = app.order(&show, &[6]).await;
        deposit(&lapsed).await.is(201);

        let in_grace = cart_with(&app, &show, 7, &[1]).await.order().await;
        stripe.start_bank_debit(&open_session(&in_grace).await);
        app.advance_seconds(DEADLINE_SECONDS);
        app.run_background_work().await;
        app.get(&cart.path).by(&cart.token).await.is(404);

        let pending = cart_with(&app, &show, 3, &[3, 3]).await.order().await;
        deposit(&pending).await.is(201);
        let open = cart_with(&app, &show, 4, &[1, 1]).await;
        let given_up = cart_with(&app, &show, 8, &[1]).await;
        app.delete(&given_up.path).by(&given_up.token).if_match("*").await.is(204);

        // These leave their jobs waiting.
        let refund = || by_card.post("refunds", json!({ "amount": 500 })).admin();
        let unsent = refund().await.is(201).str("id").to_owned();
        refund().await.is(201);
        let cancelled = app.show().await;
        let stranded = app.paid_order(&cancelled, &[50]).await;
        let cancel = app.post(format!("/v1/shows/{cancelled}/cancel"), json!({}));
        cancel.admin().new_key().await.is(200);

        let ids = vec![
            ("{show}", show),
            ("{cancelled}", cancelled),
            ("{cart}", open.read().await.str("id").to_owned()),
            ("{monday}", monday),
            ("{thursday}", thursday),
            ("{moved}", moved.id),
            ("{lapsed}", lapsed.id),
            ("{refunded}", refunded.id),
            ("{paid}", paid.id),
            ("{pending}", pending.id),
            ("{in_grace}", in_grace.id),
            ("{late}", late.id),
            ("{stranded}", stranded.id),
            ("{unsent}", unsent),
            ("{forever}", i64::MAX.to_string()),
        ];
        Scene { app, ids }
    }

    pub fn fill(&self, text: &str) -> String {
        self.ids.iter().fold(text.to_owned(), |text, (name, id)| text.replace(name, id))
    }

    /// Restoring these is much quicker than building another scene.
    pub async fn save_books(&self) {
        for table in BOOKS.iter().chain(&["orders"]) {
            self.tamper(&format!("CREATE TABLE saved_{table} AS SELECT * FROM {table}")).await;
        }
    }

    pub async fn restore_books(&self) {
        let empty = BOOKS.iter().rev().map(|table| format!("DELETE FROM {table};"));
        let fill = BOOKS.map(|table| format!("INSERT INTO {table} SELECT * FROM saved_{table};"));
        self.tamper(&(String::from_iter(empty.chain(fill))
            + "UPDATE orders SET balance = (SELECT balance FROM saved_orders WHERE id = orders.id)")).await;
    }

    pub async fn tamper(&self, statements: &str) {
        for sql in self.fill(statements).leak().split(';') {
            let write = async move |tx: &mut Tx| tx.sql(sql).run().await;
            self.app.ctx.db.write("tamper", write).await.expect(sql);
        }
    }
}

/// Of its three tickets the first has moved, and the second has been refunded without its fee.
async fn moved_order(api: &Api, from: &str, to: &str) -> Order {
    let order = api.paid_order(from, &[21, 22, 23]).await;
    let tickets = order.read().await["tickets"].clone();
    let exchange = json!({ "ticket_id": tickets[0]["id"], "show_id": to, "seat_id": 21 });
    order.post("exchanges", exchange).admin().await.is(200);
    let refund = json!({ "ticket_ids": [tickets[1]["id"]], "keep_fees": true });
    order.post("refunds", refund).admin().await.is(201);
    order
}

fn plan(areas: &[&str]) -> Value {
    let mut plan = grid(1, 9);
    plan["areas"] = areas.iter().map(|name| json!({ "name": name, "capacity": 9 })).collect();
    plan
}

pub async fn replace_areas(api: &Api, show: &str, areas: &[&str]) {
    api.put(format!("/v1/shows/{show}/plan")).json(plan(areas)).admin().if_match("*").await.is(200);
}

pub async fn cart_with(api: &Api, show: &str, seat_id: i64, area_ids: &[i64]) -> Cart {
    let cart = api.cart(show).await;
    cart.hold(&[seat_id]).await.is(200);
    for area_id in area_ids {
        cart.post("holds/area", json!({ "area_id": area_id, "quantity": 1 })).await.is(200);
    }
    cart
}

pub async fn open_session(order: &Order) -> String {
    session_of(&order.pay("stripe").await.is(201))
}
