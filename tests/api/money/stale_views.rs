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

#[tokio::test]
async fn two_desks_that_send_the_tickets_again_make_one_mail() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    let resend = || order.post("resend", json!({ "unless_just_sent": true })).admin();
    let answers = shop.database.collide("orders", 2, at_once([resend(), resend()])).await;
    assert_eq!(sorted_statuses(&answers), [200, 409]);
    shop.run_jobs().await;
    shop.inbox.only("Your tickets");

    shop.advance_seconds(59);
    resend().await.refused_with(409, "already_sent");
    order.post("resend", json!({})).admin().await.is(200);
    shop.advance_seconds(1);
    resend().await.is(200);
    let corrected = json!({ "buyer": { "email": "ada@example.com" } });
    shop.patch(&order.path, corrected).admin().if_match("*").await.is(200);
    resend().await.is(200);
}

#[tokio::test]
async fn a_repeated_hand_back_is_told_from_another_desks_and_leaves_the_list() {
    let shop = Shop::open().await;
    shop.bought(&[2]).await;
    let cash = shop.unpaid(&[1]).await;
    cash.pay("cash").admin().await.is(201);
    shop.cancel_show().await.is(200);
    shop.run_jobs().await;
    let owed = async || shop.list("/v1/orders?to_hand_back=true").await;
    let [listed] = &owed().await[..] else { panic!("only the cash order is owed") };
    let action = format!("refunds/{}/confirm", listed["refunds"][0]["id"].as_str().unwrap());
    let hand_back = |key| cash.post(&action, json!({})).admin().key(key);

    let first = hand_back("this-desk").await.is(200);
    assert_eq!(hand_back("this-desk").await.is(200).json, first.json);
    hand_back("another-desk").await.refused_with(409, "wrong_state");
    assert!(owed().await.is_empty());
}
