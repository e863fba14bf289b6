use super::*;

fn copy(api: &Api, show: &str, dates: Value) -> Call {
    api.post(format!("/v1/shows/{show}/copies"), json!({ "dates": dates })).admin()
}

#[tokio::test]
async fn a_nightly_run_keeps_its_local_time_across_a_clock_change() {
    let app = TestApp::start().await;
    let times = json!({ "starts_at": "2031-03-27T19:30:00", "sales_end": "2031-03-27T18:30:00" });
    let show = app.draft(times).await;
    let dates = json!(["2031-03-29", "2031-03-30", "2031-10-26", "2031-03-31T15:00:00"]);
    let copies = &copy(&app, &show, dates).await.is(201)["items"];
    let expected = json!([
        "2031-03-29T19:30:00+01:00",
        "2031-03-30T19:30:00+02:00",
        "2031-10-26T19:30:00+01:00",
        "2031-03-31T15:00:00+02:00",
    ]);
    assert_eq!(each(copies, "starts_at"), expected);
    assert_eq!(copies[1]["sales_end"], "2031-03-30T18:30:00+02:00");
}

#[tokio::test]
async fn a_bad_date_makes_no_copies() {
    let app = TestApp::start().await;
    let show = app.draft(json!({ "starts_at": "2031-03-27T02:30:00" })).await;
    let dates = json!(["2031-03-29", "2031-03-30", "2031-03-29", "soon"]);
    let refused = copy(&app, &show, dates).await.is(422);
    assert_eq!(each(&refused["errors"], "pointer"), json!(["/dates/1", "/dates/2", "/dates/3"]));
    copy(&app, &show, json!([])).await.is(422);
    assert_eq!(each(&app.get("/v1/shows").admin().await["items"], "id"), json!([show]));
}

#[tokio::test]
async fn a_copy_is_a_draft_with_plan_prices_and_blocks_and_no_sales() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(3)).await;
    block(&app, &show, &[2], true).await.is(200);
    app.paid_order(&show, &[1]).await;
    stand(&app.cart(&show).await, 2).await.is(200);
    let made = &copy(&app, &show, json!(["2099-04-01"])).await.is(201)["items"][0];
    assert_eq!(made["status"], "draft");
    let id = made["id"].as_str().unwrap();
    app.edit_show(id, json!({ "status": "on_sale" })).await.is(200);
    assert_eq!(app.states(id).await, "ab");
    assert_eq!(stand(&app.cart(id).await, 3).await.is(200)["cart"]["total"], 7500);
    assert_eq!(fresh_availability(&app, &show).await["areas"][0]["remaining"], 1);
    app.audit().await;
}
