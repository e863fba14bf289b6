use super::*;

#[tokio::test]
async fn one_transaction_gives_each_its_own_answer() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let [ada, ben, cy, di, ed] = app.carts(&show).await;
    let calls = [
        ada.hold(&[1, 2]),
        ben.hold(&[2, 3]),
        cy.hold(&[1, 3]),
        di.hold(&Vec::from_iter(11..=30)),
        ed.hold(&[9]),
    ];
    let answers = app.together(calls).await;

    assert_eq!(each_status(&answers), [200, 207, 409, 422, 200]);
    assert_eq!(
        [&answers[1]["held"], &answers[2]["unavailable"][1]["reason"]],
        [&json!([3]), &json!("held")]
    );
    assert_eq!(answers[1]["cart"], ben.read().await.json);
    assert_eq!(
        (&app.states(&show).await[..10], app.batches_of("hold_seats")),
        ("hhhaaaaaha", [1, 0])
    );
    app.audit().await;
}

#[tokio::test]
async fn each_seat_is_held_until_its_own_carts_deadline() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "hold_seconds": 600 }), grid(1, 2)).await;
    let early = app.cart(&show).await;
    app.advance_seconds(100);
    app.together([early.hold(&[2]), app.cart(&show).await.hold(&[1])]).await;
    app.advance_seconds(500);
    assert_eq!(app.states(&show).await, "ha");
}

#[tokio::test]
async fn a_seat_that_is_won_and_given_back_goes_to_the_neighbour_who_lost_it() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let [ada, ben, cy] = app.carts(&show).await;
    let all = json!({ "seat_ids": [1, 2], "mode": "all_or_nothing" });
    let answers = app.together([ada.hold(&[1]), ben.post("holds", all), cy.hold(&[2])]).await;

    // Alone, the second can come before the first has gone again.
    let held = if answers[1].status == 200 { [409, 200, 409] } else { [200, 409, 200] };
    assert_eq!((each_status(&answers), &app.states(&show).await[..3]), (held.into(), "hha"));
    assert_eq!(app.batches_of("hold_seats")[1], 1);
    app.audit().await;
}

#[tokio::test]
async fn two_holds_of_one_cart_keep_its_limit_and_lose_no_item() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "max_seats_per_cart": 3 }), grid(1, 9)).await;
    let cart = app.cart(&show).await;
    let answers = app.together([cart.hold(&[1, 2]), cart.hold(&[3, 4]), cart.hold(&[5])]).await;
    assert_eq!(each_status(&answers), [200, 422, 200]);
    assert_eq!(numbers(&cart.read().await["items"], "seat_id"), [1, 2, 5]);
    assert_eq!(app.batches_of("hold_seats"), [3, 0]);
    app.audit().await;
}

#[tokio::test]
async fn a_refusal_leaves_its_key_unused_though_the_batch_commits() {
    let app = TestApp::start().await;
    let [ada, ben] = app.carts(&app.show().await).await;
    let answers = app.together([ada.hold(&[1]).key("k"), ben.hold(&[1]).key("k")]).await;
    assert_eq!(each_status(&answers), [200, 409]);

    let again = app.together([ada.hold(&[1]).key("k"), ben.hold(&[2]).key("k")]).await;
    assert_eq!((each_status(&again), &again[0].bytes), (vec![200, 200], &answers[0].bytes));
    assert_eq!(again[1].header("idempotent-replayed"), None);
}

#[tokio::test]
async fn a_key_that_comes_twice_has_one_outcome() {
    let app = TestApp::start().await;
    let cart = app.cart(&app.show_with_floor(9).await).await;
    let answers = app.together([0, 1].map(|_| cart.stand(2, "partial").key("k"))).await;
    assert_eq!((each_status(&answers), &answers[0].bytes), (vec![200, 200], &answers[1].bytes));
    assert_eq!(cart.read().await["items"].as_array().unwrap().len(), 2);

    let carts: [Cart; 2] = app.carts(&app.show_with_floor(9).await).await;
    let by_staff = carts.iter().map(|cart| cart.stand(1, "partial").admin().key("k"));
    assert_eq!(each_status(&app.together(by_staff).await), [200, 422]);
}

#[tokio::test]
async fn the_last_standing_places_are_given_in_turn() {
    let app = TestApp::start().await;
    let [ada, ben, cy, di] = app.carts(&app.show_with_floor(5).await).await;
    let calls = [
        ada.stand(3, "partial"),
        ben.stand(3, "all_or_nothing"),
        cy.stand(3, "partial"),
        di.stand(1, "partial"),
    ];
    let answers = app.together(calls).await;
    assert_eq!(
        (each_status(&answers), &answers[2]["quantity"]),
        (vec![200, 409, 207, 409], &json!(2))
    );
    assert_eq!(app.batches_of("hold_standing_places"), [1, 0]);
    app.audit().await;
}

#[tokio::test]
async fn those_who_want_the_best_seats_share_a_transaction_and_no_seat() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let carts: [Cart; 4] = app.carts(&show).await;
    let best = |cart: &Cart| cart.post("holds/best-available", json!({ "quantity": 3 }));
    assert_eq!(each_status(&app.together(carts.iter().map(best)).await), [200; 4]);
    assert_eq!(app.states(&show).await.matches('h').count(), 12);
    // Two who chose from different views of the hall can want the same seats, and one tries again.
    assert!(app.batches_of("hold_best_available")[0] < 4);
    app.audit().await;
}

#[tokio::test]
async fn neighbours_at_one_address_count_towards_its_cap() {
    let app = TestApp::with_flags(&["--rate-limit=50", "--trusted-proxy=127.0.0.0/8"]).await;
    let limits = json!({ "max_seats_per_cart": 2, "max_unpaid_per_address": 3 });
    let [ada, ben, cy] = app.carts(&app.show_with(limits, grid(1, 9)).await).await;
    let elsewhere = cy.hold(&[5, 6]).header("x-forwarded-for", "192.0.2.1");
    let mut got =
        each_status(&app.together([ada.hold(&[1, 2]), ben.hold(&[3, 4]), elsewhere]).await);
    got[..2].sort_unstable();
    assert_eq!(got, [200, 429, 200]);
}

#[tokio::test]
async fn neighbours_cannot_leave_a_single_seat_between_them() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "no_single_seats": true }), grid(2, 9)).await;
    let [ada, ben] = app.carts(&show).await;
    let mut got = each_status(&app.together([ada.hold(&[3, 4]), ben.hold(&[6, 7])]).await);
    got.sort_unstable();
    assert_eq!(got, [200, 409]);
}
