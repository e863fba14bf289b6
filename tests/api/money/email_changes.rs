//! Whoever has an order's link can change its address, but not unseen.

use super::shop::*;

fn change_to(order: &Order, email: &str) -> Call {
    let edit = json!({ "buyer": { "email": email } });
    order.api.patch(&order.path, edit).by(&order.token).if_match("*")
}

#[tokio::test]
async fn the_old_address_is_told_without_the_link_and_staff_see_the_change() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    change_to(&order, "ADA@example.org").await.is(200);
    change_to(&order, "eve@example.org").await.is(200);
    shop.run_jobs().await;
    let notice = shop.inbox.only("Your email address for The Tempest was changed");
    assert_eq!(notice.to, ["ADA@example.org"]);
    assert!(!notice.text.contains(PUBLIC_URL) && !notice.html.contains(PUBLIC_URL));

    change_to(&order, "ada@example.org").by(&shop.staff_key("seller").await).await.is(200);
    let at = shop.ctx.db.clock.now();
    let changes = json!([
        { "previous_email": "ADA@example.org", "changed_at": at, "changed_by": null },
        { "previous_email": "eve@example.org", "changed_at": at, "changed_by": "a seller" },
    ]);
    assert_eq!(order.read().await["email_changes"], changes);
    assert_eq!(order.post("erase", json!({})).admin().await.is(200)["email_changes"], json!([]));
}

#[tokio::test]
async fn many_changes_neither_hide_the_first_address_nor_flood_the_others() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    for number in 0..15 {
        change_to(&order, &format!("eve{number}@example.org")).await.is(200);
    }
    shop.run_jobs().await;
    let changes = order.read().await["email_changes"].as_array().unwrap().clone();
    assert_eq!((changes.len(), shop.inbox.take().len()), (10, 10));
    assert_eq!(changes[0]["previous_email"], "ada@example.org");
}

#[tokio::test]
async fn the_owner_is_found_by_the_old_address_and_gets_it_back_with_the_new_tickets() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    change_to(&order, "eve@example.org").await.is(200);
    assert_eq!(shop.list("/v1/orders?q=ada@example.org").await[0]["id"], order.id);

    let resend = |body| order.post("resend", body).admin();
    for bad in [json!({ "email": "ada@example.org" }), json!({ "reissue": true, "email": "ada" })] {
        assert_eq!(resend(bad).await.is(422)["errors"][0]["pointer"], "/email");
    }
    resend(json!({ "reissue": true, "email": "ada@example.org" })).await.is(200);
    change_to(&order, "eve@example.org").await.is(401);
    shop.run_jobs().await;
    let mut with_link = shop.inbox.take();
    with_link.retain(|mail| mail.text.contains(PUBLIC_URL));
    assert_eq!(Vec::from_iter(with_link.iter().flat_map(|mail| &mail.to)), ["ada@example.org"]);
    assert!(with_link[0].text.contains("have been reissued"));

    for (email, left) in [(json!(null), json!("ada@example.org")), (json!(""), json!(null))] {
        let reissued = resend(json!({ "reissue": true, "email": email })).await.is(200);
        assert_eq!(reissued["buyer"]["email"], left);
    }
}
