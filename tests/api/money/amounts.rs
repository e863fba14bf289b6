//! Prices, tax and currencies, from the show to Stripe and back.

use super::shop::*;

#[tokio::test]
async fn each_currency_is_shown_charged_and_refunded_in_its_own_units() {
    for (currency, price, shown, at_stripe) in [
        ("JPY", 1050, "1,050 JPY", 1050),
        ("ISK", 1050, "1,050 ISK", 105_000),
        ("KWD", 1050, "1.050 KWD", 1050),
    ] {
        let shop = Shop::with(priced(currency, price)).await;
        let (order, session) = shop.bought(&[1, 2]).await;
        assert_eq!(order.read().await["total"], 2 * price);
        assert_eq!(refund_ticket(&order, 0).await.await.is(201)["amount"], price);
        shop.deliver().await;
        assert!(shop.inbox.only("Your refund").text.contains(shown));
        shop.stripe.refund_in_dashboard(&session, at_stripe);
        shop.deliver().await;
        assert_eq!(order.read().await["amount_refunded"], 2 * price);
        shop.ledger_is(&[2 * at_stripe], &[at_stripe, at_stripe]).await;
    }
}

#[tokio::test]
async fn an_amount_that_stripe_cannot_take_is_refused_and_can_be_paid_another_way() {
    let shop = Shop::open().await;
    // The last minimum is one that only Stripe knows.
    for (currency, price) in [("EUR", 49), ("GBP", 29), ("JPY", 49), ("KWD", 1005), ("CHF", 49)] {
        let order =
            shop.order(&shop.show_with(priced(currency, price), grid(1, 1)).await, &[1]).await;
        let refusal = order.pay("stripe").key("k").await.is(422);
        assert_eq!(refusal["errors"][0]["pointer"], "/method");
        order.pay("test").key("k").await.is(201);
    }
    assert_eq!(shop.stripe.calls(Op::Open), 1);
    let least = shop.show_with(priced("GBP", 30), grid(1, 1)).await;
    shop.order(&least, &[1]).await.pay("stripe").await.is(201);
    shop.ledger_is(&[], &[]).await;
}

#[tokio::test]
async fn a_refund_finer_than_stripe_allows_is_refused_and_voids_nothing() {
    let shop = Shop::with(priced("KWD", 1005)).await;
    let (order, _) = shop.bought(&[1, 2]).await;
    refund_ticket(&order, 0).await.await.is(422);
    assert_eq!(shop.seats().await, "ssaaaa");
    shop.ledger_is(&[2010], &[]).await;
}

#[tokio::test]
async fn tax_is_inside_the_price() {
    let shop = Shop::with(json!({ "tax_basis_points": 1000 })).await;
    let order = shop.bought(&[1, 2]).await.0.read().await;
    assert_eq!([&order["total"], &order["tax"]], [5000, 454]);
    shop.ledger_is(&[5000], &[]).await;
}

#[tokio::test]
async fn a_refund_returns_the_price_that_was_paid() {
    let shop = Shop::with(priced("EUR", 2000)).await;
    let (order, _) = shop.bought(&[1, 2]).await;
    shop.edit_show(&shop.show, priced("EUR", 3000)).await.is(200);
    refund_ticket(&order, 0).await.await.is(201);
    shop.deliver().await;
    shop.ledger_is(&[4000], &[2000]).await;
}

#[tokio::test]
async fn an_order_with_nothing_to_pay_starts_as_paid() {
    let shop = Shop::with(priced("EUR", 0)).await;
    let order = shop.unpaid(&[1]).await;
    order.pay("stripe").await.refused_with(409, "order_already_paid");
    shop.run_jobs().await;
    shop.inbox.only("Your tickets");
    assert_eq!(refund(&order, json!({ "all": true })).await.is(201)["amount"], 0);
    shop.run_jobs().await;
    shop.inbox.only("Cancelled tickets");
    assert_eq!(shop.seats().await, "aaaaaa");
    shop.ledger_is(&[], &[]).await;
}
