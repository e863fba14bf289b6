use super::*;

/// The seat ids that a fresh hall gives for `wish`, or null for a 409.
async fn pick(app: &TestApp, rows: &[&str], wish: Value) -> Value {
    let cart = app.cart(&app.show_with(two_prices(), drawn(rows)).await).await;
    let answer = cart.post("holds/best-available", wish).await;
    tally(std::slice::from_ref(&answer), [200, 409]);
    answer["held"].clone()
}

#[tokio::test]
async fn it_picks_front_and_centre_without_stranding_a_seat_or_crossing_an_aisle() {
    let app = TestApp::start().await;
    for (rows, quantity, expected) in [
        (&["oooooooo", "oooooooo"][..], 2, json!([4, 5])),
        (&["oooxxxxxxxxxxxxxxxxxooo", "xxxxxxxxxxoooxxxxxxxxxx"], 3, json!([34, 35, 36])),
        (&["xooox", "xxoox"], 2, json!([8, 9])),
        (&["xoooox"], 2, json!([2, 3])),
        (&["ooox"], 2, json!([2, 3])),
        (&["oo oo", "xxooo"], 3, json!([7, 8, 9])),
        (&["ooo ooo", "ooo ooo"], 4, Value::Null),
        (&["ooxoo", "ooxoo"], 3, Value::Null),
    ] {
        assert_eq!(pick(&app, rows, json!({ "quantity": quantity })).await, expected, "{rows:?}");
    }
}

#[tokio::test]
async fn it_keeps_to_a_category_and_leaves_wheelchair_places_unless_asked() {
    let app = TestApp::start().await;
    let companion = json!({ "quantity": 2, "accessible_quantity": 1 });
    for (rows, wish, expected) in [
        (&["PPPP", "xoox"][..], json!({ "quantity": 2, "category": "STANDARD" }), json!([6, 7])),
        (&["PPoo"], json!({ "quantity": 3, "category": "Premium" }), Value::Null),
        (&["xPox", "xoox"], json!({ "quantity": 2 }), json!([6, 7])),
        (&["oWWo"], json!({ "quantity": 2 }), Value::Null),
        (&["W"], json!({ "quantity": 1 }), Value::Null),
        (&["Woox", "xoox"], json!({ "quantity": 2 }), json!([6, 7])),
        (&["oooo", "oooW"], companion.clone(), json!([7, 8])),
        (&["oooo", "ooxW"], companion, Value::Null),
    ] {
        assert_eq!(pick(&app, rows, wish).await, expected, "{rows:?}");
    }
}

async fn labels(app: &TestApp, csv: &str, quantity: i64) -> Value {
    let cart = app.cart(&show_from_csv(app, csv).await).await;
    best(&cart, quantity).await;
    each(&cart.read().await["items"], "label")
}

#[tokio::test]
async fn it_understands_rows_that_have_no_coordinates() {
    let app = TestApp::start().await;
    let odd_and_even = "row,from,to,step\nA,1,5,2\nA,2,4,2";
    let odd_side = json!(["Row A, seat 1", "Row A, seat 3", "Row A, seat 5"]);
    assert_eq!(labels(&app, odd_and_even, 3).await, odd_side);
    assert_eq!(labels(&app, odd_and_even, 4).await, json!([]));
    let only_labels = "label\nB1\nB2\nB3\nA1\nA2\nA3";
    assert_eq!(labels(&app, only_labels, 3).await, json!(["A1", "A2", "A3"]));
    assert_eq!(labels(&app, only_labels, 4).await, json!([]));
}

#[tokio::test]
async fn it_follows_a_curved_row_and_finds_its_aisles() {
    let app = TestApp::start().await;
    let seat = |place: i32| {
        let angle = f64::from(place) / 10.0;
        format!("A,{},{},{}\n", place + 100, 300.0 * angle.sin(), 300.0 * angle.cos())
    };
    let seats: String = (-7..=7).filter(|place: &i32| place.abs() != 4).map(seat).collect();
    let show = show_from_csv(&app, &format!("row,seat,x,y\n{seats}")).await;
    let cart = app.cart(&show).await;
    best(&cart, 8).await.is(409);
    assert_eq!(best(&cart, 3).await.is(200)["held"], json!([6, 7, 8]));
}

#[tokio::test]
async fn a_key_makes_it_safe_to_retry() {
    let app = TestApp::start().await;
    let cart = app.cart(&app.show().await).await;
    let answers = at_once((0..4).map(|_| best(&cart, 2).key("once"))).await;
    tally(&answers, [200, 409]);
    let replay = best(&cart, 2).key("once").await.is(200);
    assert_eq!(replay.header("idempotent-replayed"), Some("true"));
    assert_eq!(each(&cart.read().await["items"], "seat_id"), replay["held"]);
    app.audit().await;
}

#[tokio::test]
async fn a_bad_wish_is_a_422() {
    let app = TestApp::start().await;
    let cart = app.cart(&app.show().await).await;
    best(&cart, 11).await.refused_with(422, "cart_limit");
    for wish in [
        json!({ "quantity": 0 }),
        json!({ "quantity": 1, "accessible_quantity": 2 }),
        json!({ "quantity": 1, "category": "Box" }),
        json!({ "quantity": 1, "ticket_type": "Child" }),
    ] {
        cart.post("holds/best-available", wish).await.refused_with(422, "validation_failed");
    }
}

#[tokio::test]
async fn a_crowd_on_two_replicas_fills_the_hall() {
    let app = TestApp::start().await;
    let (show, replica) = (app.show().await, app.replica().await);
    let mut crowd = carts(&app, &show, 15).await;
    crowd.extend(carts(&replica, &show, 15).await);
    let answers = at_once(crowd.iter().map(|cart| best(cart, 2))).await;
    assert_eq!(tally(&answers, [200, 409]), [25, 5]);
    for answer in answers.iter().filter(|answer| answer.status == 200) {
        let [left, right] = [0, 1].map(|index| answer["held"][index].as_i64().unwrap());
        assert!(left + 1 == right && left % 10 != 0, "{}", answer["held"]);
    }
    assert_eq!(app.states(&show).await, "h".repeat(50));
    app.audit().await;
}

#[tokio::test]
async fn no_party_is_turned_away_while_a_block_of_its_size_remains() {
    let app = TestApp::start().await;
    let (show, replica) = (app.show().await, app.replica().await);
    let mut crowd = carts(&app, &show, 10).await;
    crowd.extend(carts(&replica, &show, 10).await);
    let sizes = || [4, 1, 3, 2, 5].into_iter().cycle();
    let answers = at_once(crowd.iter().zip(sizes()).map(|(cart, size)| best(cart, size))).await;
    assert!(tally(&answers, [200, 409])[1] > 0);
    let states = app.states(&show).await;
    for (answer, size) in
        answers.into_iter().zip(sizes()).filter(|(answer, _)| answer.status == 409)
    {
        answer.refused_with(409, "seats_unavailable");
        let block = "a".repeat(size as usize);
        assert!((0..5).all(|row| !states[row * 10..][..10].contains(&block)), "{size} {states}");
    }
    app.audit().await;
}
