use std::time::Duration;

use super::*;

#[tokio::test]
async fn availability_is_tagged_and_lapses_by_the_clock() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), drawn(&["oooxo"])).await;
    app.paid_order(&show, &[1]).await;
    app.order(&show, &[2]).await;
    app.cart(&show).await.hold(&[3]).await.is(200);
    let first = fresh_availability(&app, &show).await;
    assert_eq!(first["states"], "shhba");
    assert_eq!(["available", "held", "sold", "blocked"].map(|count| &first[count]), [1, 2, 1, 1]);
    let tag = first.header("etag").unwrap();
    let again = || app.get(format!("/v1/shows/{show}/availability")).header("if-none-match", tag);
    app.advance_seconds(598);
    again().await.is(304);
    app.advance_seconds(1);
    assert_eq!(again().await.is(200)["states"], "shaba");
    app.advance_seconds(300);
    assert_eq!(again().await.is(200)["states"], "saaba");
}

#[tokio::test]
async fn a_draft_shows_its_hall_only_to_admins() {
    let app = TestApp::start().await;
    let show = app.draft(json!({})).await;
    upload_csv(&app, &show, "seat\n1").await.is(201);
    for part in ["plan", "seats", "availability", "availability/stream"] {
        app.get(format!("/v1/shows/{show}/{part}")).await.is(404);
    }
    let availability = || app.get(format!("/v1/shows/{show}/availability"));
    assert_eq!(availability().admin().await.is(200)["states"], "a");
    app.edit_show(&show, json!({ "status": "on_sale" })).await.is(200);
    availability().await.is(200);
}

struct Events(reqwest::Response, String);

impl Events {
    async fn next(&mut self, name: &str) -> Value {
        while !self.1.contains("\n\n") {
            let chunk = tokio::time::timeout(Duration::from_secs(30), self.0.chunk()).await;
            self.1 += str::from_utf8(&chunk.unwrap().unwrap().unwrap()).unwrap();
        }
        let event: String = self.1.drain(..self.1.find("\n\n").unwrap() + 2).collect();
        let data = event.strip_prefix(&format!("event: {name}\ndata: ")).expect(&event);
        serde_json::from_str(data).unwrap()
    }
}

#[tokio::test]
async fn the_stream_gives_a_snapshot_and_then_changes_from_any_replica() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({}), with_pit(5)).await;
    let replica = app.replica().await;
    let cart = replica.cart(&show).await;
    let response = app.get(format!("/v1/shows/{show}/availability/stream")).0.send().await.unwrap();
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    let mut events = Events(response, String::new());
    assert_eq!(events.next("snapshot").await["states"], "aa");

    cart.hold(&[2]).await.is(200);
    assert_eq!(events.next("change").await["seats"], json!([{ "id": 2, "state": "h" }]));
    stand(&cart, 2).await.is(200);
    assert_eq!(events.next("change").await["areas"], json!([{ "id": 1, "remaining": 3 }]));
    replica.advance_seconds(600);
    app.advance_seconds(600);
    let lapsed = events.next("change").await;
    assert_eq!([&lapsed["available"], &lapsed["areas"][0]["remaining"]], [2, 5]);
    upload_csv(&replica, &show, "row,seat\n1,2\n1,3").if_match("*").await.is(200);
    assert_eq!(events.next("snapshot").await["states"], "-aa");
}
