use std::collections::BTreeSet;

use super::*;

fn message(api: &Api, show: &str, action: &str) -> Call {
    let body = json!({ "subject": "Late\r\nBcc: b@example.org", "text": "At <b>eight</b>.\r\n\r\nSorry." });
    api.post(format!("/v1/shows/{show}/messages{action}"), body).admin()
}

async fn progress(shop: &Shop) -> Value {
    let sent = &shop.list(&format!("/v1/shows/{}/messages", shop.show)).await[0];
    json!([sent["recipients"], sent["waiting"], sent["failed"]])
}

#[tokio::test]
async fn each_order_with_a_valid_ticket_gets_one_however_often_it_is_asked() {
    let shop = Shop::open().await;
    shop.sold(1, buyer("a@example.org")).await;
    shop.sold(2, json!({})).await;
    refund(&shop.sold(3, buyer("refunded@example.org")).await, json!({ "all": true }))
        .await
        .is(201);
    shop.unpaid(&[4]).await;
    let erased = shop.sold(5, buyer("erased@example.org")).await;
    shop.sold(6, buyer("A@example.org")).await;
    shop.paid_order(&shop.show().await, &[1]).await;
    shop.mail().await;

    let preview = message(&shop, &shop.show, "/preview").await.is(200);
    assert_eq!(json!([preview["recipients"], preview["without_email"]]), json!([3, 1]));
    assert!(preview.str("html").contains("At &lt;b&gt;eight&lt;/b&gt;.</p>"));
    message(&shop, &shop.show, "").await.refused_with(400, "idempotency_key_required");
    let twice = at_once([0, 1].map(|_| message(&shop, &shop.show, "").key("k")));
    let answers = shop.database.collide("messages", 2, twice).await;
    assert!(answers[0].status == 201 && answers[0].json == answers[1].json);
    assert_eq!(progress(&shop).await, json!([3, 3, 0]));

    erased.post("erase", json!({})).admin().await.is(200);
    shop.inbox.refuse_with(Some(451));
    shop.run_jobs().await;
    assert_eq!(progress(&shop).await, json!([3, 0, 2]));
    shop.inbox.refuse_with(None);
    shop.advance_seconds(5);
    let mails = shop.mail().await;
    assert_eq!(recipients(&mails), ["A@example.org", "a@example.org"]);
    assert_eq!(
        (&*mails[0].subject, progress(&shop).await),
        ("Late  Bcc: b@example.org", json!([3, 0, 0]))
    );
    assert!(
        mails[0].text.starts_with("At <b>eight</b>.") && mails[0].text.contains("27 March 2099")
    );
}

#[tokio::test]
async fn a_test_goes_to_one_address_and_tells_what_went_wrong() {
    let shop = Shop::open().await;
    shop.bought(&[1]).await;
    let test = |api: &Api, to| {
        message(api, &shop.show, "/test")
            .json(json!({ "subject": "Late", "text": "Sorry.", "to": to }))
    };
    test(&shop, " me@example.org").await.is(204);
    assert_eq!(recipients(&shop.mail().await), ["me@example.org"]);
    test(&shop, "me").await.fault_at("/to");
    shop.inbox.refuse_with(Some(550));
    assert!(test(&shop, "me@example.org").await.is(409).str("detail").contains("over its quota"));
    let without_mail = shop.restarted_with(&["--smtp-url", "--mail-from"]).await;
    message(&without_mail, &shop.show, "").new_key().await.refused_with(409, "wrong_state");
}

#[tokio::test]
async fn tickets_pass_a_message_that_is_stuck_and_a_crash_misses_nobody() {
    let (app, _stripe, inbox) = TestApp::with_providers(Database::new().await).await;
    let show = app.show().await;
    for seat in 1..=20 {
        app.paid_order(&show, &[seat]).await;
    }
    app.run_jobs().await;
    inbox.take();
    message(&app, &show, "").new_key().await.is(201);

    inbox.hang_on(Some("Late"));
    let flags = Vec::from_iter(app.flags.iter().map(String::as_str));
    let mut process = Process::serve(&app.database, &flags).await;
    eventually("all of its senders hang", async || inbox.count() >= 8).await;
    app.paid_order(&show, &[21]).await;
    eventually("the tickets", async || inbox.count() >= 9).await;
    process.child.kill().await.unwrap();
    let mut mails = inbox.take();
    assert!(mails.len() == 9 && mails.pop().unwrap().subject.starts_with("Your tickets"));

    inbox.hang_on(None);
    app.advance_seconds(600);
    app.run_jobs().await;
    mails.extend(inbox.take().into_iter().filter(|mail| mail.subject.starts_with("Late")));
    let id =
        |mail: &Mail| mail.raw.lines().find(|it| it.starts_with("Message-ID")).map(String::from);
    // The eight in flight come again, under the ids that they had.
    assert_eq!((mails.len(), BTreeSet::from_iter(mails.iter().map(id)).len()), (28, 20));
}
