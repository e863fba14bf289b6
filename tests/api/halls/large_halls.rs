//! Best available in a hall of over 5,000 seats, where a request need not wait for all to be read.

use boxoffice::db::Tx;
use rand::prelude::*;

use super::*;

/// Rows of twelve, of which those behind the tenth are blocked.
async fn ten_open_rows(app: &TestApp, rows: i64) -> String {
    let mut plan = grid(rows, 12);
    for seat in &mut plan["seats"].as_array_mut().unwrap()[120..] {
        seat["blocked"] = json!(true);
    }
    app.show_with(json!({ "hold_seconds": 600, "payment_seconds": 120 }), plan).await
}

/// Every way in which seats go and come back, at random, on a replica that is not the one choosing.
async fn choices_among_rivals(rows: i64, seed: u64) -> Vec<Value> {
    let app = TestApp::start().await;
    let (show, other) = (ten_open_rows(&app, rows).await, app.replica().await);
    let mut rng = StdRng::seed_from_u64(seed);
    let (mut open, mut paid, mut choices) = (Vec::<Cart>::new(), Vec::<Order>::new(), Vec::new());
    for _ in 0..40 {
        app.get(format!("/v1/shows/{show}/availability")).await.is(200);
        for _ in 0..3 {
            let first = rng.random_range(1..=48);
            let seats = Vec::from_iter(first..first + rng.random_range(1..=4));
            match rng.random_range(0..12) {
                0 => drop(block(&other, &show, &seats, rng.random_bool(0.3)).await),
                1 if !paid.is_empty() => {
                    paid.remove(0).post("refunds", json!({ "all": true })).admin().await.is(201);
                }
                2..=5 if !open.is_empty() => {
                    let cart = open.swap_remove(rng.random_range(0..open.len()));
                    let release = other.delete(&cart.path).by(&cart.token).if_match("*");
                    if rng.random() {
                        release.await
                    } else {
                        cart.check_out().await
                    };
                }
                kind => {
                    let cart = other.cart(&show).await;
                    if cart.hold(&seats).await.status == 200 && kind > 9 {
                        paid.push(cart.order().await);
                        paid[paid.len() - 1].pay("test").await.is(201);
                    } else {
                        open.push(cart);
                    }
                }
            }
        }
        let pause = *[1, 1, 70, 130].choose(&mut rng).unwrap();
        app.advance_seconds(pause);
        other.advance_seconds(pause);
        let cart = app.cart(&show).await;
        choices.push(best(&cart, rng.random_range(1..=5)).await.is(200)["held"].clone());
        open.push(Cart { api: (*other).clone(), ..cart });
    }
    app.audit().await;
    choices
}

#[tokio::test]
async fn an_outdated_view_gives_the_seats_that_a_fresh_one_would() {
    // A small hall is read afresh every time.
    assert_eq!(choices_among_rivals(420, 1).await, choices_among_rivals(10, 1).await);
}

#[tokio::test]
async fn a_quiet_hall_is_read_only_where_the_answer_could_have_changed() {
    let app = TestApp::start().await;
    let show = ten_open_rows(&app, 420).await;
    let (front, second) = (Vec::from_iter(1..=12), Vec::from_iter(13..=24));
    let (unseen, released) = (app.cart(&show).await, app.cart(&show).await);
    unseen.hold(&front).admin().await.is(200);
    released.hold(&second).admin().await.is(200);
    fresh_availability(&app, &show).await;

    // No route frees a seat without a trace, so only reading the whole hall would find these.
    let behind_its_back = "UPDATE seats SET holder = NULL, held_until = 0 WHERE id <= 12";
    app.ctx
        .db
        .write("test", async move |tx: &mut Tx| tx.sql(behind_its_back).run().await)
        .await
        .unwrap();
    app.delete(&released.path).admin().if_match("*").await.is(204);
    app.advance_seconds(1);
    assert_eq!(best(&app.cart(&show).await, 2).await.is(200)["held"], json!([18, 19]));
}

/// A hall whose front row `app` last saw as drawn: `o` is free, `x` blocked and `h` in `cart`.
/// The rivals' replica has a clock that is half a minute behind.
struct Seen {
    app: TestApp,
    rivals: TestApp,
    show: String,
    cart: Cart,
}

impl Seen {
    async fn with_front_row(row: &str) -> Seen {
        let app = TestApp::start().await;
        let (show, rivals) = (ten_open_rows(&app, 420).await, app.replica().await);
        let marked = |mark| Vec::from_iter(row.match_indices(mark).map(|(at, _)| at as i64 + 1));
        let cart = rivals.cart(&show).await;
        block(&rivals, &show, &marked('x'), true).await.is(200);
        cart.hold(&marked('h')).await.is(200);
        app.advance_seconds(30);
        fresh_availability(&app, &show).await;
        Seen { app, rivals, show, cart }
    }

    async fn release(&self) {
        self.rivals.delete(&self.cart.path).admin().if_match("*").await.is(204);
    }

    async fn take(&self, seat_id: i64) {
        self.rivals.cart(&self.show).await.hold(&[seat_id]).await.is(200);
    }

    async fn best_after(&self, seconds: u64, quantity: i64) -> Value {
        self.app.advance_seconds(seconds);
        best(&self.app.cart(&self.show).await, quantity).await.is(200)["held"].clone()
    }
}

#[tokio::test]
async fn seats_released_since_the_hall_was_read_are_found() {
    let hall = Seen::with_front_row("xxxxxhhxxxxx").await;
    hall.release().await;
    assert_eq!(hall.best_after(1, 2).await, json!([6, 7]));
}

#[tokio::test]
async fn seats_that_lapsed_sooner_than_the_view_expected_are_found() {
    let hall = Seen::with_front_row("xxxxxhhxxxxx").await;
    hall.cart.order().await;
    assert_eq!(hall.best_after(120, 2).await, json!([6, 7]));
}

#[tokio::test]
async fn seats_unblocked_since_the_hall_was_read_are_found() {
    let hall = Seen::with_front_row("hxxxxxxxxxxx").await;
    block(&hall.rivals, &hall.show, &[6, 7], false).await.is(200);
    assert_eq!(hall.best_after(1, 2).await, json!([6, 7]));
}

#[tokio::test]
async fn a_block_that_no_longer_strands_a_seat_is_chosen() {
    let hall = Seen::with_front_row("hxxxoooxxxxx").await;
    hall.take(5).await;
    assert_eq!(hall.best_after(1, 2).await, json!([6, 7]));
}

#[tokio::test]
async fn released_seats_are_passed_over_if_they_would_now_strand_one() {
    let hall = Seen::with_front_row("xxxhhhhooxxx").await;
    hall.release().await;
    hall.take(9).await;
    assert_eq!(hall.best_after(1, 4).await, json!([17, 18, 19, 20]));
}

#[tokio::test]
async fn a_large_hall_is_read_again_when_its_cached_view_misleads() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(2501, 2)).await;
    let (staff, first, second) =
        (app.cart(&show).await, app.cart(&show).await, app.cart(&show).await);
    staff.hold(&Vec::from_iter(1..=5000)).admin().await.is(200);
    assert_eq!(best(&first, 2).await.is(200)["held"], json!([5001, 5002]));
    best(&second, 2).await.refused_with(409, "seats_unavailable");
    app.delete(&first.path).by(&first.token).if_match("*").await.is(204);
    assert_eq!(best(&second, 2).await.is(200)["held"], json!([5001, 5002]));
}

#[tokio::test]
async fn a_seat_edited_after_a_large_hall_was_cached_is_not_taken_for_what_it_was() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(2501, 2)).await;
    let (staff, buyer) = (app.cart(&show).await, app.cart(&show).await);
    staff.hold(&Vec::from_iter(1..=5000)).admin().await.is(200);
    assert!(fresh_availability(&app, &show).await.str("states").ends_with("haa"));

    let seat = format!("/v1/shows/{show}/seats/5001");
    app.patch(seat, json!({ "accessible": true })).admin().if_match("*").await.is(200);
    best(&buyer, 2).await.refused_with(409, "seats_unavailable");
}
