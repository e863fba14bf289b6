//! Money that arrives when its order no longer waits for it.

use super::shop::*;

/// Lets the order and its holds run out while a bank debit is under way.
async fn lapse(shop: &Shop, order: &Order) -> String {
    let session = session_of(&order.pay("stripe").await.is(201));
    shop.stripe.start_bank_debit(&session);
    shop.deliver().await;
    shop.after(2 * 86_400).await;
    assert_eq!(status(order).await, "expired");
    session
}

/// The debit succeeds, and its event comes twice at once.
async fn money_arrives(shop: &Shop, session: &str) {
    shop.run_jobs().await;
    shop.inbox.take();
    shop.stripe.end_bank_debit(session, true);
    let event = shop.stripe.take_events().remove(0);
    let twice = at_once([0, 1].map(|_| shop.stripe.send(shop, &event)));
    assert_eq!(sorted_statuses(&shop.database.collide("orders", 2, twice).await), [200, 200]);
    shop.deliver().await;
}

async fn goes_back(shop: &Shop, order: &Order, session: &str, amount: i64) {
    money_arrives(shop, session).await;
    shop.inbox.only("We are refunding your payment");
    assert!(statuses(order, "tickets").await.iter().all(|status| status == "void"));
    assert_eq!(statuses(order, "refunds").await, ["succeeded"]);
    shop.ledger_is(&[amount], &[amount]).await;
}

#[tokio::test]
async fn late_money_buys_seats_that_are_free_again() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    let session = lapse(&shop, &order).await;
    shop.unpaid(&[2]).await.post("cancel", json!({})).await.is(200);
    money_arrives(&shop, &session).await;
    shop.inbox.only("Your tickets");
    assert_eq!(shop.seats().await, "ssaaaa");
    shop.ledger_is(&[5000], &[]).await;
}

#[tokio::test]
async fn a_debit_whose_event_is_lost_is_found_later() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let session = lapse(&shop, &order).await;
    shop.stripe.end_bank_debit(&session, true);
    shop.after(600).await;
    assert_eq!(status(&order).await, "paid");
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn late_money_goes_back_once_when_a_seat_was_resold() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    let session = lapse(&shop, &order).await;
    let second = shop.paid_order(&shop.show, &[2]).await;
    goes_back(&shop, &order, &session, 5000).await;
    assert_eq!(statuses(&second, "tickets").await, ["valid"]);
    assert_eq!(shop.seats().await, "asaaaa");
}

#[tokio::test]
async fn late_money_goes_back_when_a_seat_is_in_another_cart() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    let session = lapse(&shop, &order).await;
    shop.cart(&shop.show).await.hold(&[1]).await.is(200);
    goes_back(&shop, &order, &session, 5000).await;
    assert_eq!(shop.seats().await, "haaaaa");
}

#[tokio::test]
async fn late_money_goes_back_when_a_seat_has_been_blocked() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let session = lapse(&shop, &order).await;
    let block = json!({ "seat_ids": [1], "blocked": true });
    shop.post(format!("/v1/shows/{}/blocks", shop.show), block).admin().await.is(200);
    goes_back(&shop, &order, &session, 2500).await;
}

#[tokio::test]
async fn late_money_goes_back_when_the_show_has_started() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let session = lapse(&shop, &order).await;
    shop.edit_show(&shop.show, json!({ "starts_at": shop.ctx.db.clock.now() })).await.is(200);
    goes_back(&shop, &order, &session, 2500).await;
}

#[tokio::test]
async fn late_money_goes_back_when_the_show_is_cancelled() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let session = lapse(&shop, &order).await;
    shop.cancel_show().await.is(200);
    goes_back(&shop, &order, &session, 2500).await;
}

#[tokio::test]
async fn late_money_needs_its_standing_places_and_promo_uses_too() {
    for rival_takes in ["nothing", "place", "code"] {
        let shop = Shop::open().await;
        let mut plan = grid(1, 2);
        plan["areas"] = json!([{ "name": "Pit", "category": "Standard", "capacity": 1 }]);
        let show = shop.show_with(json!({}), plan).await;
        let code = json!({ "code": "FRIENDS", "percent": 20, "uses": 1 });
        shop.post("/v1/promo-codes", code).admin().await.is(201);
        let order_of = async |place: bool, code: bool| {
            let cart = shop.cart(&show).await;
            let standing = cart.post("holds/area", json!({ "area_id": 1, "quantity": 1 }));
            if place { standing } else { cart.hold(&[1]) }.await.is(200);
            let patch = json!({ "promo_code": code.then_some("FRIENDS") });
            shop.patch(&cart.path, patch).by(&cart.token).if_match("*").await.is(200);
            cart.order().await
        };
        let order = order_of(true, true).await;
        let session = lapse(&shop, &order).await;
        order_of(rival_takes == "place", rival_takes == "code").await;
        if rival_takes == "nothing" {
            money_arrives(&shop, &session).await;
            assert_eq!(status(&order).await, "paid");
            shop.ledger_is(&[2000], &[]).await;
        } else {
            goes_back(&shop, &order, &session, 2000).await;
        }
    }
}

#[tokio::test]
async fn money_for_an_order_that_was_just_cancelled_goes_back() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    order.post("cancel", json!({})).await.is(200);
    shop.stripe.pay(&session);
    shop.run_jobs().await;
    shop.inbox.only("We are refunding your payment");
    assert_eq!(status(&order).await, "cancelled");
    shop.ledger_is(&[2500], &[2500]).await;
}

#[tokio::test]
async fn a_second_charge_goes_back_and_the_tickets_stay() {
    for in_dashboard in [false, true] {
        let shop = Shop::open().await;
        let (order, first) = shop.at_stripe(&[1]).await;
        let declined = json!({ "method": "test", "test_outcome": "decline" });
        order.post("payments", declined).await.is(402);
        shop.stripe.pay(&session_of(&order.pay("stripe").await.is(201)));
        shop.deliver().await;
        shop.stripe.pay_although_closed(&first);
        if in_dashboard {
            shop.stripe.refund_in_dashboard(&first, 2500);
        }
        shop.deliver().await;
        let read = order.read().await;
        assert_eq!([&read["amount_paid"], &read["amount_refunded"]], [5000, 2500]);
        assert_eq!(statuses(&order, "tickets").await, ["valid"]);
        shop.ledger_is(&[2500, 2500], &[2500]).await;

        refund(&order, json!({ "all": true })).await.is(201);
        shop.deliver().await;
        shop.ledger_is(&[2500, 2500], &[2500, 2500]).await;
    }
}

#[tokio::test]
async fn late_money_whose_refund_fails_pays_for_the_order_once_it_is_revived() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1]).await;
    let session = lapse(&shop, &order).await;
    let rival = shop.unpaid(&[1]).await;
    money_arrives(&shop, &session).await;
    rival.post("cancel", json!({})).await.is(200);
    assert_eq!(order.post("revive", json!({})).admin().await.is(200)["balance_due"], 2500);
    shop.stripe.end_last_refund("failed");
    shop.deliver().await;
    assert_eq!((&*status(&order).await, &*shop.seats().await), ("paid", "saaaaa"));
    shop.ledger_is(&[2500], &[]).await;
}
