use super::*;

#[tokio::test]
async fn a_seat_in_two_spellings_is_refused_with_both_lines() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    for twin in ["Stalls,a,1", "STALLS,A,01", "Stalls,Ａ,１", "Sta lls,A,1", "Stalls,А,1"] {
        let csv = format!("section,row,seat\nStalls,A,1\nStalls,A,2\n{twin}");
        let refused = upload_csv(&app, &show, &csv).await.refused_with(422, "validation_failed");
        assert!(refused.str("detail").contains("at line 2 and at line 4"), "{}", refused.text());
    }
    let areas = ["Pit 1", "Pit01"].map(|name| json!({ "name": name, "capacity": 1 }));
    let plan =
        json!({ "seats": [{ "number": "Café" }, { "number": "Cafe\u{301}" }], "areas": areas });
    let refused = replace_plan(&app, &show, plan).await.is(422);
    assert_eq!(each(&refused["errors"], "pointer"), json!(["/seats/1/number", "/areas/1/name"]));
}

#[tokio::test]
async fn a_stored_plan_keeps_its_lookalikes_and_gains_no_more() {
    let app = TestApp::start().await;
    let show = show_from_csv(&app, "row,seat\nA,1\nB,1").await;
    // As the release stored it.
    let respell = "UPDATE seats SET row_name = 'a' WHERE row_name = 'B'";
    app.ctx.db.write("test", async move |tx| tx.sql(respell).run().await).await.unwrap();
    app.paid_order(&show, &[2]).await;
    let export = app.get(format!("{}.csv", plan_path(&show))).admin().await.text();
    let replace = |csv| upload_csv(&app, &show, csv).if_match("*");
    for upload in [
        replace(&export),
        replace("row,seat\na,1\nA,1"),
        replace_plan(&app, &show, read_plan(&app, &show).await.json),
    ] {
        let again = upload.await.is(200);
        assert_eq!([&again["added"], &again["changed"], &again["removed"]], [0, 0, 0]);
    }
    assert_eq!(replace("row,seat\nA,1\na,1\nA,01").await.is(422)["errors"][0]["line"], 4);
    replace("row,seat\nA,1").await.refused_with(409, "seats_in_use");
    let note = app.patch(format!("/v1/shows/{show}/seats/1"), json!({ "note": "Wobbly" }));
    note.admin().if_match("*").await.is(200);
}

#[tokio::test]
async fn a_seat_that_is_spelt_anew_keeps_its_id_and_its_sale() {
    let app = TestApp::start().await;
    let show = show_from_csv(&app, "row,seat\na,01\na,02").await;
    app.paid_order(&show, &[2]).await;
    let counts = upload_csv(&app, &show, "row,seat\nA,1\nA,2").if_match("*").await.is(200);
    assert_eq!([&counts["added"], &counts["changed"], &counts["removed"]], [0, 2, 0]);
    assert_eq!(read_plan(&app, &show).await["seats"][1]["label"], "Row A, seat 2");
    assert_eq!(app.states(&show).await, "as");
    app.audit().await;
}

#[tokio::test]
async fn a_seat_cannot_be_renamed_to_look_like_another() {
    let app = TestApp::start().await;
    let show = show_from_csv(&app, "row,seat\nA,1\nA,2").await;
    let rename = |number: &str| {
        let name = json!({ "row": "a", "number": number });
        app.patch(format!("/v1/shows/{show}/seats/2"), name).admin().if_match("*")
    };
    assert_eq!(rename("01").await.is(422)["errors"][0]["pointer"], "/number");
    rename("02").await.is(200);
}
