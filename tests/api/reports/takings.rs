use super::*;

const TOTAL: [&str; 4] = ["currency", "taken", "refunded", "net"];

async fn totals(app: &TestApp, query: &str) -> Value {
    pick(&report(app, &format!("takings?{query}")).await["totals"], &TOTAL)
}

#[tokio::test]
async fn moved_tickets_count_for_their_new_show_in_every_report() {
    let app = TestApp::start().await;
    let (monday, thursday) = (taxed_show(&app, json!({})).await, app.show().await);
    let order = app.paid_order(&monday, &[1, 2, 3]).await;
    app.advance_seconds(DAY);
    let unchanging = async || {
        let past = format!("to={}", now(&app));
        let paths = [
            "takings".to_owned(),
            "takings/entries".to_owned(),
            format!("takings?{past}&show_id={monday}"),
            format!("takings?{past}&show_id={thursday}"),
            format!("takings?from={}", now(&app)),
            format!("tax?{past}"),
            format!("ledger.csv?{past}"),
        ];
        let answers = at_once(paths.map(|path| app.get(format!("/v1/{path}")).admin())).await;
        Vec::from_iter(answers.into_iter().map(|answer| answer.is(200).text()))
    };
    let before = unchanging().await;
    for index in [0, 1] {
        exchange(&order, index, json!({ "show_id": thursday, "seat_id": index + 1 })).await;
    }
    assert_eq!(unchanging().await, before);

    let shares = [(&monday, 1, 3000, "1|30.00|30.00"), (&thursday, 2, 6000, "2|60.00|60.00")];
    for (show, tickets, amount, listed) in shares {
        let takings = totals(&app, &format!("show_id={show}")).await;
        assert_eq!(takings, json!([["EUR", amount, 0, amount]]));
        let sales = report(&app, &format!("shows/{show}/sales")).await;
        assert_eq!([&sales["sold"], &sales["revenue"], &sales["net"]], [tickets, amount, amount]);
        let path = format!("shows/{show}/orders.csv");
        assert_eq!(columns(&app, &path, &["Tickets", "Total", "Paid"]).await, [listed]);
    }
    app.audit().await;
}

#[tokio::test]
async fn totals_are_by_currency_and_only_a_shows_leave_out_donations() {
    let app = TestApp::start().await;
    let (show, seller) = (app.show().await, app.staff_key("seller").await);
    order_with_donation(&app, &show, &[1], 500).await.pay("cash").by(&seller).await.is(201);
    refund(&app.paid_order(&show, &[2]).await, json!({ "amount": 400 })).await;
    app.paid_order(&taxed_show(&app, json!({ "currency": "JPY" })).await, &[1]).await;

    assert_eq!(totals(&app, "").await, json!([["EUR", 5500, 400, 5100], ["JPY", 3000, 0, 3000]]));
    assert_eq!(totals(&app, &format!("show_id={show}")).await, json!([["EUR", 5000, 400, 4600]]));
    assert_eq!(totals(&app, "taken_by=a seller").await, json!([["EUR", 3000, 0, 3000]]));
    let both = format!("taken_by=a seller&show_id={show}");
    assert_eq!(totals(&app, &both).await, json!([["EUR", 2500, 0, 2500]]));
    assert_eq!(totals(&app, "taken_by=nobody").await, json!([]));
}

#[tokio::test]
async fn a_desks_entries_list_each_payment_and_refund_once_and_whole() {
    let app = TestApp::start().await;
    let (show, seller) = (app.show().await, app.staff_key("seller").await);
    app.paid_order(&show, &[9]).await;
    let order = order_with_donation(&app, &show, &[1, 2], 500).await;
    let deposit = json!({ "method": "cash", "amount": 2000 });
    let deposit = order.post("payments", deposit).by(&seller).await.is(201);
    let rest = order.pay("terminal").by(&seller).await.is(201);
    app.advance_seconds(60);
    order.post("refunds", json!({ "all": true })).by(&seller).await.is(201);

    let (mut entries, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(after) = cursor {
        let path = format!("takings/entries?taken_by=a seller&limit=1&cursor={after}");
        let page = report(&app, &path).await;
        entries.extend(page["items"].as_array().unwrap().clone());
        cursor = page["next_cursor"].as_str().map(String::from);
    }
    let expected = json!([
        ["payment", "cash", 2000],
        ["payment", "terminal", 3500],
        ["refund", "terminal", -3500],
        ["refund", "cash", -2000],
    ]);
    assert_eq!(pick(&json!(entries), &["kind", "method", "amount"]), expected);
    assert_eq!([&entries[0]["id"], &entries[1]["id"]], [&deposit["id"], &rest["id"]]);
    assert_eq!(entries[3]["order_id"], order.id);
    assert_eq!(entries[3]["reference"], order.read().await["reference"]);

    let refunds = report(&app, &format!("takings/entries?from={}", now(&app))).await;
    assert_eq!(refunds["items"], json!(entries[2..]));
    let payments = report(&app, &format!("takings/entries?to={}", now(&app))).await;
    assert_eq!(pick(&payments["items"], &["amount"]), json!([[2500], [2000], [3500]]));
}

#[tokio::test]
async fn cash_to_hand_back_leaves_the_drawer_of_whoever_hands_it_back() {
    let app = TestApp::start().await;
    let (show, seller) = (app.show().await, app.staff_key("seller").await);
    let order = app.order(&show, &[1]).await;
    order.pay("cash").admin().await.is(201);
    app.post(format!("/v1/shows/{show}/cancel"), json!({})).admin().new_key().await;
    app.run_jobs().await;
    let path = format!("shows/{show}/orders.csv");
    let listed = async || columns(&app, &path, &["Paid", "Refunded", "To hand back"]).await;
    assert_eq!(listed().await, ["25.00|25.00|25.00"]);
    assert_eq!(totals(&app, "").await, json!([["EUR", 2500, 0, 2500]]));

    app.advance_seconds(DAY);
    let refund = order.read().await["refunds"][0]["id"].as_str().unwrap().to_owned();
    order.post(&format!("refunds/{refund}/confirm"), json!({})).by(&seller).await.is(200);
    assert_eq!(listed().await, ["25.00|25.00|0.00"]);
    let today = report(&app, &format!("takings/entries?from={}", now(&app))).await;
    let expected = json!([[refund, "a seller", -2500]]);
    assert_eq!(pick(&today["items"], &["id", "taken_by", "amount"]), expected);
}
