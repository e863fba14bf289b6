use super::*;

fn recover(api: &Api, email: &str) -> Call {
    api.post("/v1/orders/recover", json!({ "email": email }))
}

#[tokio::test]
async fn one_mail_has_the_links_of_that_addresss_coming_orders_and_no_others() {
    let shop = Shop::open().await;
    let soon = json!({ "starts_at": shop.ctx.db.clock.now().plus_seconds(600) });
    shop.paid_order(&shop.show_with(soon, grid(1, 1)).await, &[1]).await;
    let mine = [
        shop.sold(1, buyer("ada@example.org")).await,
        shop.sold(2, buyer("ADA@example.org")).await,
    ];
    refund(&shop.sold(3, buyer("ada@example.org")).await, json!({ "all": true })).await.is(201);
    shop.unpaid(&[4]).await;
    shop.sold(5, buyer("kim@example.org")).await;
    shop.advance_seconds(3600);
    shop.mail().await;

    // The last two are `kim` to a plain change of case.
    for stranger in ["bob@example.org", "", "%", "kım@example.org", "\u{212a}im@example.org"] {
        assert!(recover(&shop, stranger).await.is(202).bytes.is_empty());
    }
    assert!(recover(&shop, " Ada@Example.org ").await.is(202).bytes.is_empty());
    let mails = shop.mail().await;
    assert_eq!(recipients(&mails), ["ada@example.org"]);
    let tokens =
        Vec::from_iter(mails[0].text.lines().filter_map(|it| Some(it.split_once("/order#")?.1)));
    assert_eq!(tokens.len(), 2);
    for (order, token) in mine.iter().zip(tokens) {
        shop.get(&order.path).by(token).await.is(200);
    }
    let in_german = json!({ "email": "ada@example.org", "locale": "de" });
    shop.post("/v1/orders/recover", in_german).await.is(202);
    assert_eq!(shop.mail().await[0].text.matches("März 2099").count(), 2);
}

#[tokio::test]
async fn an_address_gets_three_a_day_whichever_replicas_are_asked() {
    let shop = Shop::open().await;
    shop.bought(&[1]).await;
    let replica = shop.replica().await;
    let flood = (0..8).map(|n| match n % 2 {
        0 => recover(&shop, "ada@example.org"),
        _ => recover(&replica, "ADA@example.org"),
    });
    let answers = shop.database.collide("recoveries", 8, at_once(flood)).await;
    assert_eq!((sorted_statuses(&answers), shop.mail().await.len()), (vec![202; 8], 3));
    for (hours, mails) in [(23, 0), (1, 1)] {
        shop.advance_seconds(hours * 3600);
        recover(&shop, "ada@example.org").await.is(202);
        assert_eq!(shop.mail().await.len(), mails);
    }
}
