//! Going back from an unpaid order to a cart.

use super::shop::*;

fn reopen(order: &Order) -> Call {
    order.post("reopen", json!({}))
}

async fn reopened(order: &Order) -> Cart {
    let cart = reopen(order).await.is(200);
    let (path, token) = (format!("/v1/carts/{}", cart.str("id")), cart.str("token").to_owned());
    Cart { api: order.api.clone(), path, token }
}

#[tokio::test]
async fn the_cart_has_the_places_prices_code_and_deadline_of_the_order() {
    let shop = Shop::open().await;
    let mut plan = grid(1, 2);
    plan["areas"] = json!([{ "name": "Pit", "capacity": 1 }]);
    let show = shop.show_with(json!({}), plan).await;
    let promo = json!({ "code": "TEN", "percent": 10, "uses": 2 });
    shop.post("/v1/promo-codes", promo).admin().await.is(201);
    let first = shop.cart(&show).await;
    first.hold(&[1]).await.is(200);
    first.post("holds/area", json!({ "area_id": 1, "quantity": 1 })).await.is(200);
    let code = shop.patch(&first.path, json!({ "promo_code": "TEN" })).by(&first.token);
    let before = code.if_match("*").await.is(200);
    let order = first.order().await;
    let deadline = order.read().await["expires_at"].clone();
    shop.edit_show(&show, priced("EUR", 9900)).await.is(200);
    shop.advance_seconds(60);

    let cart = reopened(&order).await;
    let after = cart.read().await;
    for member in ["items", "total", "promo_code"] {
        assert_eq!(after[member], before[member]);
    }
    assert_eq!((&after["buyer"]["name"], &after["expires_at"]), (&json!("Ada Buyer"), &deadline));
    assert_eq!(status(&order).await, "cancelled");
    assert_eq!(order.read().await["reopened_as"], after["id"]);
    assert_eq!(shop.states(&show).await, "ha");
    shop.audit().await;

    let second = cart.order().await;
    assert_eq!(second.read().await["expires_at"], deadline);
    assert_eq!(second.pay("test").await.is(201)["amount"], 4500);
    reopen(&order).await.refused_with(409, "order_cancelled");
    shop.audit().await;
}

#[tokio::test]
async fn repeats_at_once_give_one_cart() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    let twice = at_once([reopen(&order), reopen(&order)]);
    let answers = shop.database.collide("orders", 2, twice).await;
    assert_eq!(sorted_statuses(&answers), [200, 200]);
    assert_eq!(answers[0].json, answers[1].json);
    assert_eq!(shop.list("/v1/carts?status=open").await.len(), 1);
    shop.audit().await;
}

#[tokio::test]
async fn an_open_payment_is_closed_first_and_one_already_made_wins() {
    let shop = Shop::open().await;
    let (undecided, session) = shop.at_stripe(&[1]).await;
    reopened(&undecided).await;
    assert_eq!(shop.stripe.session(&session)["status"], "expired");

    let (unheard, session) = shop.at_stripe(&[2]).await;
    shop.stripe.pay(&session);
    reopen(&unheard).await.refused_with(409, "order_already_paid");
    assert_eq!(shop.seats().await, "hsaaaa");
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn an_order_stays_while_its_payment_cannot_be_closed() {
    let shop = Shop::open().await;
    let (debited, session) = shop.at_stripe(&[1]).await;
    shop.stripe.start_bank_debit(&session);
    reopen(&debited).await.refused_with(409, "payment_in_progress");

    let (order, _) = shop.at_stripe(&[2]).await;
    shop.stripe.set_down(true);
    reopen(&order).await.refused_with(409, "payment_in_progress");
    assert_eq!([status(&debited).await, status(&order).await], ["pending", "pending"]);
}

#[tokio::test]
async fn a_reservation_a_cancelled_order_and_a_lapsed_one_are_refused() {
    let shop = Shop::open().await;
    let (reserved, cancelled) = (shop.unpaid(&[1]).await, shop.unpaid(&[2]).await);
    shop.move_deadline(&reserved, 30 * 86_400).await.is(200);
    reopen(&reserved).await.refused_with(409, "wrong_state");
    cancelled.post("cancel", json!({})).await.is(200);
    reopen(&cancelled).await.refused_with(409, "order_cancelled");
    let lapsed = shop.unpaid(&[3]).await;
    shop.advance_seconds(3600);
    reopen(&lapsed).await.refused_with(409, "order_expired");
    assert_eq!(shop.seats().await, "haaaaa");
}
