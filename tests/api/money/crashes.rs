//! A real process is killed at each call of a payment and of a refund. The shop's own server, on
//! the same database, then stands for the restarted one, so that its clock can skip the waiting.

use super::shop::*;
use crate::support::stall::Stall;
use crate::support::stripe::When;

/// Kills a process while Stripe holds its call, which `request` or its background work makes.
async fn kill_at(shop: &Shop, op: Op, when: When, request: impl FnOnce(&Api) -> Call) {
    let mut gate = shop.stripe.hold(op, when);
    let mut process = shop.as_process(&[]).await;
    tokio::spawn(request(&process).attempt());
    gate.reached().await;
    process.child.kill().await.unwrap();
}

fn via(api: &Api, order: &Order) -> Order {
    Order { api: api.clone(), ..order.clone() }
}

fn idle(api: &Api) -> Call {
    api.get("/healthz")
}

#[tokio::test]
async fn killed_while_opening_the_same_key_finishes_the_work() {
    for when in [Before, After] {
        let shop = Shop::open().await;
        let order = shop.unpaid(&[1]).await;
        kill_at(&shop, Op::Open, when, |api| via(api, &order).pay("stripe").key("k")).await;
        shop.stripe.pay(&session_of(&order.pay("stripe").key("k").await.is(201)));
        shop.deliver().await;
        assert_eq!((shop.stripe.sessions().len(), &*status(&order).await), (1, "paid"));
        shop.ledger_is(&[2500], &[]).await;
    }
}

#[tokio::test]
async fn killed_while_opening_and_never_asked_again_the_seats_come_free() {
    for when in [Before, After] {
        let shop = Shop::open().await;
        let order = shop.unpaid(&[1]).await;
        kill_at(&shop, Op::Open, when, |api| via(api, &order).pay("stripe")).await;
        shop.after(900).await;
        assert_eq!(shop.seats().await, "aaaaaa");
        assert!(shop.stripe.sessions().iter().all(|session| session["status"] == "expired"));
        shop.ledger_is(&[], &[]).await;
    }
}

#[tokio::test]
async fn killed_between_the_charge_and_writing_it_down_the_buyer_gets_tickets() {
    for op in [Op::Read, Op::ListRefunds] {
        let shop = Shop::open().await;
        let (order, session) = shop.at_stripe(&[1]).await;
        shop.stripe.pay(&session);
        let event = shop.stripe.take_events().remove(0);
        kill_at(&shop, op, After, |api| shop.stripe.send(api, &event)).await;
        assert_eq!(status(&order).await, "pending");
        shop.after(900).await;
        assert_eq!(status(&order).await, "paid");
        shop.inbox.only("Your tickets");
        shop.ledger_is(&[2500], &[]).await;
    }
}

#[tokio::test]
async fn killed_inside_the_write_of_a_payment_the_buyer_gets_tickets() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    let mut process = shop.as_process(&[]).await;
    let mut stall = Stall::at(&shop.database, "jobs").await;
    let mut gate = shop.stripe.hold(Op::ListRefunds, After);
    tokio::spawn(shop.stripe.send(&process, &shop.stripe.take_events()[0]).attempt());
    gate.reached().await;
    gate.open();
    stall.has_stopped(1).await;
    process.child.kill().await.unwrap();
    drop(stall);
    shop.after(900).await;
    assert_eq!(status(&order).await, "paid");
    shop.ledger_is(&[2500], &[]).await;
}

#[tokio::test]
async fn killed_after_the_charge_and_away_until_the_seat_is_resold_the_buyer_is_refunded() {
    let shop = Shop::open().await;
    let (order, session) = shop.at_stripe(&[1]).await;
    shop.stripe.pay(&session);
    let event = shop.stripe.take_events().remove(0);
    kill_at(&shop, Op::Read, After, |api| shop.stripe.send(api, &event)).await;
    shop.advance_seconds(1200);
    shop.paid_order(&shop.show, &[1]).await;
    shop.run_background_work().await;
    assert_eq!(statuses(&order, "refunds").await, ["succeeded"]);
    shop.ledger_is(&[2500], &[2500]).await;
}

#[tokio::test]
async fn killed_while_closing_a_payment_the_cash_is_taken_once() {
    for when in [Before, After] {
        let shop = Shop::open().await;
        let (order, session) = shop.at_stripe(&[1]).await;
        kill_at(&shop, Op::Expire, when, |api| via(api, &order).pay("cash").admin().key("k")).await;
        order.pay("cash").admin().key("k").await.is(201);
        assert_eq!(shop.stripe.session(&session)["status"], "expired");
        assert_eq!(statuses(&order, "payments").await, ["failed", "succeeded"]);
        shop.ledger_is(&[], &[]).await;
    }
}

#[tokio::test]
async fn killed_at_each_step_of_a_refund_it_is_made_once() {
    for (op, when) in [(Op::ListRefunds, Before), (Op::Refund, Before), (Op::Refund, After)] {
        let shop = Shop::open().await;
        let (order, _) = shop.bought(&[1]).await;
        let click = |order: &Order| refund(order, json!({ "amount": 500 })).key("k");
        kill_at(&shop, op, when, |api| click(&via(api, &order))).await;
        click(&order).await.is(201);
        shop.after(120).await;
        assert_eq!(statuses(&order, "refunds").await, ["succeeded"]);
        shop.ledger_is(&[2500], &[500]).await;
    }
}

#[tokio::test]
async fn killed_while_returning_late_money_it_goes_back_once() {
    for when in [Before, After] {
        let shop = Shop::open().await;
        let (order, session) = shop.at_stripe(&[1]).await;
        shop.stripe.pay(&session);
        order.post("cancel", json!({})).await.is(200);
        kill_at(&shop, Op::Refund, when, idle).await;
        shop.after(25 * 3600).await;
        assert_eq!(statuses(&order, "refunds").await, ["succeeded"]);
        shop.ledger_is(&[2500], &[2500]).await;
    }
}

#[tokio::test]
async fn killed_while_cancelling_a_show_everyone_is_refunded_once() {
    let shop = Shop::open().await;
    for seat in 1..=4 {
        shop.bought(&[seat]).await;
    }
    shop.cancel_show().await.is(200);
    kill_at(&shop, Op::Refund, After, idle).await;
    shop.after(120).await;
    assert_eq!(shop.list("/v1/refunds?status=succeeded").await.len(), 4);
    shop.ledger_is(&[2500; 4], &[2500; 4]).await;
}
