use super::*;

#[tokio::test]
async fn the_seat_list_filters_and_pages() {
    let app = TestApp::start().await;
    let csv = "section,row,from,to,category\nStalls,A,1,3,Premium\nStalls,B,1,2,\nCircle,A,1,1,";
    let show = show_from_csv(&app, csv).await;
    app.paid_order(&show, &[1]).await;
    app.order(&show, &[2]).await;
    block(&app, &show, &[4], true).await.is(200);
    let list = |query: &str| app.get(format!("/v1/shows/{show}/seats?{query}"));
    for (query, ids) in [
        ("status=sold", json!([1])),
        ("status=held", json!([2])),
        ("status=blocked", json!([4])),
        ("status=available&section=Stalls", json!([3, 5])),
        ("row=A&category=standard", json!([6])),
        ("category=Box", json!([])),
    ] {
        assert_eq!(each(&list(query).await.is(200)["items"], "id"), ids, "{query}");
    }
    list("status=gone").await.is(422);
    let first = list("limit=4").await.is(200);
    let rest = list(&format!("cursor={}", first.str("next_cursor"))).admin().await.is(200);
    assert_eq!(each(&rest["items"], "id"), json!([5, 6]));
    for member in ["note", "etag"] {
        assert!(first["items"][0].get(member).is_none() && rest["items"][0][member].is_string());
    }
}

#[tokio::test]
async fn a_seat_edit_changes_its_tag_and_the_plans_and_a_sale_neither() {
    let app = TestApp::start().await;
    let show = app.show_with(two_prices(), grid(1, 3)).await;
    let path = format!("/v1/shows/{show}/seats/1");
    let (seat, plan) = (app.get(&path).admin().await.is(200), read_plan(&app, &show).await);
    app.paid_order(&show, &[1]).await;
    assert_eq!(read_plan(&app, &show).await["etag"], plan["etag"]);
    let edit = |patch| app.patch(&path, patch).admin().if_match(seat.str("etag"));
    for patch in [json!({ "blocked": true }), json!({ "row": "Z" })] {
        edit(patch).await.refused_with(409, "seats_in_use");
    }
    for patch in [json!({ "number": "2" }), json!({ "category": "Box" }), json!({ "colour": 1 })] {
        edit(patch).await.is(422);
    }
    edit(json!({ "note": "Pillar", "category": "premium" })).await.is(200);
    assert_eq!(edit(json!({ "note": "Late" })).await.is(412)["current"]["note"], "Pillar");
    replace_plan(&app, &show, grid(1, 3)).if_match(plan.str("etag")).await.is(412);
    assert_eq!(read_plan(&app, &show).await["seats"][0]["category"], "premium");
    assert_eq!(app.states(&show).await, "saa");
}

#[tokio::test]
async fn blocking_in_bulk_reports_partial_success() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), grid(1, 5)).await;
    app.paid_order(&show, &[1]).await;
    app.cart(&show).await.hold(&[2]).await.is(200);
    block(&app, &show, &[3, 99], true).await.is(422);
    block(&app, &show, &[1, 2], true).await.refused_with(409, "seats_unavailable");
    assert_eq!(app.states(&show).await, "shaaa");
    let partly = block(&app, &show, &[4, 3, 2, 1, 3], true).await.is(207);
    assert_eq!(partly["seat_ids"], json!([3, 4]));
    assert_eq!(each(&partly["unavailable"], "reason"), json!(["sold", "held"]));
    block(&app, &show, &[3, 5], true).await.is(200);
    block(&app, &show, &[1, 4], false).await.is(200);
    assert_eq!(app.states(&show).await, "shbab");
}

#[tokio::test]
async fn staff_sell_a_blocked_seat_and_it_is_blocked_again_when_released() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), drawn(&["x"])).await;
    let (cart, seller) = (app.cart(&show).await, app.staff_key("seller").await);
    assert_eq!(cart.hold(&[1]).await.is(409)["unavailable"][0]["reason"], "blocked");
    best(&cart, 1).by(&seller).await.is(409);
    cart.hold(&[1]).by(&seller).await.is(200);
    let order = cart.order().await;
    order.pay("cash").by(&seller).await.is(201);
    assert_eq!(app.states(&show).await, "s");
    order.post("refunds", json!({ "all": true })).by(&seller).await.is(201);
    assert_eq!(app.states(&show).await, "b");
    app.audit().await;
}
