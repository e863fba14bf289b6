//! Booking fees and donations.

use super::shop::*;

async fn shop() -> Shop {
    let prices = json!([
        { "category": "Standard", "ticket_type": "Adult", "amount": 3000 },
        { "category": "Standard", "ticket_type": "Baby", "amount": 0 },
    ]);
    Shop::with(json!({ "prices": prices, "ticket_fee": 150, "tax_basis_points": 2000 })).await
}

fn edit(cart: &Cart, patch: Value) -> Call {
    cart.api.patch(&cart.path, patch).by(&cart.token).if_match("*")
}

#[tokio::test]
async fn a_fee_is_fixed_at_the_hold_and_applies_while_the_ticket_costs_something() {
    let shop = shop().await;
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[1]).await.is(200);
    let baby = cart.post("holds", json!({ "seat_ids": [2], "ticket_type": "Baby" })).await.is(200);
    cart.hold(&[3]).admin().await.is(200);
    assert_eq!(numbers(&cart.read().await["items"], "fee"), [150, 0, 0]);

    shop.edit_show(&shop.show, json!({ "ticket_fee": 900 })).await.is(200);
    let retype = format!("items/{}/ticket-type", baby["cart"]["items"][1]["id"].as_str().unwrap());
    cart.post(&retype, json!({ "ticket_type": "Adult" })).await.is(200);
    let code = json!({ "code": "HALF", "percent": 50, "uses": 9 });
    shop.post("/v1/promo-codes", code).admin().await.is(201);
    let seen = edit(&cart, json!({ "promo_code": "half", "donation": 500 })).await.is(200);
    assert_eq!((numbers(&seen["items"], "fee"), &seen["total"]), (vec![150, 150, 0], &json!(5300)));

    let order = cart.order().await;
    let session = session_of(&order.pay("stripe").await.is(201));
    shop.stripe.pay(&session);
    shop.deliver().await;
    let paid = order.read().await;
    assert_eq!(
        figures(&order, ["total", "tax", "donation", "balance_due"]).await,
        [5300, 800, 500, 0]
    );
    assert_eq!(numbers(&paid["lines"], "amount"), [1500, 150, 1500, 150, 1500, 500]);
    assert_eq!(paid["lines"][5]["show_id"], Value::Null);
    shop.ledger_is(&[5300], &[]).await;
}

#[tokio::test]
async fn amounts_beyond_the_limits_name_their_field_and_change_nothing() {
    let shop = shop().await;
    let cart = shop.cart(&shop.show).await;
    let before = cart.read().await.json;
    for amount in [json!(-1), json!(1_000_000_000_001_i64), json!(1.5), json!("5")] {
        shop.edit_show(&shop.show, json!({ "ticket_fee": amount })).await.fault_at("/ticket_fee");
        edit(&cart, json!({ "donation": amount })).await.fault_at("/donation");
    }
    assert_eq!(cart.read().await.json, before);
}

#[tokio::test]
async fn fees_and_donation_survive_reopening_and_go_back_with_a_cancelled_show() {
    let shop = shop().await;
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[1, 2]).await.is(200);
    edit(&cart, json!({ "donation": 500 })).await.is(200);
    let again = cart.order().await.post("reopen", json!({})).await.is(200);
    let path = format!("/v1/carts/{}", again.str("id"));
    let order = Cart { path, token: again.str("token").to_owned(), ..cart }.order().await;
    order.pay("comp").admin().await.refused_with(409, "wrong_state");
    assert_eq!(order.pay("test").await.is(201)["amount"], 6800);

    let first = &order.read().await["tickets"][0]["id"].clone();
    let kept = refund(&order, json!({ "ticket_ids": [first], "keep_fees": true })).await.is(201);
    assert_eq!(kept["amount"], 3000);
    shop.cancel_show().await.is(200);
    shop.run_jobs().await;
    assert_eq!(numbers(&order.read().await["refunds"], "amount"), [3000, 3800]);
    assert_eq!(figures(&order, ["total", "tax", "amount_owed"]).await, [6800, 1050, 0]);
    shop.audit().await;
}
