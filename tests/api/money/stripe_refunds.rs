//! Refunds on their way through Stripe, and those made there.

use super::shop::*;

#[tokio::test]
async fn a_refund_is_made_once_whatever_becomes_of_the_call() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    let faults =
        [(Before, Fault::Cut), (After, Fault::Cut), (Before, Fault::Error), (After, Fault::Error)];
    for (amount, (when, fault)) in (1..).zip(faults) {
        shop.stripe.fail(Op::Refund, when, fault);
        refund(&order, json!({ "amount": amount })).await.is(201);
        shop.run_jobs().await;
        assert_eq!(shop.list("/v1/jobs").await.len(), 1);
        shop.after(1).await;
    }
    assert_eq!(statuses(&order, "refunds").await, ["succeeded"; 4]);
    shop.ledger_is(&[2500], &[1, 2, 3, 4]).await;
}

#[tokio::test]
async fn an_unheard_refund_is_not_repeated_after_stripe_has_forgotten_its_key() {
    let shop = Shop::open().await;
    let (order, session) = shop.bought(&[1]).await;
    shop.stripe.fail(Op::Refund, After, Fault::Cut);
    refund(&order, json!({ "amount": 500 })).await.is(201);
    shop.run_jobs().await;
    (0..3).for_each(|_| shop.stripe.refund_in_dashboard(&session, 1));
    // Without the leader, whose own look at the payment would find the refund first.
    shop.advance_seconds(25 * 3600);
    shop.run_jobs().await;
    assert_eq!(order.read().await["amount_refunded"], 503);
    shop.ledger_is(&[2500], &[500, 1, 1, 1]).await;
}

#[tokio::test]
async fn a_refunds_event_may_overtake_its_answer() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    refund(&order, json!({ "amount": 500 })).await.is(201);
    let mut gate = shop.stripe.hold(Op::Refund, After);
    tokio::join!(shop.run_jobs(), async {
        gate.reached().await;
        shop.stripe.send(&shop, &shop.stripe.take_events()[0]).await.is(200);
        gate.open();
    });
    assert_eq!(statuses(&order, "refunds").await, ["succeeded"]);
    shop.inbox.only("Your refund");
    shop.ledger_is(&[2500], &[500]).await;
}

#[tokio::test]
async fn a_replica_that_wakes_after_its_job_was_taken_over_refunds_nothing_more() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    refund(&order, json!({ "amount": 500 })).await.is(201);
    let (mut gate, other) = (shop.stripe.hold(Op::ListRefunds, After), shop.replica().await);
    tokio::join!(shop.run_jobs(), async {
        gate.reached().await;
        other.advance_seconds(90);
        other.run_jobs().await;
        gate.open();
    });
    assert_eq!(shop.stripe.calls(Op::Refund), 2);
    shop.ledger_is(&[2500], &[500]).await;
}

#[tokio::test]
async fn a_pending_refund_counts_and_is_followed_up_without_events() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    shop.stripe.slow_refunds();
    refund(&order, json!({ "amount": 2000 })).await.is(201);
    shop.after(0).await;
    shop.after(600).await;
    assert_eq!(statuses(&order, "refunds").await, ["pending"]);
    refund(&order, json!({ "amount": 501 })).await.is(409);
    shop.stripe.end_last_refund("succeeded");
    shop.after(600).await;
    assert_eq!(statuses(&order, "refunds").await, ["succeeded"]);
    shop.ledger_is(&[2500], &[2000]).await;
}

#[tokio::test]
async fn a_refund_that_fails_later_restores_the_amount_and_not_the_tickets() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    refund(&order, json!({ "all": true })).await.is(201);
    shop.run_jobs().await;
    shop.stripe.end_last_refund("failed");
    for event in shop.stripe.take_events().iter().rev() {
        shop.stripe.send(&shop, event).await.is(200);
    }
    assert_eq!(order.read().await["amount_refunded"], 0);
    assert_eq!(statuses(&order, "tickets").await, ["void"]);
    assert_eq!(shop.list("/v1/refunds?status=failed").await[0]["order_id"], order.id);
    refund(&order, json!({ "all": true })).await.is(201);
    shop.deliver().await;
    shop.ledger_is(&[2500], &[2500]).await;
}

#[tokio::test]
async fn dashboard_refunds_count_and_void_the_tickets_once_nothing_is_left() {
    let shop = Shop::open().await;
    let (order, session) = shop.bought(&[1, 2]).await;
    shop.stripe.refund_in_dashboard(&session, 3000);
    shop.deliver().await;
    shop.inbox.only("Your refund");
    assert_eq!(status(&order).await, "paid");
    refund(&order, json!({ "amount": 2001 })).await.is(409);
    shop.stripe.refund_in_dashboard(&session, 2000);
    shop.deliver().await;
    assert_eq!((&*shop.seats().await, &*status(&order).await), ("aaaaaa", "refunded"));
    shop.ledger_is(&[5000], &[3000, 2000]).await;
}

#[tokio::test]
async fn our_refund_fails_when_the_dashboard_got_there_first() {
    let shop = Shop::open().await;
    let (order, session) = shop.bought(&[1]).await;
    shop.stripe.refund_in_dashboard(&session, 2000);
    refund(&order, json!({ "amount": 2000 })).await.is(201);
    shop.run_jobs().await;
    assert_eq!(statuses(&order, "refunds").await, ["failed", "succeeded"]);
    shop.deliver().await;
    shop.ledger_is(&[2500], &[2000]).await;
}

#[tokio::test]
async fn what_we_owe_regardless_goes_back_less_an_unheard_dashboard_refund() {
    let shop = Shop::open().await;
    let (order, session) = shop.bought(&[1]).await;
    shop.stripe.refund_in_dashboard(&session, 1000);
    shop.cancel_show().await.is(200);
    shop.run_jobs().await;
    assert_eq!(order.read().await["amount_refunded"], 2500);
    shop.ledger_is(&[2500], &[1000, 1500]).await;
}

#[tokio::test]
async fn a_dashboard_refund_between_our_look_and_our_call_leaves_the_rest_to_follow() {
    let shop = Shop::open().await;
    let (order, session) = shop.bought(&[1]).await;
    shop.cancel_show().await.is(200);
    let mut gate = shop.stripe.hold(Op::Refund, Before);
    tokio::join!(shop.run_jobs(), async {
        gate.reached().await;
        shop.stripe.refund_in_dashboard(&session, 100);
        gate.open();
    });
    shop.deliver().await;
    assert_eq!(order.read().await["amount_refunded"], 2500);
    shop.ledger_is(&[2500], &[100, 2400]).await;
}

#[tokio::test]
async fn staff_see_why_a_refund_waits_and_why_it_failed_and_the_buyer_does_not() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    let reasons = async |credential: &str| {
        shop.deliver().await;
        let refund = &shop.get(&order.path).by(credential).await.is(200)["refunds"][0];
        json!([refund["pending_reason"], refund["failure_reason"]])
    };
    shop.stripe.slow_refunds();
    refund(&order, json!({ "all": true })).await.is(201);
    assert_eq!(reasons(ADMIN_KEY).await, json!(["processing", null]));
    shop.stripe.delay_last_refund("insufficient_funds");
    assert_eq!(reasons(ADMIN_KEY).await, json!(["insufficient_funds", null]));
    assert_eq!(reasons(&order.token).await, json!([null, null]));
    shop.stripe.end_last_refund("failed");
    assert_eq!(reasons(ADMIN_KEY).await, json!([null, "expired_or_canceled_card"]));
    assert_eq!(reasons(&order.token).await, json!([null, null]));
}

#[tokio::test]
async fn a_refund_after_a_chargeback_names_the_dispute_and_is_no_debt() {
    let shop = Shop::open().await;
    let (order, session) = shop.bought(&[1]).await;
    shop.stripe.dispute(&session);
    refund(&order, json!({ "all": true })).await.is(201);
    shop.run_jobs().await;
    let failed = shop.list("/v1/refunds?status=failed").await.remove(0);
    assert!(failed["failure_reason"].as_str().is_some_and(|why| why.contains("disputed")));
    assert!(boxoffice::audit::debts(&shop.ctx.db).await.unwrap().is_empty());
    shop.ledger_is(&[2500], &[]).await;
}
