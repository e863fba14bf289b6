//! Making and editing webhooks. The guard's own tests have the addresses that must not be called.

use super::*;

#[tokio::test]
async fn a_bad_url_or_type_is_named() {
    let (open, receiver) = (app().await, Receiver::start().await);
    let closed = open.restarted_with(&["--webhook-network"]).await;
    let create = |api: &Api, body| api.post("/v1/webhooks", body).admin();
    let own = &receiver.url;
    for (api, url, words) in [
        (&open, "hooks.example".to_owned(), "must be a URL"),
        (&open, own.replace("http", "ftp"), "must be a URL"),
        (&open, own.replace("//", "//ada:pass@"), "password"),
        (&open, own.repeat(100), "at most 2000"),
        (&closed, own.clone(), "--webhook-network"),
        (&closed, own.replace("http", "https"), "loopback"),
        (&closed, own.replace("http://127.0.0.1", "https://localhost"), "loopback"),
    ] {
        let fault = create(api, json!({ "url": url })).await.fault_at("/url");
        assert!(fault.contains(words), "{url}: {fault}");
    }
    create(&open, json!({})).await.fault_at("/url");
    create(&open, json!({ "url": own, "types": [] })).await.fault_at("/types");
    let unknown =
        create(&open, json!({ "url": own, "types": ["order.paid", "order.payed"] })).await;
    assert!(unknown.fault_at("/types/1").contains("order.payed"));
    assert_eq!(open.get("/v1/webhooks").admin().await["items"], json!([]));
}

#[tokio::test]
async fn the_secret_is_answered_once_and_edits_need_the_tag() {
    let (app, receiver) = (app().await, Receiver::start().await);
    let create = || app.post("/v1/webhooks", json!({ "url": receiver.url })).admin().key("one");
    let mut created = create().await.is(201);
    assert_eq!(create().await.json, created.json);
    let path = created.header("location").unwrap().to_owned();
    created.json.as_object_mut().unwrap().shift_remove("secret").unwrap();
    assert_eq!(app.get("/v1/webhooks").admin().await["items"], json!([created.json]));

    let edit = |patch| app.patch(&path, patch).admin();
    edit(json!({ "url": "no" })).await.is(428);
    edit(json!({ "url": "no" })).if_match("*").await.fault_at("/url");
    let rivals = ["order.paid", "order.created"]
        .map(|it| edit(json!({ "types": [it, it] })).if_match(created.str("etag")));
    let mut answers = app.database.collide("webhooks", 2, at_once(rivals)).await;
    answers.sort_by_key(|answer| answer.status);
    assert_eq!([answers[0].status, answers[1].status], [200, 412]);
    assert_eq!(answers[1]["current"], answers[0].json);
    assert_eq!(answers[0]["types"].as_array().unwrap().len(), 1);
    app.delete(&path).admin().if_match(created.str("etag")).await.is(412);
}

#[tokio::test]
async fn of_two_admins_one_gets_the_last_place() {
    let (app, receiver) = (app().await, Receiver::start().await);
    let create = || app.post("/v1/webhooks", json!({ "url": receiver.url })).admin();
    for _ in 0..19 {
        create().await.is(201);
    }
    let answers = app.database.collide("webhooks", 2, at_once([create(), create()])).await;
    assert_eq!(crate::money::shop::sorted_statuses(&answers), [201, 409]);
}
