//! Moving a ticket at its new price, and changing its type.

use super::shop::*;

async fn shop() -> Shop {
    let price =
        |name, amount| json!({ "category": "Standard", "ticket_type": name, "amount": amount });
    Shop::with(json!({ "prices": [price("Adult", 6000), price("Concession", 2000), price("Patron", 9000)] })).await
}

async fn exchange(order: &Order, mut body: Value) -> Call {
    body["ticket_id"] = order.read().await["tickets"][0]["id"].clone();
    order.post("exchanges", body).admin()
}

async fn retype(order: &Order, ticket_type: &str) -> Call {
    exchange(order, json!({ "reprice": true, "ticket_type": ticket_type })).await
}

#[tokio::test]
async fn an_adult_becomes_a_concession_and_gets_the_difference_once() {
    let shop = shop().await;
    let (order, _) = shop.bought(&[1]).await;
    let race = at_once([retype(&order, "concession").await, retype(&order, "Concession").await]);
    assert_eq!(sorted_statuses(&shop.database.collide("orders", 2, race).await), [200, 200]);
    shop.deliver().await;
    assert_eq!(order.read().await["tickets"][0]["ticket_type"], "Concession");
    assert_eq!(figures(&order, ["total", "amount_refunded", "balance_due"]).await, [2000, 4000, 0]);
    let sales = shop.get(format!("/v1/shows/{}/sales", shop.show)).admin().await;
    assert_eq!(sales["revenue"], 2000);
    shop.ledger_is(&[6000], &[4000]).await;
}

#[tokio::test]
async fn an_unclear_exchange_names_its_field_and_changes_nothing() {
    let shop = shop().await;
    let (order, other) = (shop.paid_order(&shop.show, &[1]).await, shop.show().await);
    let before = order.read().await.json;
    for (body, pointer) in [
        (json!({}), "/seat_id"),
        (json!({ "seat_id": 1, "ticket_type": "Patron" }), "/ticket_type"),
        (json!({ "reprice": true, "seat_id": 2, "ticket_type": "Dog" }), "/ticket_type"),
        (json!({ "reprice": true, "show_id": other }), "/seat_id"),
        (json!({ "reprice": true, "show_id": other, "seat_id": 1 }), "/ticket_type"),
    ] {
        exchange(&order, body).await.await.fault_at(pointer);
    }
    assert_eq!((order.read().await.json, &*shop.seats().await), (before, "saaaaa"));
}

#[tokio::test]
async fn a_difference_is_paid_once_whoever_races_to_pay_it() {
    let shop = shop().await;
    let (order, _) = shop.bought(&[1]).await;
    let dearer = retype(&order, "Patron").await.await.is(200);
    assert_eq!((dearer.str("status"), &dearer["balance_due"]), ("paid", &json!(3000)));
    // It has no deadline.
    shop.after(30 * 86_400).await;
    assert_eq!(shop.list("/v1/orders?unpaid=true").await.len(), 1);

    let race =
        at_once([order.pay("test"), order.pay("cash").admin(), order.pay("terminal").admin()]);
    assert_eq!(sorted_statuses(&shop.database.collide("orders", 3, race).await), [201, 409, 409]);
    assert_eq!(figures(&order, ["total", "amount_paid", "balance_due"]).await, [9000, 9000, 0]);
    shop.audit().await;
}

#[tokio::test]
async fn the_buyer_pays_a_difference_online_and_never_an_outdated_one() {
    let shop = shop().await;
    let (order, _) = shop.bought(&[1]).await;
    retype(&order, "Patron").await.await.is(200);
    let first = session_of(&order.pay("stripe").await.is(201));
    shop.after(3600).await;
    assert_eq!(session_of(&order.pay("stripe").await.is(200)), first);

    // Asked for at once, before the job that closes the first has run.
    assert_eq!(refund(&order, json!({ "amount": 1000 })).await.is(201)["amount"], 0);
    let second = session_of(&order.pay("stripe").await.is(201));
    refund(&order, json!({ "amount": 500 })).await.is(201);
    shop.run_jobs().await;
    for session in [first, second] {
        assert_eq!(shop.stripe.session(&session)["status"], "expired");
    }
    shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
    shop.deliver().await;
    assert_eq!(figures(&order, ["balance_due", "amount_owed"]).await, [0, 0]);
    shop.ledger_is(&[6000, 1500], &[]).await;
}

#[tokio::test]
async fn a_card_refund_that_failed_is_owed_until_staff_pay_it_another_way() {
    let shop = shop().await;
    let (order, _) = shop.bought(&[1]).await;
    shop.stripe.slow_refunds();
    retype(&order, "Concession").await.await.is(200);
    shop.deliver().await;
    shop.stripe.end_last_refund("failed");
    shop.deliver().await;
    assert_eq!(shop.list("/v1/orders?owed=true").await[0]["amount_owed"], 4000);

    let lines = order.read().await["lines"].clone();
    refund(&order, json!({ "amount": 4000, "method": "stripe" })).await.fault_at("/method");
    let paid = refund(&order, json!({ "amount": 4000, "method": "transfer" })).await.is(201);
    assert_eq!([paid.str("method"), paid.str("status")], ["transfer", "succeeded"]);
    shop.deliver().await;
    assert_eq!(
        (&order.read().await["lines"], shop.list("/v1/orders?owed=true").await.len()),
        (&lines, 0)
    );
    shop.ledger_is(&[6000], &[]).await;
}

#[tokio::test]
async fn a_show_that_tickets_moved_to_lists_their_order_and_counts_its_cash() {
    let shop = Shop::open().await;
    let (order, thursday) = (shop.unpaid(&[1, 2]).await, shop.show().await);
    order.pay("cash").admin().await.is(201);
    exchange(&order, json!({ "show_id": thursday, "seat_id": 1 })).await.await.is(200);
    shop.post(format!("/v1/shows/{thursday}/cancel"), json!({})).admin().new_key().await.is(200);
    shop.run_jobs().await;
    for (show, waiting) in [(&thursday, 1), (&shop.show, 0)] {
        assert_eq!(shop.list(&format!("/v1/orders?show_id={show}")).await.len(), 1);
        assert_eq!(
            shop.list(&format!("/v1/orders?show_id={show}&to_hand_back=true")).await.len(),
            waiting
        );
        let progress = shop.get(format!("/v1/shows/{show}/cancellation")).admin().await;
        assert_eq!(progress["refunds_pending"], waiting);
    }
    shop.audit().await;
}
