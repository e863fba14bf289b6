//! Holds what people were told against the orders, Stripe's ledger, the books, the feed and the mail.

use std::collections::{BTreeMap, BTreeSet};

use super::world::World;
use crate::ledger_model::event_checks::tell_its_story_once;
use crate::ledger_model::order::{Money, OrderCopy, sum_of};
use crate::stage::Stage;
use crate::stage::steps::Step;
use crate::support::*;

/// Enough for every deadline, claim and retry.
const HOURS_TO_SETTLE: usize = 4;

pub async fn judge(stage: &Stage, world: &World, receiver: &Receiver, steps: &[Step]) {
    let failed = steps.iter().find(|step| step.has_failed());
    assert!(failed.is_none(), "{failed:#?}");
    let told = world.told.lock().unwrap().clone();
    let broke = told.iter().find(|it| it.status == 500);
    assert!(broke.is_none(), "{broke:#?}");
    stage.audit().await;

    // A new server, with nothing cached.
    let app = stage.restarted_with(&[ALLOW_LOOPBACK]).await;
    for _ in 0..HOURS_TO_SETTLE {
        app.advance_seconds(3600);
        app.run_background_work().await;
        for event in stage.stripe.take_events() {
            // One of Stripe's 500s may be left.
            _ = stage.stripe.send(&app, &event).await;
        }
    }
    app.run_jobs().await;
    stage.audit().await;
    assert_eq!(stage.list("/v1/jobs").await, [] as [Value; 0]);

    let listed = stage.list("/v1/orders?limit=1000").await;
    let orders: Vec<OrderCopy> = serde_json::from_value(json!(listed)).unwrap();
    assert!(
        orders.iter().any(|order| order.amount_paid > 0),
        "nobody has paid, which proves nothing"
    );
    orders_are_as_told(world, &orders);
    no_seat_is_sold_twice(&orders);
    stripe_agrees(world, &orders);
    the_books_agree(&app, &orders).await;
    no_edit_is_lost(&app, world).await;

    let events = app.events("").await;
    assert!(events.starts_with(&world.events.lock().unwrap()), "the reader met other events");
    orders.iter().for_each(|order| tell_its_story_once(&events, order));
    let heard =
        BTreeSet::from_iter(receiver.take().iter().map(|it| it.header("webhook-id").to_owned()));
    let its = &events[world.events_before_the_webhook..];
    assert_eq!(heard, texts(its, "id").into_iter().map(String::from).collect());

    let mails = stage.inbox.take();
    for order in orders.iter().filter(|order| !order.valid_tickets().is_empty()) {
        let has_tickets =
            |mail: &&smtp::Mail| mail.text.contains(&order.reference) && !mail.images.is_empty();
        assert!(
            mails.iter().any(|mail| has_tickets(&mail)),
            "no tickets were mailed for {order:#?}"
        );
    }
}

/// The id that each request was answered with, however often it was answered.
fn ids_told(world: &World, request: &str) -> BTreeSet<String> {
    let mut by_key = BTreeMap::new();
    for told in world.successes(request) {
        let id = told.body["id"].as_str().unwrap().to_owned();
        assert_eq!(*by_key.entry(told.key).or_insert(id.clone()), id, "one key had two outcomes");
    }
    by_key.into_values().collect()
}

fn orders_are_as_told(world: &World, orders: &[OrderCopy]) {
    let stored = BTreeSet::from_iter(orders.iter().map(|order| order.id.clone()));
    assert_eq!(ids_told(world, "check out"), stored);

    let payments =
        BTreeMap::from_iter(orders.iter().flat_map(|it| &it.payments).map(|it| (&*it.id, it)));
    for told in world.successes("pay").iter().filter(|it| it.body["status"] == "succeeded") {
        let stored = payments[told.body["id"].as_str().unwrap()];
        assert!(stored.has_succeeded() && told.body["amount"] == stored.amount, "{told:#?}");
    }
    let told = ids_told(world, "pay");
    let untold = payments.values().find(|it| it.has_succeeded() && !told.contains(&it.id));
    assert!(untold.is_none(), "nobody was told of {untold:#?}");

    let refunds = Vec::from_iter(orders.iter().flat_map(|order| &order.refunds));
    for id in ids_told(world, "refund") {
        assert!(refunds.iter().any(|refund| refund.id == id), "{id} is lost");
    }
    // A desk gives each request a reason of its own, and a request takes from each payment once.
    let mut made = BTreeSet::new();
    for refund in refunds {
        if let Some(mark) = refund.reason.as_ref().filter(|it| it.starts_with("desk")) {
            assert!(made.insert((mark, &refund.payment_id)), "refunded twice: {refund:#?}");
        }
    }
}

fn no_seat_is_sold_twice(orders: &[OrderCopy]) {
    let mut sold = BTreeSet::new();
    for ticket in orders.iter().flat_map(OrderCopy::valid_tickets).filter(|it| it.seat_id.is_some())
    {
        assert!(sold.insert((ticket.show_id.clone(), ticket.seat_id)), "{ticket:#?}");
    }
}

fn stripe_agrees(world: &World, orders: &[OrderCopy]) {
    let by_card = |it: &Money| it.method == "stripe" && it.has_succeeded();
    let amounts = |money: fn(&OrderCopy) -> &[Money]| {
        let all = orders.iter().flat_map(money).filter(|it| by_card(it));
        sorted(all.map(|it| it.amount).collect())
    };
    let (charged, refunded) = world.stripe.ledger();
    assert_eq!(sorted(charged), amounts(|order| &order.payments), "Stripe's charges");
    assert_eq!(sorted(refunded), amounts(|order| &order.refunds), "Stripe's refunds");
    for order in orders {
        assert!(
            order.payments.iter().filter(|it| by_card(it)).count() <= 1,
            "charged twice: {order:#?}"
        );
        let kept = order.held() - sum_of(&order.refunds, Money::is_to_hand_back);
        let due = if order.paid_at.is_some() { order.net() } else { 0 };
        assert!(!order.has_open_payment() && kept <= due, "keeps {kept} for {due}: {order:#?}");
    }
}

fn sorted(mut amounts: Vec<i64>) -> Vec<i64> {
    amounts.sort();
    amounts
}

async fn the_books_agree(api: &Api, orders: &[OrderCopy]) {
    let moved = |it: &OrderCopy| {
        sum_of(&it.payments, Money::has_succeeded) - sum_of(&it.refunds, Money::has_succeeded)
    };
    let takings = api.get("/v1/takings").admin().await.is(200);
    assert_eq!(
        numbers(&takings["totals"], "net").iter().sum::<i64>(),
        orders.iter().map(moved).sum::<i64>()
    );
}

async fn no_edit_is_lost(api: &Api, world: &World) {
    let show = api.get(format!("/v1/shows/{}", world.shows[0])).await.is(200);
    for told in world.successes("add a word") {
        let then = told.body["description"].as_str().unwrap();
        assert!(
            show.str("description").starts_with(then),
            "{then} is not in {}",
            show["description"]
        );
    }
}
