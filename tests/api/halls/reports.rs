use super::*;

#[tokio::test]
async fn sales_count_valid_tickets_by_category() {
    let app = TestApp::start().await;
    let mut plan = drawn(&["PPoox"]);
    plan["areas"] = json!([{ "name": "Pit", "category": "STANDARD", "capacity": 10 }]);
    let show = app.show_with(two_prices(), plan).await;
    let order = app.paid_order(&show, &[1, 2, 3]).await;
    app.order(&show, &[4]).await;
    let ticket = order.read().await["tickets"][0]["id"].clone();
    order.post("refunds", json!({ "ticket_ids": [ticket] })).admin().await.is(201);
    let sales = app.get(format!("/v1/shows/{show}/sales")).admin().await.is(200);
    assert_eq!([&sales["capacity"], &sales["sold"], &sales["revenue"]], [15, 2, 6500]);
    let expected = json!([
        { "category": "Premium", "capacity": 2, "sold": 1, "revenue": 4000 },
        { "category": "Standard", "capacity": 13, "sold": 1, "revenue": 2500 },
    ]);
    assert_eq!(sales["categories"], expected);
}

async fn columns(api: &Api, path: String, wanted: &[usize]) -> Vec<String> {
    let file = api.get(&path).admin().await.is(200);
    api.get(&path).await.is(401);
    assert!(file.header("content-type").unwrap().starts_with("text/csv"));
    let text = file.text();
    assert!(text.starts_with('\u{feff}') && text.ends_with("\r\n"));
    for cell in text.split([',', ';', '\n']) {
        assert!(!cell.trim_start_matches('"').starts_with(['=', '+', '-', '@']), "{cell}");
    }
    let records = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
    records.map(|line| wanted.iter().map(|at| &line[*at]).collect::<Vec<_>>().join("|")).collect()
}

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
    let mut orders = columns(&app, format!("/v1/shows/{show}/orders.csv"), &[3, 1, 2, 6, 7]).await;
    orders.sort();
    let expected = [
        "'=1+1;'@A1|2031-01-01 13:00:00|paid|25.00|25.00",
        "Ada Buyer|2031-01-01 13:00:00|expired|50.00|0.00",
        "Zoë \"Z\"|2031-01-01 13:00:00|paid|25.00|25.00",
        "山田 太郎|2031-01-01 13:00:00|paid|25.00|25.00",
    ];
    assert_eq!(orders, expected);
    let door = columns(&app, format!("/v1/shows/{show}/door-list.csv"), &[0, 2]).await;
    let expected =
        ["'=1+1;'@A1|Row 1, seat 2", "Zoë \"Z\"|Row 1, seat 10", "山田 太郎|Row 1, seat 4"];
    assert_eq!(door, expected);
}
