use super::*;

fn substitute(cart: &Cart, seat_ids: &[i64]) -> Call {
    cart.post("holds", json!({ "seat_ids": seat_ids, "mode": "substitute" }))
}

#[tokio::test]
async fn what_is_offered_is_free_near_alike_and_together() {
    let app = TestApp::start().await;
    for (rows, asked, offered) in [
        (&["oxPoo"][..], &[2][..], json!([1])),
        (&["WxPoo"], &[2], json!([4])),
        (&["oxxo", "xoox"], &[2, 3], json!([6, 7])),
        (&["xxxo oxxoo"], &[2, 3], json!([8, 9])),
        (&["oxxPo"], &[2, 3], json!([1, 5])),
        (&["ooxo", "oooo"], &[2, 3], json!([1])),
        (&["PxW"], &[2], json!([])),
    ] {
        let cart = app.cart(&app.show_with(two_prices(), drawn(rows)).await).await;
        let strictly = json!({ "seat_ids": asked, "mode": "all_or_nothing" });
        let refused = cart.post("holds", strictly).await.refused_with(409, "seats_unavailable");
        let mut alternatives = refused["alternatives"].as_array().unwrap().clone();
        alternatives.sort_by_key(Value::as_i64);
        assert_eq!(json!(alternatives), offered, "{rows:?}");

        substitute(&cart, asked).await.is(if alternatives.is_empty() { 409 } else { 207 });
        let held = each(&cart.read().await["items"], "seat_id");
        assert!(alternatives.iter().all(|id| held.as_array().unwrap().contains(id)), "{rows:?}");
    }
    app.audit().await;
}

#[tokio::test]
async fn a_wheelchair_place_is_replaced_by_another() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), drawn(&["WoooW"])).await;
    app.order(&show, &[1]).await;
    assert_eq!(substitute(&app.cart(&show).await, &[1]).await.is(207)["held"], json!([5]));
}

#[tokio::test]
async fn a_retry_adds_no_more_substitutes() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "max_seats_per_cart": 2 }), drawn(&["oooxoo"])).await;
    let cart = app.cart(&show).await;
    let first = substitute(&cart, &[3, 4]).await.is(207);
    assert_eq!(first["held"], json!([3, 2]));
    assert_eq!(first["cart"]["items"][1]["substitute_for"], 4);
    assert_eq!(substitute(&cart, &[3, 4]).await.is(207).json, first.json);
}

#[tokio::test]
async fn no_alternative_is_offered_for_a_seat_that_was_replaced() {
    let app = TestApp::start().await;
    let show = app.show_with(two_prices(), drawn(&["PPPx"])).await;
    app.order(&show, &[1]).await;
    let partly = substitute(&app.cart(&show).await, &[1, 4]).await.is(207);
    assert_eq!([&partly["held"], &partly["alternatives"]], [&json!([2]), &json!([])]);
}

#[tokio::test]
async fn a_crowd_that_wants_the_same_seats_all_get_some() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let crowd = carts(&app, &show, 20).await;
    let answers = at_once(crowd.iter().map(|cart| substitute(cart, &[5, 6]))).await;
    assert_eq!(tally(&answers, [200, 207]), [1, 19]);
    assert!(answers.iter().all(|answer| answer["quantity"] == 2));
    assert_eq!(app.states(&show).await.matches('h').count(), 40);
    app.audit().await;
}

#[tokio::test]
async fn a_seat_that_was_just_freed_is_a_substitute_and_is_not_called_taken() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 2)).await;
    let (left, right, buyer) =
        (app.cart(&show).await, app.cart(&show).await, app.cart(&show).await);
    left.hold(&[1]).await.is(200);
    right.hold(&[2]).await.is(200);
    assert_eq!(app.states(&show).await, "hh");
    for (leaving, unavailable) in [(right, json!([1])), (left, json!([]))] {
        app.delete(&leaving.path).by(&leaving.token).if_match("*").await.is(204);
        let answer = substitute(&buyer, &[1]).await.is(207);
        assert_eq!(answer["held"], json!([2]));
        assert_eq!(each(&answer["unavailable"], "seat_id"), unavailable);
    }
}
