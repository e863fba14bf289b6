//! The audit sees each way of breaking a sound database, and nothing in one that is only unusual.

use std::collections::BTreeSet;

use boxoffice::audit;
use boxoffice::db::Tx;

use crate::support::stripe::session_of;
use crate::support::*;

const DEADLINE_SECONDS: u64 = 600;

/// A show in which everything has happened once. Breaks and rows give its ids as `{name}`.
struct Scene {
    app: TestApp,
    ids: Vec<(&'static str, String)>,
}

impl Scene {
    async fn build() -> Scene {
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

        let in_grace = cart_with(&app, &show, 7, &[1]).await.order().await;
        stripe.start_bank_debit(&open_session(&in_grace).await);
        app.advance_seconds(DEADLINE_SECONDS);
        app.run_background_work().await;
        app.get(&cart.path).by(&cart.token).await.is(404);

        let pending = cart_with(&app, &show, 3, &[3, 3]).await.order().await;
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

    fn fill(&self, text: &str) -> String {
        self.ids.iter().fold(text.to_owned(), |text, (name, id)| text.replace(name, id))
    }

    async fn tamper(&self, statements: &str) {
        for sql in self.fill(statements).leak().split(';') {
            let write = async move |tx: &mut Tx| tx.sql(sql).run().await;
            self.app.ctx.db.write("tamper", write).await.expect(sql);
        }
    }
}

fn plan(areas: &[&str]) -> Value {
    let mut plan = grid(1, 9);
    plan["areas"] = areas.iter().map(|name| json!({ "name": name, "capacity": 9 })).collect();
    plan
}

async fn replace_areas(api: &Api, show: &str, areas: &[&str]) {
    api.put(format!("/v1/shows/{show}/plan")).json(plan(areas)).admin().if_match("*").await.is(200);
}

async fn cart_with(api: &Api, show: &str, seat_id: i64, area_ids: &[i64]) -> Cart {
    let cart = api.cart(show).await;
    cart.hold(&[seat_id]).await.is(200);
    for area_id in area_ids {
        cart.post("holds/area", json!({ "area_id": area_id, "quantity": 1 })).await.is(200);
    }
    cart
}

async fn open_session(order: &Order) -> String {
    session_of(&order.pay("stripe").await.is(201))
}

/// Each break, and every invariant that it must trip with a part of the row that is named.
#[rustfmt::skip]
const BREAKS: &[(&str, &[(&str, &str)])] = &[
    ("DROP INDEX one_valid_ticket_per_seat;
      INSERT INTO tickets SELECT order_id, 9, 'copy', status, 'copy', show_id, seat_id, area_id,
        label, category, ticket_type, 0, 0, 0 FROM tickets WHERE seat_id = 1",
     &[("a seat has at most one valid ticket", "{show} seat 1")]),
    ("UPDATE seats SET holder = NULL WHERE holder = '{paid}'",
     &[("a valid ticket's seat is sold to its order", "{paid} seat 1")]),
    ("UPDATE seats SET held_until = {forever} WHERE show_id = '{show}' AND id = 9",
     &[("a sold seat has a valid ticket", "{show} seat 9")]),
    ("UPDATE quotas SET remaining = remaining - 1 WHERE id = 'area_{show}_1'",
     &[("an area or promo code has given out exactly what its holders have, and no more than it had", "area_{show}_1")]),
    ("UPDATE quota_holds SET held_until = 0 WHERE quota_id = 'area_{show}_2'",
     &[("an area has sold one place for each valid ticket", "area_{show}_2")]),
    ("UPDATE quota_holds SET holder = 'ord_gone' WHERE quota_id = 'area_{show}_2'",
     &[("standing places are sold to the order that has their tickets", "{show} area 2 held by ord_gone")]),
    ("DELETE FROM quotas WHERE id = 'area_{show}_2'",
     &[("a valid or awaited ticket's area exists", "{paid} area 2")]),
    // An area's shares go with it.
    ("DELETE FROM quotas WHERE id = 'area_{show}_3'",
     &[("a valid or awaited ticket's area exists", "{pending} area 3"),
       ("a pending order holds its standing places", "{pending} area 3")]),
    ("UPDATE orders SET promo_uses = promo_uses + 1 WHERE id = '{paid}'",
     &[("a paid order has the promo uses that it was given", "{paid}")]),
    ("UPDATE orders SET status = 'refunded' WHERE id = '{paid}'",
     &[("an order is paid exactly when it has a valid ticket", "{paid}")]),
    ("INSERT INTO tickets SELECT order_id, 9, 'extra', 'pending', 'extra', show_id, 9, area_id,
        label, category, ticket_type, 0, 0, 0 FROM tickets WHERE seat_id = 1",
     &[("a paid order has no pending ticket", "{paid} ticket extra")]),
    ("UPDATE jobs SET subject = '{show}' WHERE kind = 'wind_up_show'",
     &[("a cancelled show has no valid ticket once it is wound up", "{cancelled} order {stranded}")]),
    ("UPDATE payments SET amount = amount * 2 WHERE order_id = '{paid}'",
     &[("a paid order was charged its total, once", "{paid}")]),
    ("DELETE FROM refunds WHERE order_id = '{late}'",
     &[("money that bought no tickets is refunded", "pay_")]),
    ("UPDATE refunds SET amount = amount + 1 WHERE order_id = '{late}'",
     &[("refunds never exceed their payment", "pay_")]),
    // The order's other refund keeps its job.
    ("DELETE FROM jobs WHERE task ->> 'refund_id' = '{unsent}'",
     &[("an unsent Stripe refund has a job to send it", "{unsent}")]),
    ("UPDATE door_devices SET last_number = last_number + 1",
     &[("a device's scans are numbered from 1 to its counter", "{show}")]),
    ("DELETE FROM admissions",
     &[("a ticket that was scanned in has an admission", "_")]),
    ("UPDATE idempotency_keys SET body = NULL, key = 'halved' WHERE key = (SELECT max(key) FROM idempotency_keys)",
     &[("an idempotency key has one whole outcome", "halved")]),
    // SQLite cannot drop a primary key, and a copy of the table has none.
    ("ALTER TABLE idempotency_keys RENAME TO originals;
      CREATE TABLE idempotency_keys AS SELECT * FROM originals;
      INSERT INTO idempotency_keys SELECT * FROM originals WHERE caller = (SELECT max(caller) FROM originals) LIMIT 1",
     &[("an idempotency key has one whole outcome", " ")]),

    ("UPDATE seats SET holder = NULL, held_until = 0 WHERE holder = '{cart}'",
     &[("an open cart holds its seats", "{cart} seat 4")]),
    ("UPDATE seats SET holder = NULL, held_until = 0 WHERE holder = '{pending}'",
     &[("a pending order holds its seats", "{pending} seat 3")]),
    ("UPDATE seats SET held_until = 0 WHERE holder = '{pending}'",
     &[("a pending order holds its seats", "{pending} seat 3")]),
    ("UPDATE seats SET held_until = held_until - 1 WHERE holder = '{pending}'",
     &[("a pending order holds its seats", "{pending} seat 3")]),
    ("UPDATE quota_holds SET quantity = 1 WHERE holder = '{cart}';
      UPDATE quotas SET remaining = remaining + 1 WHERE id = 'area_{show}_1'",
     &[("an open cart holds its standing places", "{cart} area 1")]),
    ("UPDATE quota_holds SET held_until = 0 WHERE holder = '{pending}'",
     &[("a pending order holds its standing places", "{pending} area 3")]),
    ("UPDATE seats SET held_until = {forever} - 1 WHERE show_id = '{show}' AND id = 9",
     &[("a held seat is in its holder's cart or order", "{show} seat 9 held by nobody")]),
    ("UPDATE seats SET holder = '{cart}', held_until = (SELECT expires_at FROM carts WHERE id = '{cart}')
      WHERE show_id = '{show}' AND id = 9",
     &[("a held seat is in its holder's cart or order", "{show} seat 9 held by {cart}")]),
    ("UPDATE seats SET held_until = held_until + 1 WHERE holder = '{pending}'",
     &[("a held seat is in its holder's cart or order", "{show} seat 3 held by {pending}")]),
    ("UPDATE quota_holds SET quantity = 3 WHERE holder = '{cart}';
      UPDATE quotas SET remaining = remaining - 1 WHERE id = 'area_{show}_1'",
     &[("held standing places are in their holder's cart or order", "{show} area 1 held by {cart}")]),
    // The order had both kinds of place.
    ("UPDATE orders SET status = 'cancelled' WHERE id = '{in_grace}'",
     &[("a held seat is in its holder's cart or order", "{show} seat 7 held by {in_grace}"),
       ("held standing places are in their holder's cart or order", "{show} area 1 held by {in_grace}")]),
];

#[tokio::test]
async fn each_break_trips_its_own_invariant_and_every_invariant_has_a_break() {
    let alone = BREAKS.iter().filter(|(_, trips)| trips.len() == 1).map(|(_, trips)| trips[0].0);
    assert_eq!(BTreeSet::from_iter(alone), audit::invariants().collect());

    for &(sql, expected) in BREAKS {
        let scene = Scene::build().await;
        scene.tamper(sql).await;
        let found = audit::run(&scene.app.ctx.db).await.unwrap();
        assert_eq!(found.len(), expected.len(), "{sql}\n{found:#?}");
        for (violation, &(invariant, row)) in found.iter().zip(expected) {
            assert_eq!(violation.invariant, invariant, "{sql}");
            let row = scene.fill(row);
            assert!(violation.rows.iter().all(|it| it.contains(&row)), "{sql}\n{violation}");
        }
        // Or dropping the schema would wait for the audit's snapshot, which ends in the background.
        scene.app.ctx.db.close().await;
    }
}

#[tokio::test]
async fn given_up_jobs_a_stray_cart_and_a_replica_a_minute_ahead_raise_no_alarm() {
    let scene = Scene::build().await;
    let (app, show) = (&scene.app, scene.fill("{show}"));
    app.audit().await;

    scene.tamper("UPDATE jobs SET run_at = NULL").await;
    // What is left when a show is deleted while a cart is being opened.
    let stray = "INSERT INTO carts (id, show_id, currency, expires_at, items)
                 SELECT 'cart_stray', 'show_gone', currency, expires_at, items FROM carts WHERE id = '{cart}'";
    scene.tamper(stray).await;
    app.audit().await;

    app.advance_seconds(DEADLINE_SECONDS - 60);
    let ahead = app.replica().await;
    ahead.advance_seconds(60);
    cart_with(&ahead, &show, 3, &[1]).await.hold(&[4]).await.is(200);
    replace_areas(&ahead, &show, &["Pit", "Gallery"]).await;
    app.audit().await;
    ahead.run_background_work().await;
    app.audit().await;
    ahead.audit().await;
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Ticket(usize),
    Amount(i64),
    Everything,
    /// A refund in Stripe's dashboard, of which we hear only with the next step.
    Dashboard(i64),
    CancelShow,
    LastOneFails,
    /// A second payment, which goes back by itself.
    PayAgain,
}

#[tokio::test]
async fn a_failed_refund_is_owed_until_it_is_made_good() {
    use Step::*;
    let stories: &[(&[Step], Option<i64>)] = &[
        (&[Ticket(0)], None),
        (&[Ticket(0), LastOneFails], Some(2500)),
        (&[Ticket(0), LastOneFails, Amount(2500)], None),
        (&[Ticket(0), LastOneFails, Amount(1000)], Some(1500)),
        (&[Ticket(0), LastOneFails, Amount(2500), LastOneFails], Some(2500)),
        (&[Ticket(0), LastOneFails, Amount(2500), LastOneFails, Amount(2500)], None),
        (&[Ticket(0), LastOneFails, Ticket(1)], Some(2500)),
        (&[Ticket(0), LastOneFails, Ticket(1), LastOneFails], Some(5000)),
        (&[Ticket(0), LastOneFails, Everything], None),
        (&[Ticket(0), LastOneFails, Everything, LastOneFails], Some(7500)),
        (&[Ticket(0), LastOneFails, PayAgain], Some(2500)),
        (&[Ticket(0), LastOneFails, PayAgain, LastOneFails], Some(10_000)),
        (&[Amount(500), Amount(700), LastOneFails], Some(700)),
        (&[Dashboard(4000), Amount(4000)], None),
        (&[Dashboard(1000), Everything], Some(6500)),
        (&[Dashboard(1000), CancelShow], None),
        (&[Dashboard(1000), CancelShow, LastOneFails], Some(6500)),
    ];
    let (app, stripe, _) = TestApp::with_providers(Database::new().await).await;
    for &(steps, owed) in stories {
        let show = app.show().await;
        let order = app.order(&show, &[1, 2, 3]).await;
        let abandoned = open_session(&order).await;
        stripe.start_bank_debit(&abandoned);
        stripe.end_bank_debit(&abandoned, false);
        stripe.deliver(&app).await;
        let session = open_session(&order).await;
        stripe.pay(&session);
        stripe.deliver(&app).await;

        let tickets = order.read().await["tickets"].clone();
        let staff = async |path: String, body| {
            let answer = app.post(path, body).admin().new_key().await;
            assert!(answer.status < 300, "{steps:?}: {}", answer.text());
        };
        let refund = |body| staff(format!("{}/refunds", order.path), body);
        for &step in steps {
            match step {
                Ticket(index) => refund(json!({ "ticket_ids": [tickets[index]["id"]] })).await,
                Amount(amount) => refund(json!({ "amount": amount })).await,
                Everything => refund(json!({ "all": true })).await,
                Dashboard(amount) => {
                    stripe.refund_in_dashboard(&session, amount);
                    continue;
                }
                CancelShow => staff(format!("/v1/shows/{show}/cancel"), json!({})).await,
                LastOneFails => stripe.end_last_refund("failed"),
                PayAgain => stripe.pay_although_closed(&abandoned),
            }
            stripe.deliver(&app).await;
        }
        let debts = audit::debts(&app.ctx.db).await.unwrap();
        let debt = debts.iter().find(|debt| debt.order_id == order.id);
        assert_eq!(debt.map(|debt| debt.amount), owed, "{steps:?}");
    }
    app.audit().await;
}
