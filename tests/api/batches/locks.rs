//! Somebody else has a lock that one request needs. The others are answered while it still waits.

use std::future::IntoFuture;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

use super::*;

async fn lock(app: &TestApp, rows: &str) -> PgConnection {
    let mut conn = PgConnection::connect(&app.database.url).await.unwrap();
    conn.execute(AssertSqlSafe(format!("BEGIN; SELECT FROM {rows} FOR UPDATE"))).await.unwrap();
    conn
}

fn row_of(table: &str, path: &str) -> String {
    format!("{table} WHERE id = '{}'", path.rsplit('/').next().unwrap())
}

async fn only_the_first_waits(app: &TestApp, rows: &str, calls: [Call; 3]) {
    let rival = lock(app, rows).await;
    let mut answers = app.send_together(calls).await;
    let first = answers.remove(0);
    assert!(join_all(answers).await.into_iter().all(|answer| answer.unwrap().status < 300));
    assert!(!first.is_finished());
    rival.close().await.unwrap();
    assert!(first.await.unwrap().status < 300);
}

#[tokio::test]
async fn a_locked_cart_or_order_is_passed_over() {
    let Some(app) = on_postgres().await else { return };
    let carts: [Cart; 3] = app.holding_carts(&app.show().await).await;
    let (its_cart, orders) = (row_of("carts", &carts[0].path), app.orders(&app.show().await).await);
    only_the_first_waits(&app, &its_cart, [0, 1, 2].map(|it| carts[it].hold(&[11 + it as i64])))
        .await;
    only_the_first_waits(&app, &its_cart, carts.each_ref().map(Cart::check_out)).await;
    let payments = orders.each_ref().map(|order| order.pay("test"));
    only_the_first_waits(&app, &row_of("orders", &orders[0].path), payments).await;
    assert_eq!(
        ["hold_seats", "check_out", "pay_order"].map(|write| app.batches_of(write)[1]),
        [0; 3]
    );
    app.audit().await;
}

#[tokio::test]
async fn a_batch_gives_up_on_a_locked_seat_before_a_lone_request_would() {
    let Some(app) = on_postgres().await else { return };
    let [lone, ada, ben] = app.holding_carts(&app.show().await).await;
    let rival = lock(&app, "seats WHERE id = 11").await;
    let mut waiting = app.send_together([lone.hold(&[11])]).await;
    eventually("left", async || app.batches_of("hold_seats")[0] == 4).await;
    waiting.extend(app.send_together([ada.hold(&[11]), ben.hold(&[12])]).await);
    waiting.pop().unwrap().await.unwrap().is(200);
    rival.close().await.unwrap();
    let mut got = Vec::from_iter(join_all(waiting).await.into_iter().map(|it| it.unwrap().status));
    got.sort_unstable();
    assert_eq!((got, app.batches_of("hold_seats")[1]), (vec![200, 409], 1));
    app.audit().await;
}

#[tokio::test]
async fn a_basket_waits_alone_at_the_gates_of_its_other_show() {
    let Some(app) = on_postgres().await else { return };
    let (show, slow) = (app.show().await, app.show().await);
    let carts: [Cart; 3] = app.holding_carts(&show).await;
    carts[0].post("holds", json!({ "show_id": slow, "seat_ids": [1] })).await.is(200);
    let gates = format!("show_gates WHERE show_id = '{slow}'");
    only_the_first_waits(&app, &gates, carts.each_ref().map(Cart::check_out)).await;
    assert_eq!(app.batches_of("check_out")[1], 0);
}

#[tokio::test]
async fn a_lone_request_that_waits_lets_the_next_leave() {
    let Some(app) = on_postgres().await else { return };
    let [ada, ben] = app.carts(&app.show().await).await;
    let rival = lock(&app, &row_of("carts", &ada.path)).await;
    let waiting = tokio::spawn(ada.hold(&[1]).into_future());
    eventually("left", async || app.batches_of("hold_seats")[0] == 1).await;
    ben.hold(&[2]).await.is(200);
    assert!(!waiting.is_finished());
    rival.close().await.unwrap();
    waiting.await.unwrap().is(200);
}
