//! A show gets a new start.

use boxoffice::clock::Time;

use super::shop::*;
use crate::support::stall::Stall;

const START: &str = "2099-03-27T19:30:00";
const DAY: i64 = 86_400;

fn reschedule(shop: &Shop, query: &str, starts_at: impl serde::Serialize) -> Call {
    shop.edit_show(&format!("{}?{query}", shop.show), json!({ "starts_at": starts_at }))
}

fn in_days(shop: &Shop, days: i64) -> Time {
    shop.ctx.db.clock.now().plus_seconds(days * DAY)
}

async fn deadline(order: &Order) -> Time {
    serde_json::from_value(order.read().await["expires_at"].clone()).unwrap()
}

#[tokio::test]
async fn an_unnamed_sales_end_moves_only_where_it_would_pass_the_start() {
    let app = TestApp::start().await;
    let at = |time: &str| json!((!time.is_empty()).then(|| format!("2099-03-{time}:00+01:00")));
    for (opens, closes, new_start, is_named, expected) in [
        ("", "27T18:30", "20T19:30", false, "20T18:30"),
        ("", "27T19:30", "27T15:00", false, "27T15:00"),
        ("", "27T18:30", "28T19:30", false, "27T18:30"),
        ("", "27T18:30", "27T18:30", false, "27T18:30"),
        ("", "10T12:00", "20T19:30", false, "10T12:00"),
        ("", "27T20:00", "20T19:30", false, "27T20:00"),
        ("", "27T18:30", "20T19:30", true, "27T18:30"),
        ("", "", "20T19:30", false, ""),
        ("20T19:00", "27T18:30", "20T19:30", false, ""),
    ] {
        let show = app.draft(json!({ "sales_start": at(opens), "sales_end": at(closes) })).await;
        let mut patch = json!({ "starts_at": at(new_start) });
        if is_named {
            patch["sales_end"] = at(closes);
        }
        let edited = app.edit_show(&show, patch.clone()).await.is(200);
        assert_eq!(edited["sales_end"], at(expected), "{closes} after {patch}");
        app.edit_show(&show, json!({ "title": "Still valid" })).await.is(200);
    }
}

#[tokio::test]
async fn a_show_moved_into_the_past_stops_selling() {
    let shop = Shop::with(json!({ "sales_end": START })).await;
    reschedule(&shop, "", in_days(&shop, -1)).await.is(200);
    shop.post("/v1/carts", json!({ "show_id": shop.show })).await.refused_with(409, "not_on_sale");
}

#[tokio::test]
async fn buyers_are_told_only_on_request_and_once_each() {
    let shop = Shop::open().await;
    let (paid, unpaid) = (shop.paid_order(&shop.show, &[1, 2]).await, shop.unpaid(&[3]).await);
    let (silent, refunded) =
        (shop.paid_order(&shop.show, &[4]).await, shop.paid_order(&shop.show, &[5]).await);
    silent.post("erase", json!({})).admin().await.is(200);
    refund(&refunded, json!({ "all": true })).await.is(201);
    let moved_in = shop.paid_order(&shop.show().await, &[1]).await;
    let ticket = moved_in.read().await["tickets"][0]["id"].clone();
    let exchange = json!({ "ticket_id": ticket, "seat_id": 6, "show_id": shop.show });
    moved_in.post("exchanges", exchange).admin().await.is(200);
    shop.run_jobs().await;
    shop.inbox.take();
    let counts = shop.get(format!("/v1/shows/{}/buyers", shop.show)).admin().await.is(200);
    assert_eq!(counts.json, json!({ "orders": 4, "with_email": 3, "on_collection": 0 }));

    reschedule(&shop, "", "2099-03-20T19:30:00").await.is(200);
    reschedule(&shop, "tell_buyers=true", "2099-03-20T19:30:00").await.is(200);
    reschedule(&shop, "tell_buyers=perhaps", "2099-03-21T15:00:00").await.is(422);
    shop.run_jobs().await;
    assert_eq!(shop.inbox.count(), 0);

    let repeats = (0..3).map(|_| reschedule(&shop, "tell_buyers=true", "2099-03-21T15:00:00"));
    let answers = shop.database.collide("shows", 3, at_once(repeats)).await;
    assert_eq!(sorted_statuses(&answers), [200; 3]);
    shop.run_jobs().await;
    let mails = shop.inbox.take();
    assert_eq!(mails.len(), 3);
    for (order, words, has_link) in [
        (paid, "stay valid", true),
        (moved_in, "stay valid", true),
        (unpaid, "not paid yet", false),
    ] {
        let order = order.read().await;
        let mail = mails.iter().find(|mail| mail.subject.contains(order.str("reference"))).unwrap();
        for part in ["21 March 2099 at 15:00", "20 March 2099 at 19:30", words] {
            assert!(mail.text.contains(part), "{}", mail.text);
        }
        assert_eq!(mail.text.contains("/order#"), has_link);
    }
}

#[tokio::test]
async fn a_buyer_who_is_refunded_before_the_mail_goes_is_not_told_of_the_new_date() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    reschedule(&shop, "tell_buyers=true", "2099-03-21T15:00:00").await.is(200);
    refund(&order, json!({ "all": true })).await.is(201);
    shop.run_jobs().await;
    shop.inbox.only("Your refund");
}

#[tokio::test]
async fn collection_deadlines_follow_the_start_on_request_and_never_into_the_past() {
    let shop = Shop::open().await;
    let day = |days| in_days(&shop, days);
    reschedule(&shop, "", day(20)).await.is(200);
    let orders = [shop.unpaid(&[1]).await, shop.unpaid(&[2]).await, shop.unpaid(&[3]).await];
    shop.move_deadline(&orders[0], 19 * DAY).await.is(200);
    shop.move_deadline(&orders[1], 6 * DAY).await.is(200);
    let mut online = deadline(&orders[2]).await;
    for (query, start, expected) in [
        ("", 21, [19, 6]),
        ("move_deadlines=true", 31, [29, 16]),
        ("move_deadlines=true", 10, [8, 10]),
        ("move_deadlines=true", -1, [8, 10]),
        ("move_deadlines=true", 9, [18, 20]),
    ] {
        reschedule(&shop, query, day(start)).await.is(200);
        assert_eq!([deadline(&orders[0]).await, deadline(&orders[1]).await], expected.map(day));
        // A buyer's own deadline never follows, and is cut once the show has started.
        online = online.min(day(start).max(day(0).plus_seconds(300)));
        assert_eq!(deadline(&orders[2]).await, online);
    }
    shop.after(19 * DAY as u64).await;
    assert_eq!(shop.seats().await, "ahaaaa");
    shop.audit().await;
}

#[tokio::test]
async fn an_order_that_is_being_placed_as_the_date_changes_is_told() {
    let shop = Shop::open().await;
    if !shop.database.is_postgres() {
        return skipped("forcing a race needs PostgreSQL");
    }
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[1]).await.is(200);
    let mut stall = Stall::at(&shop.database, "orders").await;
    let checkout = tokio::spawn(cart.check_out().into_future());
    stall.has_stopped(1).await;
    let edit =
        tokio::spawn(reschedule(&shop, "tell_buyers=true", "2099-03-21T15:00:00").into_future());
    stall.has_stopped(2).await;
    drop(stall);
    checkout.await.unwrap().is(201);
    edit.await.unwrap().is(200);
    shop.run_jobs().await;
    shop.inbox.only("new date");
}
