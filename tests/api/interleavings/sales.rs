//! Buyers against each other, against the clock and against staff.

use super::race;
use crate::halls::{block, drawn, replace_plan};
use crate::money::shop::*;
use crate::stage::{Stage, on_stage};

/// A show's first hold waits for the show's row, which would hide the races for its seats.
async fn cart_with(stage: &Stage, seat: i64) -> Cart {
    let cart = stage.cart(&stage.show).await;
    cart.hold(&[seat]).await.is(200);
    cart
}

#[test]
fn the_schedule_in_the_manual() {
    on_stage(async |stage| {
        let (ada, ben) = (cart_with(&stage, 5).await, cart_with(&stage, 6).await);
        let acts = [ada.hold(&[1]).act().named("Ada"), ben.hold(&[1]).act().named("Ben")];
        let run = stage
            .in_order(
                acts,
                &[("Ada", "BEGIN"), ("Ben", "BEGIN"), ("Ada", "COMMIT"), ("Ben", "COMMIT")],
            )
            .await;
        assert_eq!(each_status(&run.answers), [200, 409]);
        let from_the_first_write = &run.story[run.story.find("Ada  BEGIN").unwrap()..];
        assert!(include_str!("../../../docs/concurrency.md").contains(from_the_first_write));
    });
}

#[test]
fn at_the_deadline_a_seat_is_the_buyers_or_the_rivals() {
    on_stage(async |stage| {
        let cart = cart_with(&stage, 1).await;
        stage.advance_seconds(599);
        let rival = stage.cart(&stage.show).await.hold(&[1]);
        (race(&stage, [cart.check_out().act(), rival.act().ahead(1)]).await)
            .ends_in(&["201, 409 seats_unavailable, haaaaa", "409 cart_expired, 200, haaaaa"]);

        let order = cart.order().await;
        stage.advance_seconds(899);
        let rival = stage.cart(&stage.show).await.hold(&[1]);
        (race(&stage, [order.pay("test").act(), rival.act().ahead(1)]).await)
            .ends_in(&["201, 409 seats_unavailable, saaaaa", "409 order_expired, 200, haaaaa"]);
    });
}

#[test]
fn a_cart_keeps_its_limit_and_makes_one_order_which_is_paid_once() {
    on_stage(async |stage| {
        stage.edit_show(&stage.show, json!({ "max_seats_per_cart": 2 })).await.is(200);
        let cart = cart_with(&stage, 1).await;
        (race(&stage, [cart.hold(&[2]), cart.hold(&[3])]).await)
            .ends_in(&["200, 422 cart_limit, hhaaaa", "422 cart_limit, 200, hahaaa"]);
        (race(&stage, [cart.check_out(), cart.check_out()]).await)
            .ends_in(&["201, 409 cart_checked_out, haaaaa", "409 cart_checked_out, 201, haaaaa"]);
        let empty = stage.delete(&cart.path).by(&cart.token).if_match("*");
        (race(&stage, [cart.check_out(), empty]).await)
            .ends_in(&["201, 409 cart_checked_out, haaaaa", "404 not_found, 204, aaaaaa"]);

        let order = cart.order().await;
        (race(&stage, [order.pay("test"), order.pay("test")]).await).ends_in(&[
            "201, 409 order_already_paid, saaaaa",
            "409 order_already_paid, 201, saaaaa",
        ]);
        (race(&stage, [order.pay("test"), order.post("reopen", json!({}))]).await)
            .ends_in(&["201, 409 order_already_paid, saaaaa", "409 order_cancelled, 200, haaaaa"]);
    });
}

#[test]
fn a_request_and_its_repeat_get_one_answer() {
    on_stage(async |stage| {
        let order = stage.unpaid(&[1]).await;
        for (method, sessions) in [("test", 0), ("stripe", 1)] {
            let ending = async |[one, other]: [Answer; 2]| {
                assert_eq!(stage.stripe.sessions().len(), sessions);
                assert_eq!(order.read().await["payments"], json!([one.json]));
                assert_eq!(one.json, other.json);
                let is_replay = |it: &Answer| it.header("idempotent-replayed").is_some();
                assert_ne!(is_replay(&one), is_replay(&other));
                format!("{}, {}", one.gist(), other.gist())
            };
            let twice = [(); 2].map(|()| order.pay(method).key("once").act());
            stage.race(twice, ending).await.ends_in(&["201, 201"]);
        }
    });
}

#[test]
fn the_last_use_of_a_code_goes_to_one() {
    on_stage(async |stage| {
        let code = json!({ "code": "FRIENDS", "percent": 10, "uses": 1 });
        stage.post("/v1/promo-codes", code).admin().await.is(201);
        let carts = [cart_with(&stage, 1).await, cart_with(&stage, 2).await];
        for cart in &carts {
            cart.edit(json!({ "promo_code": "FRIENDS" })).await.is(200);
        }
        (race(&stage, carts.each_ref().map(Cart::check_out)).await).ends_in(&[
            "201, 409 promo_code_used_up, hhaaaa",
            "409 promo_code_used_up, 201, hhaaaa",
        ]);
    });
}

#[test]
fn a_seat_is_either_held_or_taken_off_sale() {
    on_stage(async |stage| {
        let (cart, show) = (cart_with(&stage, 1).await, &stage.show);
        let edit =
            |patch| stage.patch(format!("/v1/shows/{show}/seats/6"), patch).admin().if_match("*");
        let blocked = "409 seats_unavailable, 200, haaaab";
        (race(&stage, [cart.hold(&[6]), block(&stage, show, &[6], true)]).await)
            .ends_in(&["200, 409 seats_unavailable, haaaah", blocked]);
        (race(&stage, [cart.hold(&[6]), edit(json!({ "blocked": true }))]).await)
            .ends_in(&["200, 409 seats_in_use, haaaah", blocked]);
        (race(&stage, [cart.hold(&[6]), replace_plan(&stage, show, drawn(&["ooooox"]))]).await)
            .ends_in(&["200, 409 seats_in_use, haaaah", blocked]);
        (race(&stage, [cart.hold(&[6]), replace_plan(&stage, show, grid(1, 5))]).await)
            .ends_in(&["200, 409 seats_in_use, haaaah", "422 validation_failed, 200, haaaa"]);
        race(&stage, [cart.hold(&[6]), edit(json!({ "note": "Creaks" }))])
            .await
            .ends_in(&["200, 200, haaaah"]);
    });
}

#[test]
fn an_area_either_sells_or_shrinks() {
    on_stage(async |stage| {
        replace_plan(&stage, &stage.show, row_and_pit(1, 5)).await.is(200);
        let cart = cart_with(&stage, 1).await;
        let against = |plan| [cart.stand(4, "partial"), replace_plan(&stage, &stage.show, plan)];
        race(&stage, against(row_and_pit(1, 2)))
            .await
            .ends_in(&["200, 409 seats_in_use, h", "207, 200, h"]);
        let gone = ["422 validation_failed, 200, h", "409 seats_unavailable, 200, h"];
        race(&stage, against(grid(1, 1))).await.ends_in(&[
            "200, 409 seats_in_use, h",
            gone[0],
            gone[1],
        ]);
    });
}

#[test]
fn a_first_hold_is_in_the_currency_that_its_show_keeps() {
    on_stage(async |stage| {
        let cart = stage.cart(&stage.show).await;
        let acts = [cart.hold(&[1]).act(), stage.edit_show(&stage.show, priced("GBP", 2000)).act()];
        let ending = async |[hold, edit]: [Answer; 2]| {
            format!("{}, {}", hold.is(200)["cart"]["currency"], edit.status)
        };
        stage.race(acts, ending).await.ends_in(&[r#""EUR", 422"#, r#""GBP", 200"#]);
    });
}

#[test]
fn a_ticket_passes_one_of_two_doors() {
    on_stage(async |stage| {
        let code =
            stage.paid_order(&stage.show, &[1]).await.read().await["tickets"][0]["code"].clone();
        for (direction, passed) in [("in", "admitted"), ("out", "scanned_out")] {
            let body = json!({ "code": code, "direction": direction });
            let scan =
                || stage.post(format!("/v1/shows/{}/scans", stage.show), body.clone()).admin();
            let ending = async |answers: [Answer; 2]| {
                format!("{:?}", answers.map(|it| it["result"] == passed))
            };
            stage
                .race([scan().act(), scan().act()], ending)
                .await
                .ends_in(&["[true, false]", "[false, true]"]);
            scan().await.is(200);
        }
    });
}
