use super::*;

/// The code, count, seats and names of each warning in a dry run.
async fn warnings(api: &Api, show: &str, plan: Value) -> Value {
    let dry_run = api.put(format!("{}?dry_run=true", plan_path(show))).json(plan);
    let answer = dry_run.admin().await.is(200);
    let gist = |it: &Value| json!([it["code"], it["count"], it["seat_ids"], it["names"]]);
    answer["warnings"].as_array().unwrap().iter().map(gist).collect()
}

#[tokio::test]
async fn seats_that_overlap_or_lie_far_off_are_named() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    let mut plan = grid(4, 5);
    assert_eq!(warnings(&app, &show, plan.clone()).await, json!([]));
    plan["seats"][1]["x"] = 32.into();
    plan["seats"][7]["y"] = 40.into();
    plan["seats"][19]["y"] = 90_000.into();
    assert_eq!(
        warnings(&app, &show, plan).await,
        json!([["seats_overlap", 2, [2, 8], []], ["seats_off_canvas", 1, [20], []]])
    );
}

#[tokio::test]
async fn a_pretix_plan_is_held_to_its_size_and_its_zones_to_each_other() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    let zone = |name: &str, x: i64| {
        let seats =
            [0, 30, 60].map(|x| json!({ "seat_number": x, "position": { "x": x, "y": 9 } }));
        json!({ "name": name, "position": { "x": x, "y": 0 }, "rows": [{ "seats": seats }] })
    };
    let zones = [zone("Stalls", 0), zone("Circle", 35)];
    let plan = json!({ "size": { "width": 90, "height": 90 }, "zones": zones });
    assert_eq!(
        warnings(&app, &show, plan).await,
        json!([["seats_overlap", 2, [4, 5], []], ["seats_off_canvas", 1, [6], []]])
    );
}

#[tokio::test]
async fn a_new_category_for_what_is_sold_is_announced() {
    let app = TestApp::start().await;
    let plan = |row, category| {
        let mut plan = drawn(&[row]);
        plan["areas"] = json!([{ "name": "Pit", "category": category, "capacity": 9 }]);
        plan
    };
    let show = app.show_with(two_prices(), plan("ooo", "Standard")).await;
    app.paid_order(&show, &[1]).await;
    stand(&app.cart(&show).await, 2).await.is(200);
    assert_eq!(warnings(&app, &show, plan("oPP", "STANDARD")).await, json!([]));
    assert_eq!(
        warnings(&app, &show, plan("PPP", "Premium")).await,
        json!([["sold_category_changed", 3, [], ["Standard", "Premium"]]])
    );
}

#[tokio::test]
async fn a_section_row_or_category_in_two_spellings_is_pointed_out() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    let csv = "section,row,seat,category\nBox,A,1,Top\nBox,a,2,TOP\nBOX,a,3,Ｔop\nPit,a,1,Top";
    let stored = upload_csv(&app, &show, csv).await.is(201);
    let names = json!([["Box", "BOX"], ["A", "a"], ["Top", "Ｔop"]]);
    assert_eq!(each(&stored["warnings"], "names"), names);
}

#[tokio::test]
async fn a_refusal_says_what_is_in_the_way_in_members_of_its_own() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(5)).await;
    app.paid_order(&show, &[2]).await;
    stand(&app.cart(&show).await, 2).await.is(200);
    let in_use = replace_plan(&app, &show, grid(1, 1)).await.refused_with(409, "seats_in_use");
    assert!(in_use.str("detail").contains("Row 1, seat 2"));
    assert_eq!(in_use["unavailable_areas"], json!([1]));
    assert_eq!(replace_plan(&app, &show, drawn(&["PP"])).await["unpriced"], json!(["Premium"]));
    let latin = app.put(plan_path(&show)).bytes("text/csv", &b"seat\nCaf\xe9"[..]);
    assert_eq!(latin.admin().if_match("*").await["errors"][0]["reason"], "wrong_encoding");
}
