use reqwest::Method;

use super::column;
use crate::support::*;

#[tokio::test]
async fn every_layer_refuses_with_a_problem_document() {
    let app = TestApp::start().await;
    let show = format!("/v1/shows/{}", app.show().await);
    let create =
        |media, body: String| app.call(Method::POST, "/v1/shows").admin().bytes(media, body);
    let refusals = [
        (app.get("/v2/shows"), 404, "not_found"),
        (app.get("/v1/shows/%FF"), 404, "not_found"),
        (app.get("/v1/shows/a%00b"), 404, "not_found"),
        (app.get(format!("{show}/seats/one")).admin(), 404, "not_found"),
        (app.get(format!("{show}/seats/99999999999999999999")).admin(), 404, "not_found"),
        (app.put("/v1/shows"), 405, "method_not_allowed"),
        (app.delete("/staff"), 405, "method_not_allowed"),
        (app.get("/v1/orders"), 401, "unauthorized"),
        (app.get("/v1/orders").header("authorization", "Basic YTpi"), 401, "unauthorized"),
        (app.get("/v1/orders").header("cookie", &format!("key={ADMIN_KEY}")), 401, "unauthorized"),
        (create("application/json", "{\"title\":".into()), 400, "bad_request"),
        (create("application/json", "[".repeat(100_000)), 400, "bad_request"),
        (create("application/json", r#"{"title":"\ud800"}"#.into()), 400, "bad_request"),
        (create("application/json", " ".repeat((1 << 20) + 1)), 413, "payload_too_large"),
        (create("application/x-www-form-urlencoded", "{}".into()), 415, "unsupported_media_type"),
    ];
    for (call, status, code) in refusals {
        let problem = call.await.refused_with(status, code);
        assert_eq!(problem["status"], status);
        assert_eq!(problem.str("type"), format!("urn:boxoffice:problem:{code}"));
        assert!(problem.str("detail").len() > 20 && problem.header("x-request-id").is_some());
        assert_eq!(problem.header("www-authenticate"), (status == 401).then_some("Bearer"));
        assert_eq!(problem.header("allow").is_some(), status == 405);
    }
}

#[tokio::test]
async fn json_is_read_as_people_send_it() {
    let app = TestApp::start().await;
    let show = show_fields(json!({})).to_string();
    let megabyte = show.clone() + &" ".repeat((1 << 20) - show.len());
    let bodies = [
        ("application/json", format!("\u{feff}{show}\r\n")),
        ("Application/JSON; charset=UTF-8", show),
        ("application/json", megabyte),
    ];
    for (media, body) in bodies {
        let call = app.call(Method::POST, "/v1/shows").bytes(media, body);
        call.header("authorization", &format!("bearer {ADMIN_KEY}")).await.is(201);
    }
}

#[tokio::test]
async fn a_database_that_does_not_answer_is_a_503_with_retry_after() {
    let app = TestApp::start().await;
    app.get("/readyz").await.is(200);
    app.ctx.db.close().await;
    eventually("unready", async || app.get("/readyz").await.status != 200).await;
    let refusal = app.get("/readyz").await.refused_with(503, "database_unavailable");
    assert!(refusal.header("retry-after").is_some());
    app.get("/healthz").await.is(200);
}

#[tokio::test]
async fn a_request_id_is_kept_if_it_is_plain() {
    let app = TestApp::start().await;
    let plain = app.get("/healthz").header("x-request-id", "edge-17").await;
    assert_eq!(plain.header("x-request-id"), Some("edge-17"));
    let odd = app.get("/healthz").header("x-request-id", "a \"b\"").await;
    assert!(odd.header("x-request-id").unwrap().chars().all(|c| c.is_ascii_hexdigit()));
}

#[tokio::test]
async fn lists_come_in_pages() {
    let app = TestApp::start().await;
    let seats = format!("/v1/shows/{}/seats", app.show_with(json!({}), grid(10, 15)).await);
    let first = app.get(&seats).await.is(200);
    assert_eq!(column(&first, "id"), Vec::from_iter(1..=100));
    let last = app.get(format!("{seats}?limit=50&cursor={}", first.str("next_cursor"))).await;
    assert_eq!(column(&last, "id"), Vec::from_iter(101..=150));
    assert_eq!(last.json.get("next_cursor"), Some(&Value::Null));
    app.get(format!("{seats}?limit=1000")).await.is(200);
    for limit in ["0", "-1", "1001", "ten", "1.5"] {
        app.get(format!("{seats}?limit={limit}")).await.fault_at("/limit");
    }
    app.get(format!("/v1/shows?cursor={}", first.str("next_cursor"))).await.fault_at("/cursor");
}

#[tokio::test]
async fn the_first_refusal_in_the_stated_order_wins() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let (cart, stranger) = (app.cart(&show).await, app.cart(&show).await);
    cart.hold(&[1]).await.is(200);
    let checkout = format!("{}/checkout", cart.path);
    let broken = || app.call(Method::POST, &checkout).bytes("application/json", "{").new_key();
    broken().await.is(401);
    broken().by(&app.staff_key("door").await).await.is(403);
    broken().by(&stranger.token).await.is(404);
    broken().by(&cart.token).await.refused_with(400, "bad_request");

    let misspelt = |cart: &Cart| cart.post("checkout", json!({ "byer": {} })).new_key();
    misspelt(&cart).await.is(428);
    misspelt(&cart).if_match("\"0\"").await.is(412);
    misspelt(&cart).if_match("*").await.fault_at("/byer");

    let good = || cart.post("checkout", json!({ "buyer": { "email": "a@example.org" } })).key("k");
    let order = good().if_match("*").await.is(201);
    broken().by(&cart.token).key("k").await.is(400);
    assert_eq!(good().await.is(201).bytes, order.bytes, "a replay needs no If-Match");
    misspelt(&cart).await.is(428);
    misspelt(&cart).if_match("\"0\"").await.refused_with(409, "cart_checked_out");

    let pay = |method| {
        let path = format!("/v1/orders/{}/payments", order.str("id"));
        app.post(path, json!({ "method": method })).by(&cart.token).new_key()
    };
    pay("test").await.is(201);
    pay("cheque").await.fault_at("/method");
    pay("test").await.refused_with(409, "order_already_paid");

    app.advance_seconds(600);
    misspelt(&stranger).await.is(428);
    misspelt(&stranger).if_match("\"0\"").await.refused_with(409, "cart_expired");
}

#[tokio::test]
async fn only_allowed_origins_get_cors_headers() {
    let app =
        TestApp::with_flags(&["--allow-origin", "https://a.example/,https://b.example"]).await;
    let preflight =
        (app.call(Method::OPTIONS, "/v1/carts/x").header("origin", "https://b.example"))
            .header("access-control-request-method", "PATCH")
            .header("access-control-request-headers", "authorization,if-match,idempotency-key")
            .await
            .is(200);
    assert_eq!(preflight.header("access-control-allow-origin"), Some("https://b.example"));
    assert!(preflight.header("access-control-allow-methods").unwrap().contains("PATCH"));
    assert!(preflight.header("access-control-allow-headers").unwrap().contains("if-match"));

    let refusal = app.get("/v1/orders").header("origin", "https://a.example").await.is(401);
    assert_eq!(refusal.header("access-control-allow-origin"), Some("https://a.example"));
    assert!(refusal.header("vary").unwrap().contains("origin"));
    for name in ["etag", "location", "idempotent-replayed", "retry-after", "x-request-id"] {
        assert!(refusal.header("access-control-expose-headers").unwrap().contains(name));
    }
    let closed = TestApp::start().await;
    for (app, origin) in [(&app, "https://c.example"), (&closed, "https://a.example")] {
        let answer = app.get("/v1/shows").header("origin", origin).await;
        assert_eq!(answer.header("access-control-allow-origin"), None);
    }
}

#[tokio::test]
async fn the_docs_page_needs_no_other_origin() {
    let app = TestApp::start().await;
    assert_eq!(app.get("/docs").await.header("location"), Some("/docs/"));
    let page = app.get("/docs/").await.is(200);
    assert!(page.header("content-security-policy").unwrap().contains("default-src 'self'"));
    let html = page.text();
    let links = ["src=\"", "href=\""].into_iter().flat_map(|mark| html.split(mark).skip(1));
    let links: Vec<_> = links.map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(links.len() >= 3, "{html}");
    for link in links {
        assert!(!link.contains("//"), "{link}");
        app.get(link).await.is(200);
    }
    let setup = app.get("/docs/swagger-ui/swagger-initializer.js").await.text().replace(' ', "");
    assert!(setup.contains(r#""/openapi.json""#) && setup.contains(r#""validatorUrl":"none""#));
}
