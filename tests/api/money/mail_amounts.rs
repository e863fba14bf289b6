//! What mail says of fees, balances and refunds, and which shows it names.

use super::shop::*;
use crate::support::smtp::Mail;

/// The one mail that is waiting, which has each of `parts` as text and as HTML.
async fn told(shop: &Shop, subject: &str, parts: &[&str]) -> Mail {
    shop.run_jobs().await;
    let mail = shop.inbox.only(subject);
    for part in parts {
        assert!(mail.text.contains(part) && mail.html.contains(part), "{part}: {}", mail.text);
    }
    mail
}

async fn read_mail(shop: &Shop) {
    shop.run_jobs().await;
    shop.inbox.take();
}

async fn pay_part(order: &Order, method: &str, amount: i64) {
    order.post("payments", json!({ "method": method, "amount": amount })).admin().await.is(201);
}

async fn exchange(order: &Order, ticket: usize, mut change: Value) {
    change["ticket_id"] = order.read().await["tickets"][ticket]["id"].clone();
    order.post("exchanges", change).admin().await.is(200);
}

async fn with_types(ticket_fee: i64) -> Shop {
    let types = [("Adult", 2500), ("Child", 1000), ("Patron", 4000), ("Carer", 0)];
    let prices = types.map(
        |(name, amount)| json!({ "category": "Standard", "ticket_type": name, "amount": amount }),
    );
    Shop::with(json!({ "prices": prices, "ticket_fee": ticket_fee, "tax_basis_points": 2500 }))
        .await
}

fn as_type(ticket_type: &str) -> Value {
    json!({ "reprice": true, "ticket_type": ticket_type })
}

async fn paid_with_donation(shop: &Shop, seats: &[i64]) -> Order {
    let cart = shop.cart(&shop.show).await;
    cart.hold(seats).await.is(200);
    shop.patch(&cart.path, json!({ "donation": 500 })).by(&cart.token).if_match("*").await.is(200);
    let order = cart.order().await;
    order.pay("test").await.is(201);
    order
}

#[tokio::test]
async fn tickets_are_priced_with_their_fee_and_the_total_names_its_parts() {
    let shop = with_types(150).await;
    let order = paid_with_donation(&shop, &[1, 2]).await;
    let total = "Total: 58.00 EUR, including 3.00 EUR in booking fees, 5.00 EUR as a donation and \
                 10.60 EUR tax.";
    told(&shop, "Your tickets", &["Adult, 26.50 EUR (25.00 + 1.50 booking fee)", total]).await;
    exchange(&order, 1, as_type("Carer")).await;
    let mail = told(&shop, "new price", &["refunding 26.50 EUR the way that you paid"]).await;
    assert!(mail.text.lines().any(|line| line == "Carer, 0.00 EUR"), "{}", mail.text);

    shop.paid_order(&shop.show().await, &[1]).await;
    assert!(!told(&shop, "Your tickets", &["Total: 25.00 EUR."]).await.text.contains(" fee"));
}

#[tokio::test]
async fn a_dearer_ticket_says_how_to_pay_until_it_is_paid_or_waived() {
    let shop = with_types(0).await;
    let order = shop.paid_order(&shop.show, &[1]).await;
    read_mail(&shop).await;
    exchange(&order, 0, as_type("Patron")).await;
    let due = "15.00 EUR is still to pay. Your tickets are valid meanwhile. Pay by the link below";
    let mail = told(&shop, "new price", &["Patron, 40.00 EUR", due, "See and pay order"]).await;
    assert_eq!(mail.images.len(), 1);
    refund(&order, json!({ "amount": 500 })).await.is(201);
    told(&shop, "Less to pay for The Tempest", &["10.00 EUR is still to pay"]).await;
    order.pay("test").await.is(201);
    told(&shop, "Your payment", &["received 10.00 EUR", "Nothing is left to pay"]).await;
}

#[tokio::test]
async fn a_deposit_gives_the_due_date_and_each_part_goes_back_in_its_own_way() {
    let shop = Shop::open().await;
    let order = shop.unpaid(&[1, 2]).await;
    let deadline = shop.ctx.db.clock.now().plus_seconds(3 * 86_400);
    shop.move_deadline(&order, 3 * 86_400).await.is(200);
    pay_part(&order, "cash", 1000).await;
    let local = deadline.timestamp().in_tz("Europe/Berlin").unwrap();
    let due = format!("40.00 EUR is still to pay by {}.", local.strftime("%A, %-d %B %Y at %H:%M"));
    told(&shop, "Your payment", &["received 10.00 EUR", &due, "/order#"]).await;
    pay_part(&order, "transfer", 1500).await;
    read_mail(&shop).await;

    shop.after(3 * 86_400).await;
    let ways = ["collect your refund of 10.00 EUR", "will refund 15.00 EUR by bank transfer"];
    told(&shop, "Your refund", &["not paid in full in time", ways[0], ways[1]]).await;
}

#[tokio::test]
async fn a_cancelled_deposit_is_to_be_collected_but_not_that_of_a_revived_order() {
    let shop = Shop::open().await;
    let (cancelled, revived) = (shop.unpaid(&[1]).await, shop.unpaid(&[2]).await);
    pay_part(&cancelled, "terminal", 700).await;
    pay_part(&revived, "cash", 900).await;
    read_mail(&shop).await;
    cancelled.post("cancel", json!({})).admin().await.is(200);
    told(&shop, "Your refund", &["has been cancelled", "collect your refund of 7.00 EUR"]).await;

    shop.inbox.refuse_with(Some(451));
    shop.after(3600).await;
    shop.run_jobs().await;
    assert_eq!(statuses(&revived, "refunds").await, ["pending"]);
    revived.post("revive", json!({})).admin().await.is(200);
    shop.inbox.refuse_with(None);
    shop.after(60).await;
    assert_eq!((shop.inbox.count(), shop.list("/v1/jobs").await.len()), (0, 0));
}

#[tokio::test]
async fn each_refund_says_what_it_kept_and_how_it_was_paid_back() {
    let shop = with_types(150).await;
    let order = paid_with_donation(&shop, &[1, 2]).await;
    read_mail(&shop).await;
    let tickets = order.read().await["tickets"].clone();
    let first = json!({ "ticket_ids": [tickets[0]["id"]], "keep_fees": true, "method": "cash" });
    refund(&order, first).await.is(201);
    refund(&order, json!({ "ticket_ids": [tickets[1]["id"]], "method": "transfer" })).await.is(201);
    shop.run_jobs().await;
    let mails = shop.inbox.take();
    let about = |words| &mails.iter().find(|mail| mail.text.contains(words)).expect(words).text;
    let (kept, whole) = (about("25.00 EUR at the box office"), about("26.50 EUR by bank transfer"));
    assert!(kept.contains("Booking fees of 1.50 EUR are not refunded"), "{kept}");
    assert!(!whole.contains("Booking fees") && whole.contains("donation of 5.00 EUR stays"));
}

#[tokio::test]
async fn mail_names_the_shows_of_the_tickets_that_it_concerns() {
    let shop = Shop::open().await;
    let show = async |title, starts_at| {
        shop.show_with(json!({ "title": title, "starts_at": starts_at }), grid(1, 2)).await
    };
    let medea = show("Medea", "2099-04-01T19:00:00").await;
    let ajax = show("Ajax", "2099-04-02T19:00:00").await;
    let order = shop.paid_order(&shop.show, &[1, 2, 3]).await;
    exchange(&order, 0, json!({ "show_id": ajax, "seat_id": 1 })).await;
    exchange(&order, 1, json!({ "show_id": medea, "seat_id": 1 })).await;
    read_mail(&shop).await;
    exchange(&order, 2, json!({ "show_id": medea, "seat_id": 2 })).await;
    let both = "for Medea, Old Mill, on Wednesday, 1 April 2099 at 19:00, and for Ajax";
    let mail = told(&shop, "Your tickets for Medea and Ajax (", &[both]).await;
    assert!(!mail.text.contains("Tempest"));
    refund(&order, json!({ "amount": 300 })).await.is(201);
    told(&shop, "Your refund for Medea and Ajax (", &[both]).await;
    refund_ticket(&order, 2).await.await.is(201);
    assert!(!told(&shop, "Your refund for Medea (", &[]).await.text.contains("Ajax"));

    shop.post(format!("/v1/shows/{ajax}/cancel"), json!({})).admin().new_key().await.is(200);
    told(&shop, "Ajax has been cancelled", &["does not affect your tickets for Medea"]).await;
}

#[tokio::test]
async fn a_subject_tells_two_dates_of_one_title_apart() {
    let shop = Shop::open().await;
    let later = shop.show_with(json!({ "starts_at": "2099-03-28T15:00:00" }), grid(1, 1)).await;
    let order = shop.paid_order(&shop.show, &[1, 2]).await;
    read_mail(&shop).await;
    exchange(&order, 0, json!({ "show_id": later, "seat_id": 1 })).await;
    told(&shop, "The Tempest on 27 March at 19:30 and The Tempest on 28 March at 15:00", &[]).await;
}
