use super::*;

#[tokio::test]
async fn order_and_door_lists_keep_names_intact_and_hold_no_formula() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let buyers = [("山田 太郎", 4), ("Zoë \"Z\"", 10), ("=1+1;@A1", 2)];
    for (name, seat_id) in buyers {
        let order = app.paid_order(&show, &[seat_id]).await;
        let rename = app.patch(&order.path, json!({ "buyer": { "name": name } }));
        rename.admin().if_match("*").await.is(200);
    }
    app.order(&show, &[5, 6]).await;
    app.advance_seconds(900);
    let headings = ["Name", "Placed", "Status", "Total", "Paid"];
    let mut orders = columns(&app, &format!("shows/{show}/orders.csv"), &headings).await;
    orders.sort();
    let expected = [
        "'=1+1;'@A1|2031-01-01 13:00:00|paid|25.00|25.00",
        "Ada Buyer|2031-01-01 13:00:00|expired|50.00|0.00",
        "Zoë \"Z\"|2031-01-01 13:00:00|paid|25.00|25.00",
        "山田 太郎|2031-01-01 13:00:00|paid|25.00|25.00",
    ];
    assert_eq!(orders, expected);
    let door = columns(&app, &format!("shows/{show}/door-list.csv"), &["Name", "Seat"]).await;
    let expected =
        ["'=1+1;'@A1|Row 1, seat 2", "Zoë \"Z\"|Row 1, seat 10", "山田 太郎|Row 1, seat 4"];
    assert_eq!(door, expected);
}

#[tokio::test]
async fn the_order_list_has_the_shows_share_of_each_order() {
    let app = TestApp::start().await;
    let monday = taxed_show(&app, json!({ "ticket_fee": 100 })).await;
    let thursday = app.show().await;
    let split = order_with_donation(&app, &monday, &[1, 2], 500).await;
    split.pay("test").await.is(201);
    exchange(&split, 0, json!({ "show_id": thursday, "seat_id": 1 })).await;
    refund_ticket(&split, 0).await;
    refund(&split, json!({ "amount": 400 })).await;
    let gone = app.paid_order(&monday, &[3]).await;
    exchange(&gone, 0, json!({ "show_id": thursday, "seat_id": 2 })).await;
    let deposit = json!({ "method": "transfer", "amount": 1000 });
    app.order(&monday, &[4]).await.post("payments", deposit).admin().await.is(201);

    let headings = ["Status", "Tickets", "Total", "Paid", "Refunded", "Net"];
    let expected = [
        "paid|1|31.00|31.00|4.00|27.00",
        "paid|0|0.00|0.00|0.00|0.00",
        "pending|1|31.00|10.00|0.00|0.00",
    ];
    assert_eq!(columns(&app, &format!("shows/{monday}/orders.csv"), &headings).await, expected);
    let expected = ["paid|1|31.00|31.00|31.00|0.00", "paid|1|31.00|31.00|0.00|31.00"];
    assert_eq!(columns(&app, &format!("shows/{thursday}/orders.csv"), &headings).await, expected);
}
