use crate::support::*;

#[tokio::test]
async fn the_profile_is_public_and_of_two_edits_one_wins() {
    let app = TestApp::start().await;
    let empty = app.get("/v1/shop/profile").await.is(200);
    assert_eq!(json!([empty["name"], empty["logo"], empty["locale"]]), json!([null, null, "en"]));
    let edit = |name| app.edit_profile(json!({ "name": name })).if_match(empty.str("etag"));
    let answers = app.database.collide("profile", 2, at_once([edit(" One "), edit("Two")])).await;
    let (won, lost): (Vec<_>, Vec<_>) = answers.into_iter().partition(|it| it.status == 200);
    assert_eq!((won.len(), lost[0].status, &lost[0]["current"]), (1, 412, &won[0].json));
    assert!(["One", "Two"].contains(&won[0].str("name")));

    // What was read can be sent back, and a blank clears.
    let mut whole = app.get("/v1/shop/profile").await.json;
    json_patch::merge(&mut whole, &json!({ "name": " ", "colour": "#FE0", "locale": "DE_at" }));
    let saved = app.edit_profile(whole).await.is(200);
    assert_eq!(json!([saved["name"], saved["locale"]]), json!([null, "de-AT"]));
    assert!(app.get("/theme.css").await.text().contains("--brand: #ffee00; --on-brand: #000000;"));
}

#[tokio::test]
async fn what_could_break_a_page_or_a_mail_is_refused_by_field() {
    let app = TestApp::start().await;
    for (member, value) in [
        ("colour", "red"),
        ("colour", "#fff;} body{"),
        ("terms_url", "javascript:alert(1)"),
        ("terms_url", "www.example.org/terms"),
        ("privacy_url", "https:privacy"),
        ("website_url", "https://example.org/\nx"),
        ("contact_email", "a@example.org\r\nBcc: b@example.org"),
        ("contact_phone", "ask"),
        ("locale", "pt"),
        ("name", &"n".repeat(201)),
    ] {
        app.edit_profile(json!({ member: value })).await.fault_at(&format!("/{member}"));
    }
    assert_eq!(app.get("/v1/shop/profile").await["etag"], "\"1\"");
}
