//! A show that refuses to leave a seat alone.

use super::*;

async fn tidy_show(app: &TestApp, rows: i64, seats: i64) -> String {
    app.show_with(json!({ "no_single_seats": true }), grid(rows, seats)).await
}

#[tokio::test]
async fn a_pick_that_strands_a_seat_is_refused_with_the_nearest_that_does_not() {
    let app = TestApp::start().await;
    let picks: [(&[i64], &[i64], &[i64]); 3] = [
        (&[2, 3], &[1], &[1, 2]),
        (&[1, 2, 4], &[3], &[1, 2, 3]),
        (&[4, 6, 8], &[5, 7], &[4, 5, 8]),
    ];
    for (pick, stranded, nearest) in picks {
        let show = tidy_show(&app, 2, 10).await;
        let cart = app.cart(&show).await;
        let refusal = cart.hold(pick).await.refused_with(409, "single_seat_left");
        assert_eq!(
            (&refusal["stranded"], &refusal["alternatives"]),
            (&json!(stranded), &json!(nearest))
        );
        assert_eq!(app.states(&show).await, "a".repeat(20));
        cart.hold(nearest).await.is(200);
    }
    app.cart(&app.show().await).await.hold(&[2, 4]).await.is(200);
    app.cart(&tidy_show(&app, 1, 6).await).await.hold(&[2, 4]).admin().await.is(200);
}

#[tokio::test]
async fn the_last_seats_can_be_sold_and_a_wheelchair_place_is_not_stranded() {
    let app = TestApp::start().await;
    let cart = app.cart(&tidy_show(&app, 1, 3).await).await;
    cart.hold(&[1, 2]).await.is(200);
    cart.hold(&[3]).await.is(200);

    let mut plan = grid(1, 6);
    plan["seats"][0]["accessible"] = json!(true);
    let show = app.show_with(json!({ "no_single_seats": true }), plan).await;
    app.cart(&show).await.hold(&[2, 3]).await.is(200);
}

#[tokio::test]
async fn a_seat_cannot_be_let_go_from_between_ones_own() {
    let app = TestApp::start().await;
    let cart = app.cart(&tidy_show(&app, 1, 6).await).await;
    let held = cart.hold(&[1, 2, 3]).await.is(200);
    let items = &held["cart"]["items"];
    assert_eq!(
        cart.release(&items[1]).await.refused_with(409, "single_seat_left")["stranded"],
        json!([2])
    );
    cart.release(&items[2]).await.is(200);
    cart.release(&items[1]).await.is(200);
}

#[tokio::test]
async fn two_picks_on_either_side_of_a_seat_do_not_both_win() {
    let app = TestApp::start().await;
    for _ in 0..5 {
        let show = tidy_show(&app, 2, 9).await;
        app.cart(&show).await.hold(&[10, 11]).await.is(200);
        let race = [app.cart(&show).await.hold(&[3, 4]), app.cart(&show).await.hold(&[6, 7])];
        let answers = app.database.collide("seats", 2, at_once(race)).await;
        assert_eq!(sorted_statuses(&answers), [200, 409]);
    }
    app.audit().await;
}
