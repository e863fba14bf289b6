//! Mail servers that are strict, slow or unwilling.

use super::shop::*;
use crate::support::smtp::Mail;

async fn mail_through(app: &TestApp, shop: &Shop, seat: i64) -> Mail {
    app.paid_order(&shop.show, &[seat]).await;
    app.run_jobs().await;
    shop.inbox.only("Your tickets")
}

fn with_password(shop: &Shop, query: &str) -> String {
    format!("--smtp-url={}{query}", shop.inbox.url.replace("//", "//box:hunter2@"))
}

#[tokio::test]
async fn ehlo_names_the_site_if_it_has_a_domain_and_else_the_senders() {
    let shop = Shop::open().await;
    assert_eq!(mail_through(&shop, &shop, 1).await.connection.hello, "tickets.example.org");
    let sites = ["--public-url", "--public-url=http://192.0.2.1", "--public-url=http://localhost"];
    for (seat, site) in (2..).zip(sites) {
        let app =
            shop.restarted_with(&[site, "--stripe-secret-key", "--stripe-webhook-secret"]).await;
        assert_eq!(mail_through(&app, &shop, seat).await.connection.hello, "example.org");
    }
}

#[tokio::test]
async fn a_password_goes_over_starttls_where_that_is_offered() {
    let shop = Shop::open().await;
    shop.inbox.offer_starttls();
    let app = shop.restarted_with(&[&with_password(&shop, "")]).await;
    let connection = mail_through(&app, &shop, 1).await.connection;
    assert!(connection.encrypted && connection.logged_in);
}

#[tokio::test]
async fn a_password_that_may_go_in_clear_is_warned_of_at_the_start() {
    let shop = Shop::open().await;
    for (query, warns) in [("", true), ("?tls=required", false)] {
        let log = shop.as_process(&[&with_password(&shop, query)]).await.log();
        assert_eq!(log.contains("password is sent in clear"), warns, "{log}");
        assert!(!log.contains("hunter2"));
    }
}

#[tokio::test]
async fn a_550_waits_for_staff_and_a_refused_login_is_tried_again() {
    let shop = Shop::open().await;
    for (seat, (status, gives_up)) in (1..).zip([(550, true), (530, false)]) {
        shop.inbox.refuse_with(Some(status));
        shop.paid_order(&shop.show, &[seat]).await;
        shop.run_jobs().await;
        let job = shop.list("/v1/jobs").await.pop().unwrap();
        assert_eq!(job["run_at"].is_null(), gives_up, "{job}");
    }
}

#[tokio::test]
async fn a_domain_with_an_umlaut_is_spelt_as_dns_spells_it() {
    let shop = Shop::open().await;
    let cart = shop.cart(&shop.show).await;
    cart.hold(&[1]).await.is(200);
    let buyer = json!({ "buyer": { "email": "lena@bücher.example" } });
    let order = cart.post("checkout", buyer).if_match("*").new_key().await.is(201);
    let pay =
        shop.post(format!("/v1/orders/{}/payments", order.str("id")), json!({ "method": "test" }));
    pay.by(&cart.token).new_key().await.is(201);
    shop.run_jobs().await;
    assert_eq!(shop.inbox.only("Your tickets").to, ["lena@xn--bcher-kva.example"]);
}

#[tokio::test]
async fn mails_share_a_connection() {
    let shop = Shop::open().await;
    for seat in 1..=3 {
        assert_eq!(mail_through(&shop, &shop, seat).await.connection.number, 0);
    }
}

#[tokio::test]
async fn the_related_part_names_its_type() {
    let shop = Shop::open().await;
    let raw = mail_through(&shop, &shop, 1).await.raw;
    let header = raw.split_once("multipart/related").unwrap().1.split("\r\n\r\n").next().unwrap();
    assert!(header.contains("type=\"text/html\""), "{header}");
}

#[tokio::test]
async fn a_title_that_looks_like_an_encoded_word_stays_as_it_is() {
    let shop = Shop::with(json!({ "title": "=?utf-8?q?x?=" })).await;
    let subject = mail_through(&shop, &shop, 1).await.subject;
    assert!(subject.contains("for =?utf-8?q?x?= ("), "{subject}");
}

#[tokio::test]
async fn a_slow_relay_gets_a_mail_once_although_another_replica_is_a_minute_ahead() {
    let shop = Shop::open().await;
    shop.paid_order(&shop.show, &[1]).await;
    let claimed_until = async || {
        let mut conn = shop.ctx.db.read().await.unwrap();
        conn.sql("SELECT run_at FROM jobs").value::<i64>().await.unwrap()
    };
    let (mut gate, ahead) = (shop.inbox.hold(), shop.replica().await);
    ahead.advance_seconds(60);
    tokio::join!(shop.run_jobs(), async {
        gate.reached().await;
        for _ in 0..6 {
            ahead.run_jobs().await;
            assert_eq!(shop.inbox.count(), 1);
            let before = claimed_until().await;
            shop.advance_seconds(20);
            ahead.advance_seconds(20);
            skip_seconds(20).await;
            eventually("renewed", async || claimed_until().await > before).await;
        }
        gate.open();
    });
    shop.after(3600).await;
    shop.inbox.only("Your tickets");
}

#[tokio::test]
async fn one_slow_mail_holds_up_no_other() {
    let shop = Shop::open().await;
    let show = shop.show().await;
    for seat in 1..=20 {
        shop.paid_order(&show, &[seat]).await;
    }
    let gate = shop.inbox.hold();
    tokio::join!(shop.run_jobs(), async {
        eventually("sent the others", async || shop.inbox.count() >= 20).await;
        assert!(shop.list("/v1/jobs").await.is_empty(), "they waited for its timeout");
        gate.open();
    });
    assert_eq!(shop.inbox.take().len(), 20);
}
