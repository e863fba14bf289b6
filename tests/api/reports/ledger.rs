use super::*;

#[tokio::test]
async fn each_line_payment_and_refund_is_a_row_in_order_of_time() {
    let app = TestApp::start().await;
    let fields = json!({ "title": "=Hamlet", "ticket_fee": 120, "tax_basis_points": 770 });
    let show = taxed_show(&app, fields).await;
    let desk = app.post("/v1/keys", json!({ "name": "@desk", "role": "seller" })).admin().await;
    let order = order_with_donation(&app, &show, &[1], 500).await;
    app.order(&show, &[2]).await;
    let deposit = json!({ "method": "cash", "amount": 1000 });
    order.post("payments", deposit).by(desk.str("key")).await.is(201);
    app.advance_seconds(60);
    let paid_at = now(&app);
    order.pay("terminal").admin().await.is(201);
    app.advance_seconds(DAY / 2);
    refund(&order, json!({ "amount": 1077 })).await;

    let sums =
        ["Type", "Kind", "Cause", "Method", "Staff key", "Charged", "Tax", "Tax rate", "Money"];
    let expected = [
        "payment|||cash|'@desk||||10.00",
        "line|ticket|sale|||30.00|2.14|7.7|",
        "line|fee|sale|||1.20|0.09|7.7|",
        "line|donation|sale|||5.00|0.00||",
        "payment|||terminal|admin||||26.20",
        "line|adjustment|refund|||-10.77|-0.77|7.7|",
        "refund|||terminal|admin||||-10.77",
    ];
    assert_eq!(columns(&app, "ledger.csv", &sums).await, expected);
    let period = format!("ledger.csv?from={paid_at}&to={}", now(&app));
    assert_eq!(columns(&app, &period, &sums).await, expected[1..5]);

    let order = order.read().await;
    let (lines, payments) = (&order["lines"], &order["payments"]);
    let parts = [&payments[0], &lines[0], &lines[1], &lines[2], &payments[1], &lines[3]];
    let named =
        |part: &Value| format!("{}|{}|EUR", part["id"].as_str().unwrap(), order.str("reference"));
    let expected = Vec::from_iter(parts.into_iter().chain([&order["refunds"][0]]).map(named));
    assert_eq!(columns(&app, "ledger.csv", &["ID", "Order", "Currency"]).await, expected);

    let about = ["Date", "Time", "Show", "Show starts", "Show ID"];
    let in_utc = format!("2031-01-02|2031-01-02T00:01:00+00:00|'=Hamlet|2099-03-27 19:30|{show}");
    assert_eq!(columns(&app, "ledger.csv", &about).await[5], in_utc);
    let in_lima = columns(&app, "ledger.csv?time_zone=America/Lima", &about[..2]).await;
    assert_eq!(in_lima[5], "2031-01-01|2031-01-01T19:01:00-05:00");
    let refusal = app.get("/v1/ledger.csv?time_zone=Mars").admin().await.is(422);
    assert_eq!(refusal["errors"][0]["pointer"], "/time_zone");
}

/// Gives the only order `count` more lines or payments of 1.00, `per_second` at a time from 1970 on.
async fn pad(app: &TestApp, sql: &'static str, count: i64, per_second: i64) {
    let numbers = Vec::from_iter(0..count);
    let insert = async move |tx: &mut boxoffice::db::Tx| {
        tx.expect_bulk_work();
        tx.sql(sql).bind_list(&numbers).bind(per_second).run().await
    };
    app.ctx.db.write("pad", insert).await.unwrap();
}

const LINES: &str = "
    INSERT INTO lines (order_id, position, kind, cause, show_id, currency, amount, tax,
                       tax_basis_points, quantity, created_at, counted_at)
    SELECT orders.id, 10 + value, 'adjustment', 'refund', show_id, 'EUR', 100, 0, 0, 0, 0, value / $2 * 1000
    FROM orders, unnest($1) AS value";
const PAYMENTS: &str = "
    INSERT INTO allocations (order_id, position, kind, payment_id, amount, currency, method, counted_at)
    SELECT orders.id, 10 + value, 'payment', 'pay_' || value, 100, 'EUR', 'cash', value / $2 * 1000
    FROM orders, unnest($1) AS value";

#[tokio::test]
async fn pages_join_with_no_row_lost_repeated_or_out_of_order() {
    // Lines ahead, payments ahead, and more than a page of each in one instant.
    for (lines_per_second, payments_per_second) in [(7, 3), (2, 9), (1100, 1100)] {
        let app = TestApp::start().await;
        app.order(&app.show().await, &[1]).await;
        pad(&app, LINES, 1500, lines_per_second).await;
        pad(&app, PAYMENTS, 1201, payments_per_second).await;
        let rows = columns(&app, "ledger.csv", &["Time", "Type"]).await;
        assert!(rows.is_sorted());
        let ids =
            std::collections::HashSet::<_>::from_iter(columns(&app, "ledger.csv", &["ID"]).await);
        assert_eq!((rows.len(), ids.len()), (2701, 2701));
    }
}

/// A download of more than the sockets' buffers hold, of which nothing has been read.
async fn stalled_download() -> (TestApp, String, reqwest::Response) {
    let app = TestApp::with_flags(&["--test-payments", "--database-connections=1"]).await;
    let show = app.show_with(json!({ "title": "🎭".repeat(200) }), grid(1, 2)).await;
    app.paid_order(&show, &[1]).await;
    pad(&app, LINES, 20_000, 1).await;
    let download = app.get("/v1/ledger.csv").admin().0.send().await.unwrap();
    assert_eq!(download.status(), 200);
    (app, show, download)
}

#[tokio::test]
async fn sales_go_on_beside_a_slow_download_which_ends_where_it_was_asked_for() {
    let (app, show, download) = stalled_download().await;
    app.advance_seconds(1);
    app.paid_order(&show, &[2]).await;
    assert_eq!(download.text().await.unwrap().lines().count(), 1 + 20_000 + 2);
}

#[tokio::test]
async fn a_failure_midway_breaks_the_download() {
    let (app, _, download) = stalled_download().await;
    let lose_table = async |tx: &mut boxoffice::db::Tx| {
        tx.sql("ALTER TABLE allocations RENAME TO lost").run().await
    };
    app.ctx.db.write("lose_table", lose_table).await.unwrap();
    download.text().await.unwrap_err();
    app.get("/v1/ledger.csv").admin().await.refused_with(500, "internal_error");
}
