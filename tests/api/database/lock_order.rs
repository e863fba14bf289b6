//! Writes that take their locks in one order cannot deadlock. Here every row is locked by a rival of
//! its own, who gives way once a write waits for it, and so the write shows its order.

use std::future::IntoFuture;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

use crate::support::stripe::session_of;
use crate::support::*;

/// In lock order: the table, and what names and sorts its rows.
const RANKED: [(&str, &str); 7] = [
    ("carts", "''"),
    ("show_gates", "show_id"),
    ("orders", "''"),
    ("shows", "id"),
    ("seats", "show_id || id"),
    ("quotas", "id"),
    ("invoice_counters", "kind"),
];
/// These have no place in the order, since only the holder of a row in the last table takes them.
const GUARDED: [(&str, &str, &str); 4] = [
    ("plans", "show_id", "shows"),
    ("payments", "''", "orders"),
    ("tickets", "''", "orders"),
    ("quota_holds", "quota_id", "quotas"),
];

struct Rival {
    conn: PgConnection,
    /// The table, and the name of its rows.
    rows: String,
}

impl Rival {
    async fn lock(database: &Database, table: &str, key: &str, name: &str) -> Rival {
        let mut conn = PgConnection::connect(&database.url).await.unwrap();
        let lock = format!("BEGIN; SELECT FROM {table} WHERE {key} = '{name}' FOR NO KEY UPDATE");
        conn.execute(AssertSqlSafe(lock)).await.unwrap();
        Rival { conn, rows: format!("{table} {name}") }
    }

    async fn is_waited_for(&mut self) -> bool {
        let blocked = "SELECT EXISTS (SELECT FROM pg_locks
                       WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid)))";
        sqlx::query_scalar(blocked).fetch_one(&mut self.conn).await.unwrap()
    }
}

/// Runs `write`, and fails if it takes a lock out of order.
async fn in_order(app: &TestApp, write: Call) -> Answer {
    let mut conn = PgConnection::connect(&app.database.url).await.unwrap();
    let mut rivals = Vec::new();
    for (table, key) in RANKED.into_iter().chain(GUARDED.map(|(table, key, _)| (table, key))) {
        let names = format!(
            "SELECT name::text FROM (SELECT DISTINCT {key} AS name FROM {table} ORDER BY 1) AS it"
        );
        let names = sqlx::query_scalar::<_, String>(AssertSqlSafe(names)).fetch_all(&mut conn);
        for name in names.await.unwrap() {
            rivals.push(Rival::lock(&app.database, table, key, &name).await);
        }
    }
    let all: Vec<_> = rivals.iter().map(|rival| rival.rows.clone()).collect();

    let (write, mut taken) = (tokio::spawn(write.into_future()), Vec::new());
    while !write.is_finished() {
        for rival in &mut rivals {
            if rival.is_waited_for().await {
                rival.conn.execute("ROLLBACK").await.unwrap();
                taken.push(rival.rows.clone());
            }
        }
    }
    for rival in &mut rivals {
        rival.conn.execute("ROLLBACK").await.unwrap();
    }

    let mut ranks = Vec::new();
    for (index, rows) in taken.iter().enumerate() {
        match GUARDED.iter().find(|(table, ..)| rows.starts_with(table)) {
            Some((table, _, guard)) => {
                assert!(taken[..index].contains(&rows.replacen(table, guard, 1)), "{taken:?}")
            }
            None => ranks.push(all.iter().position(|it| it == rows)),
        }
    }
    assert!(!ranks.is_empty() && ranks.is_sorted(), "{taken:?}");
    let answer = write.await.unwrap();
    assert!(answer.status < 300, "{}", answer.text());
    answer
}

fn plan(areas: [&str; 2], capacity: i64) -> Value {
    let mut plan = grid(1, 4);
    plan["areas"] = json!(areas.map(|name| json!({ "name": name, "capacity": capacity })));
    plan
}

async fn show_and_code(app: &TestApp) -> String {
    let promo = json!({ "code": "FRIENDS", "percent": 10, "uses": 9 });
    app.post("/v1/promo-codes", promo).admin().await.is(201);
    app.show_with(json!({}), plan(["Pit", "Bar"], 2)).await
}

/// Two seats, a place in each area and a code, each taken against the order of their ids.
async fn mixed_cart(app: &TestApp, show: &str) -> Cart {
    let cart = app.cart(show).await;
    in_order(
        app,
        app.patch(&cart.path, json!({ "promo_code": "FRIENDS" })).by(&cart.token).if_match("*"),
    )
    .await;
    for area in [2, 1] {
        in_order(app, cart.post("holds/area", json!({ "area_id": area, "quantity": 1 }))).await;
    }
    in_order(app, cart.hold(&[4, 3])).await;
    cart
}

async fn app() -> Option<(TestApp, stripe::Stripe)> {
    let (app, stripe, _) = TestApp::with_providers(Database::postgres().await?).await;
    Some((app, stripe))
}

#[tokio::test]
async fn a_sale_keeps_the_order_from_the_first_hold_to_the_last_refund() {
    let Some((app, _)) = app().await else { return };
    let show = show_and_code(&app).await;
    let cart = mixed_cart(&app, &show).await;
    let order = in_order(&app, cart.check_out()).await;
    let path = format!("/v1/orders/{}", order.str("id"));
    let act = |action: &str, body| app.post(format!("{path}/{action}"), body).admin().new_key();
    let later = json!({ "expires_at": app.ctx.db.clock.now().plus_seconds(3600) });
    in_order(&app, app.patch(&path, later).admin().if_match("*")).await;
    in_order(&app, act("payments", json!({ "method": "cash", "amount": 100 }))).await;
    app.advance_seconds(3600);
    in_order(&app, act("revive", json!({}))).await;
    in_order(&app, act("payments", json!({ "method": "test" }))).await;
    for (ticket, seat) in [(3, 1), (1, 2)] {
        let exchange = json!({ "ticket_id": order["tickets"][ticket]["id"], "seat_id": seat });
        in_order(&app, act("exchanges", exchange)).await;
    }
    let reprice = json!({ "ticket_id": order["tickets"][0]["id"], "seat_id": 4, "reprice": true });
    in_order(&app, act("exchanges", reprice)).await;
    in_order(&app, act("resend", json!({ "reissue": true }))).await;
    in_order(&app, act("refunds", json!({ "all": true }))).await;
    in_order(&app, act("erase", json!({}))).await;
    app.audit().await;
}

#[tokio::test]
async fn a_sale_of_several_shows_keeps_the_order_whichever_it_names_first() {
    let Some((app, _)) = app().await else { return };
    let (a, b) = (show_and_code(&app).await, app.show_with(json!({}), grid(1, 4)).await);
    let c = app.show_with(json!({ "sales_start": "2098-01-01T00:00:00" }), grid(1, 4)).await;
    let package = in_order(&app, app.new_package(&[&c, &b, &a], 6000)).await;
    let code = json!({ "code": "EARLY", "package_id": package["id"], "uses": 9 });
    app.post("/v1/access-codes", code).admin().await.is(201);
    let cart = app.cart(&b).await;
    let hold = json!({ "package_id": package["id"], "seat_ids": [2, 1], "access_code": "EARLY" });
    in_order(&app, cart.post("holds/package", hold)).await;
    in_order(&app, cart.post("holds/area", json!({ "show_id": a, "area_id": 1, "quantity": 1 })))
        .await;
    cart.edit(json!({ "promo_code": "FRIENDS" })).await.is(200);
    let order = in_order(&app, cart.check_out()).await;
    let path = format!("/v1/orders/{}", order.str("id"));
    let act = |action: &str, body| app.post(format!("{path}/{action}"), body).admin().new_key();
    let due_at = app.ctx.db.clock.now().plus_seconds(3600);
    in_order(&app, act("invoices", json!({ "billing_address": "School", "due_at": due_at }))).await;
    // This payment drops the last show, credits it, and sells the others.
    app.cancel(&c).await.is(200);
    in_order(&app, act("payments", json!({ "method": "cash" }))).await;
    in_order(&app, act("refunds", json!({ "all": true }))).await;
    app.audit().await;
}

#[tokio::test]
async fn giving_up_and_late_money_keep_the_order() {
    let Some((app, stripe)) = app().await else { return };
    let show = show_and_code(&app).await;
    let cart = mixed_cart(&app, &show).await;
    in_order(&app, app.delete(&cart.path).by(&cart.token).if_match("*")).await;
    let order = mixed_cart(&app, &show).await.order().await;
    in_order(&app, order.post("cancel", json!({}))).await;
    let order = mixed_cart(&app, &show).await.order().await;
    in_order(&app, order.post("reopen", json!({}))).await;
    app.advance_seconds(3600);

    let order = mixed_cart(&app, &show).await.order().await;
    stripe.pay(&session_of(&in_order(&app, order.pay("stripe")).await));
    app.advance_seconds(3600);
    // Somebody else has had one of its seats and one of the areas since, and has lapsed too.
    let other = app.cart(&show).await;
    in_order(&app, other.hold(&[3])).await;
    in_order(&app, other.post("holds/area", json!({ "area_id": 1, "quantity": 2 }))).await;
    app.advance_seconds(3600);
    in_order(&app, stripe.send(&app, &stripe.take_events()[0])).await;
    assert_eq!(order.read().await["status"], "paid");
    app.audit().await;
}

#[tokio::test]
async fn changing_and_deleting_a_hall_keep_the_order() {
    let Some((app, _)) = app().await else { return };
    let show = format!("/v1/shows/{}", show_and_code(&app).await);
    let mut changed = plan(["Bar", "Pit"], 5);
    changed["seats"].as_array_mut().unwrap().reverse();
    changed["seats"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|seat| seat["note"] = json!("New"));
    in_order(&app, app.put(format!("{show}/plan")).json(changed).admin().if_match("*")).await;
    let block = json!({ "seat_ids": [4, 1], "blocked": true });
    in_order(&app, app.post(format!("{show}/blocks"), block).admin()).await;
    in_order(&app, app.delete(&show).admin().if_match("*")).await;
}

#[tokio::test]
async fn moving_deadlines_with_a_show_keeps_the_order() {
    let Some((app, _)) = app().await else { return };
    let show = show_and_code(&app).await;
    let later = json!({ "expires_at": app.ctx.db.clock.now().plus_seconds(3600) });
    for order in [mixed_cart(&app, &show).await.order().await, app.order(&show, &[1]).await] {
        app.patch(&order.path, later.clone()).admin().if_match("*").await.is(200);
    }
    let path = format!("{show}?move_deadlines=true&tell_buyers=true");
    in_order(&app, app.edit_show(&path, json!({ "starts_at": "2099-03-28T19:30:00" }))).await;
    app.audit().await;
}

#[tokio::test]
async fn a_chore_that_waits_for_a_counter_has_no_payment_locked() {
    let Some((app, _)) = app().await else { return };
    let show = show_and_code(&app).await;
    mixed_cart(&app, &show).await.order().await.pay("stripe").await.is(201);
    app.advance_seconds(3600);
    let mut rival = Rival::lock(&app.database, "quotas", "''", "").await;
    tokio::join!(app.run_background_work(), async {
        eventually("waited", async || rival.is_waited_for().await).await;
        // What recording a payment does next, once it has the counter.
        let outcome = rival.conn.execute("SELECT FROM payments FOR UPDATE NOWAIT; ROLLBACK").await;
        outcome.expect("the chore has it");
    });
}
