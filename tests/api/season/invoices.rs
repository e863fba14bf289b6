use super::*;

/// Each document's kind, as its first letter, with its number and total.
async fn documents(order: &Order) -> Vec<String> {
    let describe = |it: &Value| {
        format!("{}{} {}", &it["kind"].as_str().unwrap()[..1], it["number"], it["total"])
    };
    order.read().await["invoices"].as_array().unwrap().iter().map(describe).collect()
}

#[tokio::test]
async fn a_school_pays_in_two_parts_and_its_invoice_never_changes() {
    let shop = Shop::with(json!({ "tax_basis_points": 700 })).await;
    let seller = json!({ "name": "Old Mill", "legal_name": "Old Mill Ltd", "tax_number": "GB1", "payment_details": "IBAN GB00" });
    shop.edit_profile(seller).await.is(200);
    assert_eq!(shop.get("/v1/shop/profile").await["payment_details"], Value::Null);
    assert_eq!(shop.get("/v1/shop/profile").admin().await["payment_details"], "IBAN GB00");
    let other = shop.date(1, 1190, json!({ "tax_basis_points": 1900 })).await;
    let cart = shop.basket(&[&shop.show, &other], 1).await;
    let checkout = json!({ "locale": "de", "buyer": { "email": "office@example.org" } });
    let order = cart.order_by(cart.check_out().json(checkout)).await;

    let due_at = shop.ctx.db.clock.now().plus_seconds(30 * 86_400);
    let body =
        json!({ "billing_address": "Weirbridge School", "due_at": due_at, "tell_buyer": true });
    let issue = || order.invoice().json(body.clone()).key("k");
    let invoice = issue().await.is(201);
    let taxes = json!([
        { "tax_basis_points": 700, "amount": 2500, "tax": 164 },
        { "tax_basis_points": 1900, "amount": 1190, "tax": 190 },
    ]);
    assert_eq!((&invoice["taxes"], &invoice["amount_due"]), (&taxes, &json!(3690)));
    assert_eq!((&invoice["seller"]["name"], invoice.str("locale")), (&json!("Old Mill Ltd"), "de"));
    assert!(shop.mail().await[0].text.contains("IBAN GB00"));
    order.invoice().await.refused_with(409, "nothing_to_invoice");

    for part in [2000, 1690] {
        shop.after(10 * 86_400).await;
        order.transfer(part).await.is(201);
    }
    shop.edit_profile(json!({ "legal_name": "New Mill Ltd" })).await.is(200);
    shop.edit_show(&other, json!({ "title": "Renamed" })).await.is(200);
    order.post("erase", json!({})).admin().await.is(200);
    assert_eq!(
        (status(&order).await, documents(&order).await),
        ("paid".into(), vec!["i1 3690".into()])
    );
    let path = invoice.header("location").unwrap();
    assert_eq!(shop.get(path).by(&order.token).await.is(200).json, invoice.json);
    assert_eq!(shop.list("/v1/invoices?number=1").await, [invoice.json]);
    shop.audit().await;
}

#[tokio::test]
async fn a_refund_gets_one_credit_note_however_often_it_is_tried() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1, 2]).await;
    assert_eq!(order.invoice().await.is(201)["due_at"], Value::Null);
    let body = json!({ "ticket_ids": [order.read().await["tickets"][0]["id"]] });
    let tries = ["k", "k", "k", "other"].map(|key| refund(&order, body.clone()).key(key));
    shop.database.collide("refunds", 2, at_once(tries)).await;
    shop.run_jobs().await;
    // Money that comes back, and is sent again, lowers no line.
    shop.stripe.end_last_refund("failed");
    shop.deliver().await;
    refund(&order, json!({ "amount": 2500, "method": "transfer" })).await.is(201);
    assert_eq!(documents(&order).await, ["i1 5000", "c1 -2500"]);

    let note = shop.list("/v1/invoices?kind=credit_note").await.remove(0);
    assert_eq!(
        (&note["corrects"], &note["lines"][0]["ticket"]["label"]),
        (&json!([1]), &json!("Row 1, seat 1"))
    );
    let mut events = shop.events(&format!("order_id={}", order.id)).await;
    events.retain(|event| event["details"]["invoice_id"].is_string());
    assert_eq!(texts(&events, "type"), ["invoice.issued", "credit_note.issued"]);
    shop.audit().await;
}

#[tokio::test]
async fn whatever_ends_an_unpaid_order_credits_it() {
    let shop = Shop::open().await;
    for (ending, number) in
        ["cancel", "reopen", "expire", "cancel the show", "comp"].into_iter().zip(1..)
    {
        let show = shop.show().await;
        let order = shop.order(&show, &[1]).await;
        order.invoice().await.is(201);
        match ending {
            "comp" => _ = order.pay("comp").admin().await.is(201),
            "expire" => shop.after(900).await,
            "cancel the show" => _ = shop.cancel(&show).await.is(200),
            action => _ = order.post(action, json!({})).await.is(200),
        }
        shop.run_jobs().await;
        assert_eq!(
            documents(&order).await,
            [format!("i{number} 2500"), format!("c{number} -2500")],
            "{ending}"
        );
        order.invoice().await.is(409);
        shop.audit().await;
    }
}

#[tokio::test]
async fn waiving_a_rise_that_was_never_invoiced_credits_nothing_and_a_lower_tax_is_credited() {
    let shop = Shop::with(json!({ "tax_basis_points": 1900 })).await;
    let (dear, reduced) = (
        shop.date(1, 4000, json!({})).await,
        shop.date(2, 2500, json!({ "tax_basis_points": 700 })).await,
    );
    let order = shop.paid_order(&shop.show, &[1, 2]).await;
    let tickets = order.read().await["tickets"].clone();
    order.invoice().await.is(201);
    let reprice = |index: usize, show: &str| {
        let body = json!({ "ticket_id": tickets[index]["id"], "show_id": show, "seat_id": 1, "reprice": true });
        order.post("exchanges", body).admin()
    };
    reprice(0, &dear).await.is(200);
    refund(&order, json!({ "amount": 1500 })).await.is(201);
    assert_eq!(documents(&order).await, ["i1 5000"]);
    reprice(1, &reduced).await.is(200);
    let note = shop.list("/v1/invoices?kind=credit_note").await.remove(0);
    assert_eq!((&note["total"], &note["tax"]), (&json!(0), &json!(164 - 399)));
    shop.audit().await;
}

#[tokio::test]
async fn a_move_needs_no_document_a_dearer_ticket_an_invoice_and_no_credit_exceeds_what_was_invoiced()
 {
    let shop = Shop::open().await;
    let (dear, cheap) = (shop.date(1, 4000, json!({})).await, shop.date(2, 1000, json!({})).await);
    let order = shop.paid_order(&shop.show, &[1]).await;
    order.invoice().await.is(201);
    let ticket_id = order.read().await["tickets"][0]["id"].clone();
    let exchange = async |show: &str, seat_id, reprice| {
        let body = json!({ "ticket_id": ticket_id, "show_id": show, "seat_id": seat_id, "reprice": reprice });
        order.post("exchanges", body).admin().await.is(200)
    };
    exchange(&dear, 1, false).await;
    order.invoice().await.refused_with(409, "nothing_to_invoice");
    exchange(&dear, 2, true).await;
    assert_eq!(order.invoice().await.is(201)["amount_due"], 1500);
    exchange(&cheap, 1, true).await;
    exchange(&dear, 1, true).await;
    order.pay("test").await.is(201);
    refund(&order, json!({ "amount": 3500 })).await.is(201);
    refund(&order, json!({ "all": true })).await.is(201);
    assert_eq!(documents(&order).await, ["i1 2500", "i2 1500", "c1 -3000", "c2 -500", "c3 -500"]);
    shop.audit().await;
}
