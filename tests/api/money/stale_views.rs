//! Two desks act on one view of an order or a show.

use super::shop::*;

#[tokio::test]
async fn of_two_desks_that_refund_from_one_view_one_succeeds() {
    let shop = Shop::open().await;
    let order = shop.paid_order(&shop.show, &[1]).await;
    let seen = order.read().await;
    let desks = (0..2).map(|_| refund(&order, json!({ "amount": 500 })).if_match(seen.str("etag")));
    let answers = shop.database.collide("orders", 2, at_once(desks)).await;
    assert_eq!(sorted_statuses(&answers), [201, 412]);
    assert_eq!(order.read().await["amount_refunded"], 500);
    shop.audit().await;
}

#[tokio::test]
async fn each_action_refuses_a_stale_tag_takes_a_fresh_one_and_replays_before_it_checks() {
    let shop = Shop::open().await;
    let (paid, unpaid) = (shop.paid_order(&shop.show, &[1]).await, shop.unpaid(&[2]).await);
    let ticket = paid.read().await["tickets"][0]["id"].clone();
    let (buyer, show) =
        (json!({ "buyer": { "name": "Renamed" } }), format!("/v1/shows/{}", shop.show));
    for (path, edit, action, body) in [
        (&paid.path, &buyer, "refunds", json!({ "amount": 100 })),
        (&paid.path, &buyer, "exchanges", json!({ "ticket_id": ticket, "seat_id": 3 })),
        (&paid.path, &buyer, "resend", json!({ "reissue": true })),
        (&unpaid.path, &buyer, "cancel", json!({})),
        (&show, &json!({ "title": "Renamed" }), "cancel", json!({})),
    ] {
        let key = format!("{path}/{action}");
        let act = |seen: &Answer| {
            shop.post(&key, body.clone()).admin().key(&key).if_match(seen.str("etag"))
        };
        let stale = shop.get(path).admin().await.is(200);
        let fresh = shop.patch(path, edit.clone()).admin().if_match("*").await.is(200);
        let refusal = act(&stale).await.refused_with(412, "precondition_failed");
        assert_eq!(refusal["current"], fresh.json, "{action}");
        let first = act(&fresh).await;
        assert!(first.status < 300, "{action}: {}", first.text());
        let again = act(&fresh).await.is(first.status);
        assert_eq!(again.header("idempotent-replayed"), Some("true"), "{action}");
    }
    shop.audit().await;
}
