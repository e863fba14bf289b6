//! Part payments, and orders that expire or come back.

use super::shop::*;

fn part(order: &Order, method: &str, amount: i64) -> Call {
    order.post("payments", json!({ "method": method, "amount": amount })).admin()
}

fn revive(order: &Order) -> Call {
    order.post("revive", json!({})).admin()
}

async fn found(shop: &Shop, filter: &str) -> Vec<String> {
    let orders = shop.list(&format!("/v1/orders?{filter}")).await;
    orders.iter().map(|order| order["id"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn parts_add_up_to_a_paid_order_and_the_buyer_can_pay_the_rest() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    let before = order.read().await;
    for (method, amount) in
        [("cash", 5001), ("cash", 0), ("transfer", -1), ("test", 100), ("comp", 1)]
    {
        part(&order, method, amount).await.fault_at("/amount");
    }
    part(&order, "transfer", 100).by(&order.token).await.is(403);
    assert_eq!(order.read().await.json, before.json);

    part(&order, "cash", 1000).await.is(201);
    part(&order, "transfer", 1500).await.is(201);
    let after = order.read().await;
    assert_eq!((after.str("status"), &after["expires_at"]), ("pending", &before["expires_at"]));
    assert_eq!(after["tickets"][0]["code"], Value::Null);
    assert_eq!(found(&shop, "unpaid=true").await, [&*order.id]);
    order.post("cancel", json!({})).await.refused_with(403, "forbidden");
    order.post("reopen", json!({})).await.refused_with(409, "wrong_state");

    shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
    shop.deliver().await;
    assert_eq!((&*status(&order).await, found(&shop, "unpaid=true").await), ("paid", vec![]));
    part(&order, "cash", 1).await.refused_with(409, "order_already_paid");
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn racing_deposits_never_pass_the_total() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    let race = at_once([0; 4].map(|_| part(&order, "cash", 2000)));
    let answers = shop.database.collide("orders", 4, race).await;
    assert_eq!(sorted_statuses(&answers), [201, 201, 422, 422]);

    let race =
        at_once([part(&order, "transfer", 1000), part(&order, "cash", 1000), order.pay("test")]);
    let answers = shop.database.collide("orders", 3, race).await;
    assert_eq!(sorted_statuses(&answers), [201, 409, 409]);
    assert_eq!(figures(&order, ["amount_paid", "balance_due"]).await, [5000, 0]);
    shop.audit().await;
}

#[tokio::test]
async fn a_deposit_closes_the_open_payment_and_late_money_is_kept_up_to_the_balance() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1, 2]).await;
    part(&order, "cash", 2000).await.is(201);
    assert_eq!(shop.stripe.session(&session)["status"], "expired");
    shop.stripe.pay_although_closed(&session);
    shop.deliver().await;
    assert_eq!((&*status(&order).await, &*shop.seats().await), ("paid", "ssaaaa"));
    shop.ledger_is(&[5000], &[2000]).await;
}

#[tokio::test]
async fn each_part_of_an_order_that_ends_unpaid_is_handed_back() {
    for ending in ["expiry", "cancel", "show", "edit after expiry"] {
        let shop = Shop::open().await;
        let order = shop.unpaid(&[1, 2]).await;
        part(&order, "cash", 1000).await.is(201);
        part(&order, "transfer", 1500).await.is(201);
        match ending {
            "cancel" => drop(order.post("cancel", json!({})).admin().await.is(200)),
            "show" => drop(shop.cancel_show().await.is(200)),
            _ => {
                shop.advance_seconds(900);
                assert_eq!(figures(&order, ["balance_due", "amount_owed"]).await, [0, 2500]);
                assert_eq!(found(&shop, "owed=true").await, [&*order.id]);
            }
        }
        if ending == "edit after expiry" {
            let rename = json!({ "buyer": { "name": "Ada" } });
            shop.patch(&order.path, rename).admin().if_match("*").await.is(200);
        }
        shop.after(0).await;
        let refunds = order.read().await["refunds"].clone();
        assert_eq!(numbers(&refunds, "amount"), [1000, 1500], "{ending}");
        assert_eq!(
            found(&shop, &format!("to_hand_back=true&show_id={}", shop.show)).await,
            [&*order.id]
        );
        for refund in refunds.as_array().unwrap() {
            let confirm = format!("refunds/{}/confirm", refund["id"].as_str().unwrap());
            order.post(&confirm, json!({})).admin().await.is(200);
        }
        assert_eq!(figures(&order, ["amount_refunded", "amount_owed"]).await, [2500, 0]);
        assert_eq!(shop.seats().await, "aaaaaa");
        shop.audit().await;
    }
}

#[tokio::test]
async fn an_expired_order_is_revived_with_its_deposit_only_if_every_place_is_free() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    part(&order, "cash", 2000).await.is(201);
    revive(&order).await.refused_with(409, "wrong_state");
    shop.after(900).await;
    part(&order, "transfer", 3000).await.refused_with(409, "order_expired");
    revive(&order).by(&order.token).await.is(403);

    shop.cart(&shop.show).await.hold(&[2]).await.is(200);
    revive(&order).await.refused_with(409, "seats_unavailable");
    assert_eq!(
        (&*shop.seats().await, statuses(&order, "refunds").await),
        ("ahaaaa", vec!["pending".to_owned()])
    );
    shop.after(600).await;
    let revived = revive(&order).await.is(200);
    assert_eq!((revived.str("status"), &revived["balance_due"]), ("pending", &json!(3000)));
    assert_eq!(found(&shop, "to_hand_back=true").await.len(), 0);
    shop.audit().await;
    part(&order, "transfer", 3000).await.is(201);
    assert_eq!(shop.seats().await, "ssaaaa");
    shop.audit().await;
}

#[tokio::test]
async fn a_revival_and_a_buyer_who_race_for_a_seat_do_not_both_get_it() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    shop.after(900).await;
    let race = at_once([revive(&order), shop.cart(&shop.show).await.hold(&[2])]);
    assert_eq!(sorted_statuses(&shop.database.collide("seats", 2, race).await), [200, 409]);
    shop.audit().await;
}

#[tokio::test]
async fn a_buyer_cannot_pay_after_the_show_also_if_it_is_brought_forward() {
    let shop = Shop::with(json!({ "payment_seconds": 7 * 86_400 })).await;
    let in_days = |days: i64| json!(shop.ctx.db.clock.now().plus_seconds(days * 86_400));
    let early = shop.unpaid(&[1]).await;
    assert_eq!(early.read().await["expires_at"], in_days(7));
    shop.edit_show(&shop.show, json!({ "starts_at": in_days(2) })).await.is(200);
    let orders = [early, shop.unpaid(&[2]).await];
    for order in &orders {
        assert_eq!(order.read().await["expires_at"], in_days(2));
    }
    shop.audit().await;
    shop.advance_seconds(2 * 86_400);
    orders[0].pay("test").await.refused_with(409, "order_expired");
    assert_eq!(shop.seats().await, "aaaaaa");
}
