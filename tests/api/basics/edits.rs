use reqwest::Method;

use super::Editable;
use crate::support::*;

#[tokio::test]
async fn a_tag_is_in_the_header_the_body_and_the_list() {
    let app = TestApp::start().await;
    for resource in Editable::one_of_each(&app).await {
        let read = resource.read(&app).await;
        let tag = read.str("etag");
        assert!(tag.starts_with('"') && tag.ends_with('"'));
        assert_eq!(read.header("etag"), Some(tag));
        let caching = read.header("cache-control").unwrap();
        assert!(caching.starts_with("no-cache, no-transform"));
        assert!(caching.contains("private") || resource.path.starts_with("/v1/shows"));

        let list = app.get(resource.path.rsplit_once('/').unwrap().0).admin().await;
        let listed = list["items"].as_array().unwrap().iter().find(|item| item["id"] == read["id"]);
        assert_eq!(listed.unwrap()["etag"], tag);

        let unless = |known: &str| app.get(&resource.path).admin().header("if-none-match", known);
        for known in [tag, &format!("W/{tag}"), &format!("\"x\", {tag}"), "*"] {
            let unchanged = unless(known).await.is(304);
            assert_eq!((unchanged.header("etag"), unchanged.bytes.len()), (Some(tag), 0));
        }
        resource.write(&app, "new").if_match(tag).await.is(200);
        unless(tag).await.is(200);
    }
}

#[tokio::test]
async fn an_edit_needs_the_current_tag() {
    let app = TestApp::start().await;
    for resource in Editable::one_of_each(&app).await {
        let first = resource.read(&app).await;
        resource.write(&app, "a").await.refused_with(428, "precondition_required");
        let listed = format!("\"other\", {}", first.str("etag"));
        let edited = resource.write(&app, "b").if_match(&listed).await.is(200);
        let tag = edited.str("etag");
        assert_eq!(edited.header("etag"), Some(tag));

        let causes = [
            (first.str("etag").to_owned(), "changed since"),
            (format!("W/{tag}"), "weak"),
            (format!("{}-gzip\"", tag.trim_end_matches('"')), "suffix"),
            (tag.replace('"', ""), "unquoted"),
        ];
        for (sent, cause) in causes {
            let refusal = resource.write(&app, "c").if_match(&sent).await;
            let refusal = refusal.refused_with(412, "precondition_failed");
            assert!(refusal.str("detail").contains(cause), "{}", refusal.text());
            assert_eq!(refusal["current"], edited.json);
        }
        assert_eq!(resource.read(&app).await.json, edited.json);
        resource.write(&app, "d").if_match("*").await.is(200);
    }
}

#[tokio::test]
async fn deleting_checking_out_and_replacing_a_plan_need_the_tag_too() {
    let app = TestApp::start().await;
    let (show, draft) = (app.show().await, app.draft(json!({})).await);
    let cart = app.cart(&show).await;
    let before_hold = cart.read().await;
    cart.hold(&[1]).await.is(200);
    let calls = || {
        [
            app.delete(format!("/v1/shows/{draft}")).admin(),
            app.delete(&cart.path).admin(),
            cart.post("checkout", json!({})).new_key(),
            app.put(format!("/v1/shows/{show}/plan")).json(grid(1, 1)).admin(),
        ]
    };
    for answer in at_once(calls()).await {
        answer.refused_with(428, "precondition_required");
    }
    let stale = at_once(calls().map(|call| call.if_match("\"stale\""))).await;
    let has_current = stale.into_iter().map(|answer| answer.is(412)["current"].is_object());
    assert_eq!(Vec::from_iter(has_current), [true, true, true, false]);
    cart.check_out().if_match(before_hold.str("etag")).await.is(412);
}

#[tokio::test]
async fn a_client_can_send_back_what_it_read() {
    let app = TestApp::start().await;
    for resource in Editable::one_of_each(&app).await {
        let mut read = resource.read(&app).await.json;
        let mut sent = read.clone();
        sent["id"] = json!("ignored");
        let patch = |media| {
            let call = app.call(Method::PATCH, &resource.path).admin().if_match("*");
            call.bytes(media, sent.to_string())
        };
        let edited = patch("application/merge-patch+json").await.is(200);
        read["etag"] = edited["etag"].clone();
        assert_eq!(edited.json, read);
        let refusal = patch("application/json-patch+json").await.is(415);
        assert!(refusal.header("accept-patch").unwrap().contains("application/merge-patch+json"));
    }
}

#[tokio::test]
async fn a_patch_merges_objects_replaces_arrays_and_removes_with_null() {
    let app = TestApp::start().await;
    let draft = app.draft(json!({ "sales_end": "2099-01-01T00:00:00" })).await;
    let patch = json!({ "prices": [{ "category": "Box", "amount": 1 }], "sales_end": null });
    let show = app.edit_show(&draft, patch).await.is(200);
    let box_price =
        json!({ "category": "Box", "ticket_type": "Standard", "amount": 1, "staff_only": false });
    assert_eq!((&show["prices"], &show["sales_end"]), (&json!([box_price]), &Value::Null));

    let cart = app.cart(&app.show().await).await;
    let edit = |buyer: Value| {
        app.patch(&cart.path, json!({ "buyer": buyer })).by(&cart.token).if_match("*")
    };
    edit(json!({ "name": "Ada" })).await.is(200);
    let both = edit(json!({ "email": " ada@example.org " })).await;
    assert_eq!(both["buyer"], json!({ "name": "Ada", "email": "ada@example.org" }));
    assert_eq!(edit(Value::Null).await["buyer"], json!({ "name": null, "email": null }));
}

#[tokio::test]
async fn time_changes_the_tags_of_carts_and_orders_but_sales_leave_shows_and_seats_alone() {
    let app = TestApp::start().await;
    let resources = Editable::one_of_each(&app).await;
    let read_all = || at_once(resources.iter().map(|resource| app.get(&resource.path).admin()));
    let before = read_all().await;
    app.paid_order(before[0].str("id"), &[1]).await;
    app.advance_seconds(900);
    let after = read_all().await;
    let changed = before.iter().zip(&after).map(|(before, after)| before["etag"] != after["etag"]);
    assert_eq!(Vec::from_iter(changed), [false, false, true, true]);

    app.run_background_work().await;
    for (after, tidied) in after.iter().zip(read_all().await) {
        assert_eq!(after.json, tidied.json);
    }
}

#[tokio::test]
async fn a_compressed_plan_has_its_own_tag_which_if_match_accepts() {
    let app = TestApp::start().await;
    // Small plans are not compressed.
    let path = format!("/v1/shows/{}/plan", app.show_with(json!({}), grid(41, 50)).await);
    let (plain, packed) =
        (app.get(&path).await, app.get(&path).header("accept-encoding", "gzip").await);
    assert_eq!(packed.header("content-encoding"), Some("gzip"));
    assert_ne!(plain.header("etag"), packed.header("etag"));
    app.put(&path)
        .json(grid(41, 50))
        .admin()
        .if_match(packed.header("etag").unwrap())
        .await
        .is(200);
}

#[tokio::test]
async fn patch_schemas_require_nothing() {
    let description = TestApp::start().await.get("/openapi.json").await;
    let patches =
        description["paths"].as_object().unwrap().values().filter_map(|path| path.get("patch"));
    assert!(patches.clone().count() >= 4);
    for patch in patches {
        let name = patch["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str();
        let schema = description.json.pointer(&name.unwrap()[1..]).unwrap();
        assert_eq!(schema.get("required"), None, "{name:?}");
    }
}
