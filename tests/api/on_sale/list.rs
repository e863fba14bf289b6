//! Offers to the waiting list.

use super::*;

/// Every seat is in the one paid order.
async fn sold_out(changes: Value) -> (Shop, Order) {
    let shop = Shop::with(changes).await;
    let order = shop.paid_order(&shop.show, &[1, 2, 3, 4, 5, 6]).await;
    shop.mail().await;
    (shop, order)
}

async fn give_back(order: &Order, seats: &[usize]) {
    let tickets = order.read().await["tickets"].clone();
    let ids = Vec::from_iter(seats.iter().map(|seat| &tickets[seat - 1]["id"]));
    refund(order, json!({ "ticket_ids": ids })).await.is(201);
}

#[tokio::test]
async fn the_first_in_line_who_fits_gets_the_seats_and_then_the_next() {
    let (shop, order) = sold_out(json!({ "offer_seconds": 3600 })).await;
    let mut line = Vec::new();
    for (name, quantity) in [("four", 4), ("kim", 2), ("lee", 2), ("max", 2), ("one", 1)] {
        line.push(Waiter::added(&shop, &shop.show, name, party(quantity)).await);
    }
    assert_eq!((shop.mail().await.len(), &line[2].read().await["ahead"]), (5, &json!(2)));
    give_back(&order, &[2, 3]).await;
    let mails = shop.mail().await;
    let offer =
        mails.iter().find(|mail| mail.subject == "Places have come free: The Tempest").unwrap();
    assert_eq!(offer.to, ["kim@example.org"]);
    assert!(
        offer.text.contains("Row 1, seat 2") && offer.text.contains("The offer ends on"),
        "{}",
        offer.text
    );
    assert_eq!(Waiter::from_link(&shop, &offer.text).offered_seats().await, [2, 3]);
    shop.audit().await;

    shop.after(3599).await;
    assert_eq!(line[2].status().await, "waiting");
    shop.after(1).await;
    let declined = line[2].offer().await;
    shop.delete(&declined.path).by(&declined.token).if_match("*").await.is(204);
    shop.after(0).await;
    line[3].leave().await.is(204);
    line[3].read().await.refused_with(404, "not_found");
    shop.after(0).await;
    let listed = shop.list(&format!("/v1/shows/{}/waiting-list", shop.show)).await;
    assert_eq!(texts(&listed, "status"), ["waiting", "lapsed", "lapsed", "offered"]);
    assert_eq!(shop.seats().await.matches('a').count(), 1);
    shop.audit().await;
}

#[tokio::test]
async fn an_offer_takes_no_more_seats_and_once_taken_stays_spent() {
    let (shop, order) = sold_out(json!({})).await;
    let kim = Waiter::added(&shop, &shop.show, "kim", party(2)).await;
    give_back(&order, &[1, 2, 6]).await;
    shop.run_jobs().await;
    let offer = kim.offer().await;
    offer.hold(&[6]).await.refused_with(409, "wrong_state");
    let unpaid = offer.order_by(offer.check_out().json(json!({}))).await;
    assert_eq!(unpaid.read().await["expires_at"], kim.read().await["offer_ends_at"]);
    let reopened = shop.cart_of(&unpaid.post("reopen", json!({})).await.is(200).json);
    reopened.hold(&[6]).await.refused_with(409, "wrong_state");
    let bought = reopened.order_by(reopened.check_out().json(json!({}))).await;
    bought.pay("test").await.is(201);
    assert_eq!(bought.read().await["buyer"]["email"], "kim@example.org");
    assert_eq!(kim.read().await["cart"]["order_id"], bought.id);

    refund(&bought, json!({ "all": true })).await.is(201);
    shop.after(2 * 86_400).await;
    assert_eq!((kim.status().await, shop.seats().await), ("taken".to_owned(), "aasssa".to_owned()));
    shop.audit().await;
}

#[tokio::test]
async fn the_public_cannot_snatch_seats_however_they_came_free() {
    for way in ["refund", "lapse", "release", "unblock"] {
        for hold in ["holds", "holds/best-available", "holds/package"] {
            let app = TestApp::start().await;
            let show = app.show_with(json!({ "hold_seconds": 3600 }), grid(1, 2)).await;
            let (package, cart) = (app.package(&[&show], 100).await, app.cart(&show).await);
            let block = |blocked: bool| {
                app.post(
                    format!("/v1/shows/{show}/blocks"),
                    json!({ "seat_ids": [1, 2], "blocked": blocked }),
                )
                .admin()
            };
            let freeing = match way {
                "refund" => {
                    Some(refund(&app.paid_order(&show, &[1, 2]).await, json!({ "all": true })))
                }
                "release" => Some(app.order(&show, &[1, 2]).await.post("cancel", json!({}))),
                "unblock" => (block(true).await.status == 200).then(|| block(false)),
                _ => Some(app.order(&show, &[1, 2]).await).and(None),
            };
            let kim = Waiter::added(&app, &show, "kim", party(2)).await;
            match freeing {
                Some(call) => assert!(call.await.status < 300),
                None => app.advance_seconds(900),
            }
            let body = match hold {
                "holds" => json!({ "seat_ids": [1] }),
                "holds/package" => json!({ "package_id": package, "seat_ids": [1] }),
                _ => party(1),
            };
            // Or the hall could still look full, and nothing would be tried.
            app.advance_seconds(1);
            cart.post(hold, body).await.refused_with(409, "seats_unavailable");
            assert_eq!(kim.offered_seats().await, [1, 2], "{way}, {hold}");
        }
    }
}

#[tokio::test]
async fn seats_that_suit_nobody_are_on_sale_at_once_and_staff_can_sell_any() {
    let (shop, order) = sold_out(json!({})).await;
    let kim = Waiter::added(&shop, &shop.show, "kim", party(2)).await;
    give_back(&order, &[1, 3, 4]).await;
    shop.advance_seconds(1);
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[3]).admin().await.is(200);
    cart.hold(&[1]).await.is(200);
    assert_eq!(kim.status().await, "waiting");

    give_back(&order, &[2, 5]).await;
    shop.advance_seconds(1);
    assert_eq!(cart.hold(&[2, 4, 5]).await.is(207)["held"], json!([2]));
    assert_eq!(kim.offered_seats().await, [4, 5]);
    shop.audit().await;
}

#[tokio::test]
async fn a_crowd_on_two_replicas_makes_each_offer_once_and_gets_only_the_rest() {
    let (shop, order) = sold_out(json!({})).await;
    let kim = Waiter::added(&shop, &shop.show, "kim", party(2)).await;
    give_back(&order, &[1, 2, 4, 5]).await;
    shop.inbox.take();
    let replica = shop.restarted_with(&[]).await;
    let mut crowd = Vec::new();
    for seat in [1, 2, 4, 5] {
        crowd.push([&*shop, &replica][seat as usize % 2].cart(&shop.show).await.hold(&[seat]));
    }
    let answers = shop.database.collide("waiting_list", 4, at_once(crowd)).await;
    assert_eq!(sorted_statuses(&answers), [200, 200, 409, 409]);
    assert_eq!((kim.offered_seats().await.len(), shop.seats().await), (2, "hhshhs".to_owned()));
    let mails = shop.mail().await;
    assert_eq!(mails.iter().filter(|mail| mail.subject.contains("come free")).count(), 1);
    shop.audit().await;
}

#[tokio::test]
async fn a_wish_for_any_date_is_met_once_in_its_category() {
    let app = TestApp::start().await;
    let prices = ["Standard", "Box"].map(|category| json!({ "category": category, "amount": 100 }));
    let run = json!({ "production_id": app.production(json!({ "title": "Run" })).await, "prices": prices });
    let monday = app.show_with(run.clone(), grid(1, 2)).await;
    let wish = json!({ "quantity": 2, "category": "box", "any_date": true });
    let kim = Waiter::added(&app, &monday, "kim", wish).await;
    let lee =
        Waiter::added(&app, &monday, "lee", json!({ "quantity": 1, "category": "Box" })).await;
    let mut boxes = grid(1, 2);
    (0..2).for_each(|seat| boxes["seats"][seat]["category"] = json!("Box"));
    let mut strict = run.clone();
    strict["max_seats_per_buyer"] = json!(1);
    app.show_with(strict, boxes.clone()).await;
    let later = [app.show_with(run.clone(), boxes.clone()).await, app.show_with(run, boxes).await];
    app.run_jobs().await;
    assert_eq!((kim.read().await.str("show_id"), &*lee.status().await), (&*later[0], "waiting"));
    assert_eq!([app.states(&monday).await, app.states(&later[1]).await], ["aa", "aa"]);
}

#[tokio::test]
async fn standing_places_and_wheelchair_places_go_to_those_who_asked_for_them() {
    let app = TestApp::start().await;
    let gig =
        app.show_with(json!({}), json!({ "areas": [{ "name": "Pit", "capacity": 3 }] })).await;
    let stand = |cart: Cart, quantity: i64| {
        cart.post("holds/area", json!({ "area_id": 1, "quantity": quantity }))
    };
    stand(app.cart(&gig).await, 3).await.is(200);
    let kim = Waiter::added(&app, &gig, "kim", party(2)).await;
    app.advance_seconds(600);
    assert_eq!(stand(app.cart(&gig).await, 3).await.is(207)["quantity"], 1);
    assert_eq!(numbers(&kim.offer().await.read().await["items"], "area_id"), [1, 1]);

    let mut plan = grid(1, 2);
    plan["seats"][0]["accessible"] = json!(true);
    let show = app.show_with(json!({}), plan).await;
    let lee = Waiter::added(&app, &show, "lee", party(2)).await;
    let max =
        Waiter::added(&app, &show, "max", json!({ "quantity": 2, "accessible_quantity": 1 })).await;
    app.run_jobs().await;
    assert_eq!([lee.status().await, max.status().await], ["waiting", "offered"]);
    app.audit().await;
}

#[tokio::test]
async fn the_list_is_no_way_round_the_waiting_room() {
    let app = TestApp::start().await;
    let show = app.queued_show(60, json!({})).await;
    let kim = Waiter::added(&app, &show, "kim", party(2)).await;
    let entries = [app.enter(&show).await, app.enter(&show).await];
    for seconds in [1, COUNTDOWN - 1, 1] {
        app.wait(seconds).await;
        assert_eq!(kim.status().await, "waiting");
    }
    let first = &entries[usize::from(entries[1].place().await["position"] == 1)];
    first.cart().await.hold(&[1, 2, 3, 4]).await.is(200);
    app.wait(1).await;
    assert_eq!(kim.offered_seats().await, [5, 6]);
    kim.offer().await.order().await;
}

#[tokio::test]
async fn whoever_leaves_as_their_offer_is_made_keeps_no_seats() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 2)).await;
    let kim = Waiter::added(&app, &show, "kim", party(2)).await;
    // The offer has the entry's row, and waits for the seats, before the buyer leaves.
    let mut stall = crate::support::stall::Stall::at(&app.database, "seats").await;
    let leave = async {
        stall.has_stopped(1).await;
        let leaving = tokio::spawn(kim.leave().into_future());
        stall.has_stopped(2).await;
        drop(stall);
        leaving.await.unwrap()
    };
    tokio::join!(app.run_jobs(), leave).1.is(204);
    assert_eq!(app.states(&show).await, "aa");
}

#[tokio::test]
async fn filling_the_room_afterwards_does_not_take_the_lists_place() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "queue_per_minute": 60 }), grid(1, 2)).await;
    let entry = app.enter(&show).await;
    app.wait(1).await;
    let cart = entry.cart().await;
    let held = cart.hold(&[1, 2]).await.is(200);
    let kim = Waiter::added(&app, &show, "kim", party(1)).await;
    app.wait(1).await;
    at_once((0..10).map(|_| app.try_to_enter(&show))).await;
    let lee = Waiter::added(&app, &show, "lee", party(1)).await;
    for item in held["cart"]["items"].as_array().unwrap() {
        cart.release(item).await.is(200);
    }
    app.wait(1).await;
    assert_eq!([kim.status().await, lee.status().await], ["offered", "waiting"]);
}

#[tokio::test]
async fn a_hold_makes_only_so_many_offers_and_never_takes_what_is_due_to_the_rest() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(2, 10)).await;
    for name in 0..19 {
        Waiter::added(&app, &show, &name.to_string(), party(1)).await;
    }
    let cart = app.cart(&show).await;
    cart.hold(&[11, 20]).await.refused_with(409, "waiting_list_first");
    assert_eq!(app.states(&show).await.matches('h').count(), 15);
    assert_eq!(cart.hold(&[11, 20]).await.is(207)["quantity"], 1);
}

#[tokio::test]
async fn a_cancelled_date_ends_its_list_and_gives_any_date_its_place_back() {
    let shop = Shop::open().await;
    let run = json!({ "production_id": shop.production(json!({ "title": "Run" })).await });
    shop.edit_show(&shop.show, run.clone()).await.is(200);
    let kim =
        Waiter::added(&shop, &shop.show, "kim", json!({ "quantity": 6, "any_date": true })).await;
    let lee = Waiter::added(&shop, &shop.show, "lee", party(1)).await;
    shop.mail().await;
    let void_offer = kim.offer().await;
    shop.cancel_show().await.is(200);
    let mails = shop.mail().await;
    assert_eq!(
        Vec::from_iter(mails.iter().map(|mail| &*mail.subject)),
        ["Cancelled: The Tempest"; 2]
    );
    assert_eq!([kim.status().await, lee.status().await], ["waiting", "lapsed"]);

    shop.show_with(run, grid(1, 6)).await;
    shop.run_jobs().await;
    shop.delete(&void_offer.path).by(&void_offer.token).if_match("*").await.is(204);
    kim.offer().await.order().await;
}

#[tokio::test]
async fn neighbours_in_a_batch_cannot_each_take_half_of_what_is_due() {
    let (shop, order) = sold_out(json!({})).await;
    let kim = Waiter::added(&shop, &shop.show, "kim", party(2)).await;
    give_back(&order, &[1, 2]).await;
    let (ada, ben) = (shop.cart(&shop.show).await, shop.cart(&shop.show).await);
    let answers = shop.together([ada.hold(&[1]).new_key(), ben.hold(&[2]).new_key()]).await;
    assert_eq!((each_status(&answers), kim.offered_seats().await), (vec![409, 409], vec![1, 2]));
    shop.audit().await;
}
