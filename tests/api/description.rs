use crate::support::*;

#[tokio::test]
async fn the_stored_api_description_is_the_served_one() {
    let served = TestApp::start().await.get("/openapi.json").await.is(200).text();
    let stored =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/openapi/openapi.json"));
    assert!(stored.unwrap() == served, "stale: run `cargo run -- openapi > openapi/openapi.json`");
}
