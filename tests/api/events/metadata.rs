//! An integrator's own strings on shows, carts and orders.

use crate::door::each;
use crate::support::*;

fn edit(api: &Api, path: &str, metadata: Value) -> Call {
    api.patch(path, json!({ "metadata": metadata })).admin().if_match("*")
}

async fn order_with(api: &Api, show: &str, seat: i64, metadata: Value) -> (Cart, Order) {
    let cart =
        api.post("/v1/carts", json!({ "show_id": show, "metadata": metadata })).await.is(201);
    let (path, token) = (format!("/v1/carts/{}", cart.str("id")), cart.str("token").to_owned());
    let cart = Cart { api: api.clone(), path, token };
    cart.hold(&[seat]).key("hold").await.is(200);
    let order = cart.order().await;
    (cart, order)
}

async fn found(api: &Api, filter: &[(&str, &str)]) -> Vec<String> {
    let list = Call(api.get("/v1/orders").admin().0.query(filter)).await.is(200);
    each(&list["items"], "id")
}

#[tokio::test]
async fn each_kind_merges_it_by_name_and_refuses_too_much() {
    let app = TestApp::start().await;
    let show = app.show_with(json!({ "metadata": { "a": "1" } }), grid(1, 2)).await;
    let (_, order) = order_with(&app, &show, 1, json!({ "a": "1" })).await;
    let cart = app.cart(&show).await;
    edit(&app, &cart.path, json!({ "a": "1" })).await.is(200);
    let entries = |count| Value::from_iter((0..count).map(|name: i32| (name.to_string(), "")));
    let (longest_name, longest_value) = ("𝄞".repeat(40), "𝄞".repeat(500));

    for path in [format!("/v1/shows/{show}"), cart.path, order.path] {
        let merged = edit(&app, &path, json!({ "b/~": "2", "absent": null })).await.is(200);
        assert_eq!(merged["metadata"], json!({ "a": "1", "b/~": "2" }));
        for (metadata, pointer, words) in [
            (entries(49), "/metadata", "at most 50"),
            (json!({ "b/~": "x".repeat(501) }), "/metadata/b~1~0", "at most 500"),
            (json!({ "n".repeat(41): "" }), "/metadata", "1 to 40"),
            (json!({ "": "" }), "/metadata", "1 to 40"),
            (json!({ "a\0": "" }), "/metadata", "NUL"),
            (json!({ "a": 7 }), "/metadata/a", "expected a string"),
            (json!("a"), "/metadata", "expected a map"),
        ] {
            assert!(edit(&app, &path, metadata).await.fault_at(pointer).contains(words), "{words}");
        }
        let untouched = app.patch(&path, json!({})).admin().if_match("*").await.is(200);
        assert_eq!(untouched["metadata"], merged["metadata"]);
        edit(&app, &path, entries(48)).await.is(200);
        edit(&app, &path, json!({ "a": null, &longest_name: longest_value })).await.is(200);
        assert_eq!(app.get(&path).admin().await["metadata"][&longest_name], longest_value);
        assert_eq!(edit(&app, &path, Value::Null).await.is(200)["metadata"], json!({}));
    }
    let too_much = json!({ "show_id": show, "metadata": entries(51) });
    app.post("/v1/carts", too_much).await.fault_at("/metadata");
}

#[tokio::test]
async fn orders_are_found_by_what_it_is_now() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (name, value) = ("crm.id \"$'", "100% _A_");
    let (_, first) = order_with(&app, &show, 1, json!({ name: value })).await;
    let (_, second) = order_with(&app, &show, 2, json!({ name: "other", "x": value })).await;
    app.order(&show, &[3]).await;
    let exactly = |value| [("metadata_name", name), ("metadata_value", value)];

    assert_eq!(found(&app, &exactly(value)).await, [&*first.id]);
    assert_eq!(found(&app, &exactly("100% _a_")).await, [""; 0]);
    assert_eq!(found(&app, &[("metadata_name", name)]).await, [&*second.id, &first.id]);
    edit(&app, &second.path, json!({ name: value })).await.is(200);
    assert_eq!(found(&app, &exactly("other")).await, [""; 0]);
    second.pay("test").await.is(201);
    assert_eq!(
        found(&app, &[&exactly(value)[..], &[("status", "paid")]].concat()).await,
        [&*second.id]
    );
    app.get("/v1/orders?metadata_value=1").admin().await.fault_at("/metadata_name");

    edit(&app, &first.path, json!({ "by": "staff" })).await.is(200);
    let reopened = first.post("reopen", json!({})).await.is(200);
    assert_eq!(reopened["metadata"], json!({ name: value, "by": "staff" }));
}

#[tokio::test]
async fn it_stays_out_of_the_servers_log_and_goes_with_the_buyer() {
    let database = Database::new().await;
    let server = Process::serve(&database, &["--log-level=debug"]).await;
    let (cart, order) =
        order_with(&server, &server.show().await, 1, json!({ "crm": "c-4711" })).await;
    let filter = [("metadata_name", "crm"), ("metadata_value", "c-4711")];
    assert_eq!(found(&server, &filter).await, [&*order.id]);
    let (replay_hold, cancel) =
        (|| cart.hold(&[1]).key("hold"), || order.post("cancel", json!({})).key("cancel"));
    assert!(cancel().await.is(200).text().contains("c-4711"));
    assert!(replay_hold().await.text().contains("c-4711"));

    order.post("erase", json!({})).admin().await.is(200);
    for answer in [order.read().await, cart.read().await, replay_hold().await, cancel().await] {
        assert!(answer.status == 200 && !answer.text().contains("c-4711"), "{}", answer.text());
    }
    assert_eq!(found(&server, &filter).await, [""; 0]);
    server.logged("/erase").await;
    assert!(!server.log().contains("c-4711"));
}
