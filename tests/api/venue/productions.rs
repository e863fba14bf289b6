use crate::support::*;

#[tokio::test]
async fn a_run_is_listed_once_it_is_public_and_its_dates_follow_its_title() {
    let app = TestApp::start().await;
    let fields = json!({ "title": "The Tempest", "description": "A *storm*. <i>\n\nMore." });
    let id = app.production(fields).await;
    let listed = async |query| app.get(format!("/v1/productions{query}")).await["items"].clone();
    app.draft(json!({ "production_id": id, "title": "Gala" })).await;
    assert_eq!(listed("").await, json!([]));
    let first = app.show_with(json!({ "production_id": id }), grid(1, 2)).await;
    let run = &listed("?on_sale=true").await[0];
    assert_eq!(run["description_html"], "<p>A <em>storm</em>. &lt;i&gt;</p>\n<p>More.</p>\n");
    assert_eq!(run["summary"], "A storm. <i>");

    app.post(format!("/v1/shows/{first}/copies"), json!({ "dates": ["2099-03-28"] }))
        .admin()
        .await
        .is(201);
    app.show().await;
    let mut whole = run.clone();
    whole["title"] = json!("Der Sturm");
    app.patch(format!("/v1/productions/{id}"), whole).admin().if_match("*").await.is(200);
    let dates = app.get(format!("/v1/shows?production_id={id}")).admin().await;
    assert_eq!(
        texts(dates["items"].as_array().unwrap(), "title"),
        ["Gala", "Der Sturm", "Der Sturm"]
    );
    let on_sale = app.get(format!("/v1/programme?production_id={id}")).await;
    assert_eq!(on_sale["items"].as_array().unwrap().len(), 1);

    app.edit_show(&first, json!({ "status": "closed" })).await.is(200);
    assert_eq!(listed("?on_sale=true").await, json!([]));
    app.edit_show(&first, json!({ "production_id": "prod_none" })).await.fault_at("/production_id");
}

#[tokio::test]
async fn a_production_is_not_deleted_from_under_a_date_that_joins_it() {
    let app = TestApp::start().await;
    let id = app.production(json!({ "title": "Ajax" })).await;
    let (show, path) = (app.draft(json!({})).await, format!("/v1/productions/{id}"));
    let mut stall = stall::Stall::at(&app.database, "new_events").await;
    let join = tokio::spawn(app.edit_show(&show, json!({ "production_id": id })).into_future());
    if app.database.is_postgres() {
        stall.has_stopped(1).await;
    } else {
        eventually("joined", async || join.is_finished()).await;
    }
    let delete = || app.delete(&path).admin().if_match("*");
    let (refusal, ()) =
        tokio::join!(delete().into_future(), async move { stall.has_stopped(2).await });
    refusal.refused_with(409, "wrong_state");
    join.await.unwrap().is(200);

    app.edit_show(&show, json!({ "production_id": null })).await.is(200);
    delete().await.is(204);
    app.get(&path).await.is(404);
}
