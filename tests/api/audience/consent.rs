use super::*;

fn consenting(email: &str) -> Value {
    json!({ "buyer": { "name": "=Ada", "email": email }, "marketing_consent": true, "locale": "fr" })
}

async fn exported(shop: &Shop) -> Vec<String> {
    let file = shop.get("/v1/marketing-consents.csv").admin().await.is(200).text();
    file.lines().skip(1).map(String::from).collect()
}

#[tokio::test]
async fn consent_is_recorded_with_its_time_and_withdrawn_for_the_whole_address() {
    let shop = Shop::open().await;
    let silent = shop.sold(1, buyer("bob@example.org")).await.read().await;
    assert_eq!(
        json!([silent["marketing_consent"], silent["terms_accepted_at"]]),
        json!([false, null])
    );
    let first = shop.sold(2, consenting("ada@example.org")).await;
    shop.advance_seconds(60);
    let second = shop.sold(3, consenting("ADA@example.org")).await;
    let third = shop.sold(4, consenting("ada@example.org")).await.read().await;
    let (now, reference) = (shop.ctx.db.clock.now().timestamp(), third.str("reference"));
    assert_eq!(exported(&shop).await, [format!("ada@example.org,'=Ada,fr,{now},{reference}")]);

    // Each locks the other's order too.
    let both = [&second, &first].map(|order| order.edit(json!({ "marketing_consent": false })));
    let answers = shop.database.collide("orders", 2, at_once(both)).await;
    assert_eq!((sorted_statuses(&answers), exported(&shop).await), (vec![200, 200], vec![]));
    assert!(
        !shop.get("/metrics").admin().await.text().contains("retries_total{write=\"edit_order\"")
    );
    shop.run_jobs().await;
    let events = shop.events(&format!("order_id={}", third.str("id"))).await;
    assert_eq!(events.last().unwrap()["details"]["changes"], json!(["consent_withdrawn"]));

    assert_eq!(first.edit(json!({ "marketing_consent": true })).await["marketing_consent"], true);
    second.edit(second.read().await.json).await.is(200);
    assert_eq!(exported(&shop).await.len(), 1);
    second.edit(json!({ "marketing_consent": false })).await.is(200);
    assert_eq!(exported(&shop).await.len(), 0);
    first.edit(json!({ "marketing_consent": true })).await.is(200);
    assert_eq!(first.edit(buyer("eve@example.org")).await["marketing_consent"], false);
    let nameless = shop.sold(5, json!({})).await;
    nameless.edit(json!({ "marketing_consent": true })).await.fault_at("/marketing_consent");
}

#[tokio::test]
async fn a_phone_number_is_left_out_until_given_and_erased_with_the_rest() {
    let shop = Shop::open().await;
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[1]).await.is(200);
    let mut body = consenting("ada@example.org");
    (body["buyer"]["phone"], body["terms_accepted"]) = (json!(" +49 (30) 12-34 "), json!(true));
    let checkout = || cart.check_out().json(body.clone()).key("k");
    let order = cart.order_by(checkout()).await;
    let stored = order.read().await;
    assert_eq!(
        (&stored["buyer"]["phone"], &stored["terms_accepted_at"]),
        (&json!("+49 (30) 12-34"), &stored["created_at"])
    );
    assert_eq!(shop.list("/v1/orders?q=301234").await.len(), 1);

    order.post("erase", json!({})).admin().await.is(200);
    for answer in [order.read().await, cart.read().await, checkout().await.is(201)] {
        assert_eq!(answer["buyer"], json!({ "name": null, "email": null }));
        assert_ne!(answer["marketing_consent"], true);
    }
    assert!(shop.list("/v1/orders?q=301234").await.is_empty() && exported(&shop).await.is_empty());
    order.edit(json!({ "buyer": { "phone": null } })).await.is(200);
}
