use super::*;

#[tokio::test]
async fn a_sold_seat_stays_sold_when_its_plan_is_uploaded_again() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 1)).await;
    let order = app.paid_order(&show, &[1]).await;
    replace_plan(&app, &show, grid(1, 1)).await.is(200);
    upload_csv(&app, &show, "row,seat,note\n1,1,Wobbly").if_match("*").await.is(200);
    let cart = app.cart(&show).await;
    for attempt in [cart.hold(&[1]), cart.hold(&[1]).admin(), best(&cart, 1)] {
        attempt.await.refused_with(409, "seats_unavailable");
    }
    assert_eq!(order.read().await["tickets"][0]["status"], "valid");
    app.audit().await;
}

#[tokio::test]
async fn seats_keep_their_ids_and_unmentioned_settings() {
    let app = TestApp::start().await;
    let csv = "row,seat,category,blocked,note\nA,1,Premium,yes,Press\nA,2,,,\nA,3,,,";
    let show = show_from_csv(&app, csv).await;
    let replace = |csv| upload_csv(&app, &show, csv).if_match("*");
    let counts = replace("row,seat,wheelchair\nA,2,yes\nA,1,").await.is(200);
    assert_eq!([&counts["added"], &counts["changed"], &counts["removed"]], [0, 1, 1]);
    replace("row,seat\nA,3\nA,2\nA,1").await.is(200);
    let seats = &app.get(format!("/v1/shows/{show}/seats")).admin().await["items"];
    assert_eq!(each(seats, "id"), json!([1, 2, 4]));
    assert_eq!(each(seats, "category"), json!(["Premium", "Standard", "Standard"]));
    assert_eq!(each(seats, "accessible"), json!([false, true, false]));
    assert_eq!(each(seats, "note"), json!(["Press", "", ""]));
    assert_eq!(fresh_availability(&app, &show).await["states"], "ba-a");
    app.cart(&show).await.hold(&[3]).await.is(422);
    replace("row,seat,category\nA,1,Unpriced").await.is(422);
}

#[tokio::test]
async fn positions_stay_unless_a_new_layout_is_asked_for() {
    let app = TestApp::start().await;
    let show = show_from_csv(&app, "row,seat,x,y\nA,1,900,7\nA,2,100,7").await;
    let csv = "row,seat\nA,1\nA,2";
    assert_eq!(upload_csv(&app, &show, csv).if_match("*").await.is(200)["changed"], 0);
    let relayout = app.put(format!("{}?relayout=true", plan_path(&show))).bytes("text/csv", csv);
    assert_eq!(relayout.admin().if_match("*").await.is(200)["changed"], 2);
    let seats = &read_plan(&app, &show).await["seats"];
    assert_eq!(seats[1]["x"].as_f64().unwrap() - seats[0]["x"].as_f64().unwrap(), 30.0);
}

#[tokio::test]
async fn dropping_a_seat_in_use_is_refused_whole() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 4)).await;
    app.paid_order(&show, &[2]).await;
    app.cart(&show).await.hold(&[3]).await.is(200);
    let refused = replace_plan(&app, &show, grid(3, 1)).await.refused_with(409, "seats_in_use");
    assert_eq!(each(&refused["unavailable"], "reason"), json!(["sold", "held"]));
    assert_eq!(app.states(&show).await, "asha");
    app.advance_seconds(600);
    assert_eq!(replace_plan(&app, &show, grid(1, 2)).await.is(200)["removed"], 2);
    app.audit().await;
}

#[tokio::test]
async fn areas_match_by_name_and_never_shrink_below_their_use() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(5)).await;
    stand(&app.cart(&show).await, 3).await.is(200);
    for plan in [with_pit(2), grid(1, 2)] {
        replace_plan(&app, &show, plan).await.refused_with(409, "seats_in_use");
    }
    let areas = |other| json!({ "areas": [{ "name": other, "capacity": 9 }, { "name": "PIT", "capacity": 4 }] });
    replace_plan(&app, &show, areas("Gallery")).await.is(200);
    replace_plan(&app, &show, areas("Bar")).await.is(200);
    let expected = json!([{ "id": 1, "remaining": 1 }, { "id": 3, "remaining": 9 }]);
    assert_eq!(fresh_availability(&app, &show).await["areas"], expected);
    app.audit().await;
}

#[tokio::test]
async fn an_upload_blocks_no_seat_that_is_held_or_sold() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), drawn(&["ooo"])).await;
    app.paid_order(&show, &[1]).await;
    app.cart(&show).await.hold(&[2]).await.is(200);
    let refused =
        replace_plan(&app, &show, drawn(&["xxx"])).await.refused_with(409, "seats_in_use");
    assert_eq!(each(&refused["unavailable"], "reason"), json!(["sold", "held"]));
    app.advance_seconds(600);
    replace_plan(&app, &show, drawn(&["oxx"])).await.is(200);
    assert_eq!(app.states(&show).await, "sbb");
}

#[tokio::test]
async fn an_upload_that_must_be_the_first_is_refused_after_another() {
    let app = TestApp::start().await;
    let path = plan_path(&app.draft(json!({})).await);
    for status in [201, 412] {
        app.put(&path).json(grid(1, 2)).header("if-none-match", "*").admin().await.is(status);
    }
    app.put(&path).json(grid(1, 3)).admin().await.is(428);
}
