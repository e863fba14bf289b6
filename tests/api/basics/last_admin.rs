//! Somebody must be left who can make keys.

use boxoffice::context::settings::Settings;
use boxoffice::server::app::App;
use clap::Parser;

use crate::support::*;

#[tokio::test]
async fn of_two_admins_who_revoke_each_other_one_is_left() {
    let app = TestApp::start().await;
    let create = |role| app.post("/v1/keys", json!({ "name": "Someone", "role": role })).admin();
    let (ann, bob, seller) = (create("admin").await, create("admin").await, create("seller").await);
    let without_admin_key = ["serve", "--listen=127.0.0.1:0", "--database-url", &app.database.url];
    let server = App::new(
        Settings::parse_from(without_admin_key),
        app.ctx.db.clock.clone(),
        app.ctx.db.random.clone(),
    );
    let server = server.await.unwrap();
    let api = Api::at(format!("http://{}", server.address().unwrap()));
    let _stop = server.ctx.shutdown.clone().drop_guard();
    tokio::spawn(server.serve_requests());
    let revoke = |by: &Answer, key: &Answer| {
        api.post(format!("/v1/keys/{}/revoke", key.str("id")), json!({})).by(by.str("key"))
    };

    let race = at_once([revoke(&ann, &bob), revoke(&bob, &ann)]);
    let answers = app.database.collide("staff_keys", 2, race).await;
    assert_eq!(super::count(&answers, 200), 1);
    let (left, gone) = if answers[0].status == 200 { (&ann, &bob) } else { (&bob, &ann) };
    revoke(left, left).await.refused_with(409, "last_admin_key");
    revoke(left, gone).await.is(200);
    revoke(left, &seller).await.is(200);

    let mut command = boxoffice(&app.database);
    assert!(command.args(["keys", "revoke", left.str("id")]).status().await.unwrap().success());
    revoke(left, gone).await.is(401);
}
