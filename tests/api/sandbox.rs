use crate::support::*;

#[tokio::test]
async fn sales_in_the_sandbox_never_run_out_and_leave_no_trace_in_the_demo() {
    let app = TestApp::with_flags(&["--demo"]).await;
    let sandbox = Api::at(format!("{}/sandbox", app.url));
    for _ in 0..3 {
        let show = sandbox.post("/v1/stages", json!({})).await.is(201);
        let order = sandbox.paid_order(show.str("id"), &[1, 2, 3, 4, 5, 6, 7, 8]).await;
        assert_eq!(order.read().await["amount_paid"], 20_000);
    }
    for list in ["shows", "carts", "orders", "takings"] {
        assert_eq!(app.get(format!("/v1/{list}")).admin().await.is(200)["items"], json!([]));
    }
    sandbox.post("/v1/shows", show_fields(json!({}))).await.is(401);
}

#[tokio::test]
async fn the_sandbox_is_limited_like_the_rest_and_only_a_demo_has_it() {
    let stage = |app: &TestApp| app.post("/sandbox/v1/stages", json!({}));
    let real = TestApp::start().await;
    stage(&real).await.is(404);
    let app = TestApp::with_flags(&["--demo", "--rate-limit=1"]).await;
    for _ in 0..10 {
        stage(&app).await.is(201);
    }
    stage(&app).await.refused_with(429, "rate_limited");
}
