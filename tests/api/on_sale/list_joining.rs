//! Joining the waiting list, and being erased from it.

use super::*;

async fn full_house() -> (Shop, Order) {
    let shop = Shop::with(json!({ "waiting_list": true, "max_seats_per_buyer": 6 })).await;
    let order = shop.paid_order(&shop.show, &[1, 2, 3, 4, 5, 6]).await;
    shop.mail().await;
    (shop, order)
}

fn confirm(waiter: &Waiter) -> Call {
    waiter.api.post(format!("{}/confirm", waiter.path), json!({})).by(&waiter.token)
}

#[tokio::test]
async fn an_entry_counts_once_confirmed_and_a_stranger_cannot_change_it_then() {
    let (shop, order) = full_house().await;
    let ask = |wish| join(&shop, &shop.show, "kim@example.org", wish);
    assert!(ask(json!({ "quantity": 1, "locale": "de" })).await.is(202).bytes.is_empty());
    ask(party(2)).await.is(202);
    let mails = shop.mail().await;
    assert!(
        mails[0].subject.starts_with("Bitte bestätigen Sie") && mails[0].text.contains("2 Plätze")
    );
    let kim = Waiter::from_link(&shop, &mails[0].text);
    refund_ticket(&order, 0).await.await.is(201);
    for _ in 0..2 {
        assert_eq!(confirm(&kim).await.is(200)["status"], "waiting");
    }

    join(&shop, &shop.show, "KIM@example.org", party(1)).await.is(202);
    let mails = shop.mail().await;
    let again = mails.iter().find(|mail| mail.to == ["kim@example.org"]).unwrap();
    assert_eq!(Waiter::from_link(&shop, &again.text).path, kim.path);
    assert_eq!(kim.read().await["quantity"], 2);
    assert_eq!(ask(party(3)).admin().await.is(201)["quantity"], 3);
    assert_eq!(shop.list(&format!("/v1/shows/{}/waiting-list", shop.show)).await.len(), 1);
}

#[tokio::test]
async fn a_buyer_who_has_their_limit_is_told_so_on_confirming() {
    let (shop, _) = full_house().await;
    join(&shop, &shop.show, "ada@example.org", party(1)).await.is(202);
    confirm(&Waiter::from_link(&shop, &shop.mail().await[0].text))
        .await
        .refused_with(409, "buyer_limit");
}

#[tokio::test]
async fn an_entry_that_is_never_confirmed_gets_no_offer_and_goes() {
    let shop = Shop::with(json!({ "waiting_list": true })).await;
    join(&shop, &shop.show, "kim@example.org", party(2)).await.is(202);
    let kim = Waiter::from_link(&shop, &shop.mail().await[0].text);
    shop.after(2 * 86_400).await;
    assert_eq!([kim.status().await, shop.seats().await], ["unconfirmed", "aaaaaa"]);
    shop.after(1).await;
    confirm(&kim).await.refused_with(404, "not_found");
}

#[tokio::test]
async fn an_address_cannot_be_flooded_over_any_number_of_shows_and_replicas() {
    let (shop, _) = full_house().await;
    let shows =
        [shop.show.clone(), shop.show_with(json!({ "waiting_list": true }), grid(1, 1)).await];
    let replica = shop.restarted_with(&[]).await;
    let ask = |n: usize| {
        join(
            [&*shop, &replica][n / 4],
            &shows[n % 2],
            ["kim@example.org", "KIM@example.org", "kim+2@example.org"][n % 3],
            party(2),
        )
    };
    let answers = shop.database.collide("recoveries", 8, at_once((0..8).map(ask))).await;
    let mails = shop.mail().await;
    assert_eq!((sorted_statuses(&answers), mails.len()), (vec![202; 8], 3));
    for show in &shows {
        assert!(shop.list(&format!("/v1/shows/{show}/waiting-list")).await.len() <= 2);
    }
    confirm(&Waiter::from_link(&shop, &mails[0].text)).await.is(200);
    ask(0).await.is(202);
    assert_eq!(shop.mail().await.len(), 1);
}

#[tokio::test]
async fn one_network_address_cannot_fill_the_list_under_many_names() {
    let shop = Shop::with(
        json!({ "waiting_list": true, "max_seats_per_cart": 2, "max_unpaid_per_address": 4 }),
    )
    .await;
    let limited = shop.restarted_with(&["--rate-limit=50"]).await;
    let ask = |name| join(&limited, &shop.show, &format!("{name}@example.org"), party(2));
    let answers = shop.database.collide("recoveries", 4, at_once((0..4).map(ask))).await;
    assert_eq!(sorted_statuses(&answers), [202, 202, 429, 429]);
    ask(answers.iter().position(|answer| answer.status == 202).unwrap()).await.is(202);
}

#[tokio::test]
async fn a_wish_that_could_never_be_met_is_refused() {
    let (shop, _) = full_house().await;
    let faults = [
        ("kim", party(2), "/email"),
        ("kim@example.org", party(0), "/quantity"),
        ("kim@example.org", party(7), "/quantity"),
        (
            "kim@example.org",
            json!({ "quantity": 1, "accessible_quantity": 2 }),
            "/accessible_quantity",
        ),
        ("kim@example.org", json!({ "quantity": 1, "category": "Box" }), "/category"),
        ("kim@example.org", json!({ "quantity": 1, "any_date": true }), "/any_date"),
    ];
    for (email, wish, pointer) in faults {
        join(&shop, &shop.show, email, wish).await.fault_at(pointer);
    }
    let ask = |api: &Api, show: &str| join(api, show, "kim@example.org", party(2));
    ask(&shop, &shop.show().await).await.refused_with(409, "wrong_state");
    let without_mail = shop.restarted_with(&["--smtp-url", "--mail-from"]).await;
    ask(&without_mail, &shop.show).await.refused_with(409, "wrong_state");
    let early = json!({ "waiting_list": true, "sales_start": "2098-01-01T10:00:00" });
    ask(&shop, &shop.show_with(early, grid(1, 2)).await).await.refused_with(409, "not_on_sale");
    shop.cancel_show().await.is(200);
    ask(&shop, &shop.show).admin().await.refused_with(409, "not_on_sale");
}

#[tokio::test]
async fn erasing_a_buyer_takes_them_off_every_list_and_frees_their_offers() {
    let (shop, order) = full_house().await;
    let other = shop.show_with(json!({}), grid(1, 2)).await;
    let entries = [
        Waiter::added(&shop, &shop.show, "ADA", party(2)).await,
        Waiter::added(&shop, &other, "ada", party(2)).await,
    ];
    let kim = Waiter::added(&shop, &shop.show, "kim", party(2)).await;
    shop.cart(&other).await.hold(&[1]).await.is(409);

    order.edit(json!({ "buyer": { "email": "moved@example.org" } })).await.is(200);
    order.post("erase", json!({})).admin().await.is(200);
    for entry in entries {
        entry.read().await.refused_with(404, "not_found");
    }
    assert_eq!([kim.status().await, shop.states(&other).await], ["waiting", "aa"]);
    assert!(!shop.get("/v1/carts").admin().await.text().contains("ada@"));
    assert_eq!(
        Vec::from_iter(shop.mail().await.into_iter().flat_map(|mail| mail.to)),
        ["kim@example.org"]
    );
}
