//! Scans that the server decides, and what a door key may read.

use sha2::{Digest, Sha256};

use crate::support::*;

/// A show with one paid order of three seats, and a door key.
pub struct Night {
    pub app: TestApp,
    pub show: String,
    pub order: Order,
    pub key: String,
    pub codes: Vec<String>,
    pub ids: Vec<String>,
}

impl Night {
    pub async fn start() -> Night {
        let app = TestApp::start().await;
        let (show, key) = (app.show().await, app.staff_key("door").await);
        let order = app.paid_order(&show, &[1, 2, 3]).await;
        let tickets = &order.read().await["tickets"].clone();
        let (codes, ids) = (each(tickets, "code"), each(tickets, "id"));
        Night { app, show, order, key, codes, ids }
    }

    pub fn get(&self, path: &str) -> Call {
        self.app.get(format!("/v1/shows/{}/{path}", self.show)).by(&self.key)
    }

    pub fn post(&self, path: &str, body: Value) -> Call {
        self.app.post(format!("/v1/shows/{}/{path}", self.show), body).by(&self.key)
    }

    pub async fn scan(&self, code: &str, direction: &str) -> String {
        let scan = self.post("scans", json!({ "code": code, "direction": direction }));
        scan.await.is(200).str("result").to_owned()
    }

    pub async fn refund(&self, ticket: usize) {
        let refund = self.order.post("refunds", json!({ "ticket_ids": [self.ids[ticket]] }));
        refund.admin().await.is(201);
    }
}

pub fn each(items: &Value, member: &str) -> Vec<String> {
    texts(items.as_array().unwrap(), member).into_iter().map(String::from).collect()
}

#[tokio::test]
async fn rubbish_a_good_ticket_and_the_same_again() {
    let night = Night::start().await;
    let before = night.order.read().await;
    for rubbish in ["", " ", "#", "%", "' OR 1=1 --", "日本語", &"A".repeat(100_000)] {
        assert_eq!(night.scan(rubbish, "in").await, "unknown");
    }
    let first = night.post("scans", json!({ "code": night.codes[0] })).await.is(200);
    assert_eq!([&first["result"], &first["label"]], ["admitted", "Row 1, seat 1"]);
    night.app.advance_seconds(60);
    let again = night.post("scans", json!({ "code": night.codes[0] })).await.is(200);
    assert_eq!([&again["result"], &again["label"]], ["already_used", "Row 1, seat 1"]);
    assert_eq!(
        [&first["first_scanned_at"], &again["first_scanned_at"]],
        ["2031-01-01T12:00:00Z"; 2]
    );
    assert_eq!(again["admission"]["last_door"], "a door");
    assert_eq!(night.order.read().await["etag"], before["etag"]);

    assert_eq!(night.scan(&night.codes[0], "out").await, "scanned_out");
    assert_eq!(night.scan(&night.codes[0], "in").await, "admitted");
    let attendance = night.get("attendance").await.is(200).json;
    assert_eq!(attendance, json!({ "tickets": 3, "admitted": 1, "inside": 1, "conflicts": 0 }));
}

#[tokio::test]
async fn a_code_is_read_as_scanners_type_it() {
    let night = Night::start().await;
    let (code, url) = (&night.codes[0], &night.app.url);
    for typed in [
        format!("{url}/door#{code}"),
        format!("  {}\r\n", code.to_lowercase()),
        format!("HTTPSÖ--TICKETS.EXAMPLE-DOOR§{code}\t"),
    ] {
        assert_eq!(night.scan(&typed, "in").await, "admitted", "{typed}");
        assert_eq!(night.scan(&typed, "out").await, "scanned_out");
    }
}

#[tokio::test]
async fn a_retry_under_its_key_is_admitted_again() {
    let night = Night::start().await;
    let scan = || night.post("scans", json!({ "code": night.codes[0] })).key("once");
    assert_eq!(scan().await["result"], "admitted");
    let retry = scan().await;
    assert_eq!(
        (retry.str("result"), retry.header("idempotent-replayed")),
        ("admitted", Some("true"))
    );
}

#[tokio::test]
async fn nobody_leaves_who_has_not_come_in() {
    let night = Night::start().await;
    assert_eq!(night.scan(&night.codes[0], "out").await, "not_inside");
    assert_eq!(night.get("attendance").await["admitted"], 0);
}

#[tokio::test]
async fn an_unpaid_ticket_is_unknown() {
    let night = Night::start().await;
    let unpaid = night.app.order(&night.show, &[9]).await;
    let mut conn = night.app.ctx.db.read().await.unwrap();
    let ticket = conn.sql("SELECT id, code FROM tickets WHERE order_id = $1").bind(&unpaid.id);
    let (id, code): (String, String) = ticket.one().await.unwrap();
    drop(conn);
    assert_eq!(night.scan(&code, "in").await, "unknown");
    assert_eq!(night.post("scans", json!({ "ticket_id": id })).await["result"], "unknown");
    for list in ["door-list", "guests"] {
        assert!(!night.get(list).await.is(200).text().contains(&id));
    }
}

#[tokio::test]
async fn refunded_tickets_and_those_of_a_cancelled_show_are_void() {
    let night = Night::start().await;
    night.refund(0).await;
    assert_eq!(night.scan(&night.codes[0], "in").await, "void");
    night.post("cancel", json!({})).admin().new_key().await.is(200);
    assert_eq!(night.scan(&night.codes[1], "in").await, "void", "before any refund has run");
    assert!(!night.get("door-list").await.is(200).text().contains(r#""valid":true"#));
}

#[tokio::test]
async fn a_reissued_ticket_has_a_new_code_and_the_same_history() {
    let night = Night::start().await;
    night.scan(&night.codes[0], "in").await;
    let order = night.order.post("resend", json!({ "reissue": true })).admin().await.is(200);
    let codes = each(&order["tickets"], "code");
    assert_eq!(night.scan(&night.codes[1], "in").await, "unknown");
    assert_eq!(night.scan(&codes[0], "in").await, "already_used");
    assert_eq!(night.scan(&codes[1], "in").await, "admitted");
}

#[tokio::test]
async fn a_moved_ticket_admits_only_at_its_new_show_which_can_be_deleted_once_it_has_left() {
    let night = Night::start().await;
    let other = night.app.show().await;
    let move_to = |show: &str| {
        let exchange = json!({ "ticket_id": night.ids[0], "seat_id": 20, "show_id": show });
        night.order.post("exchanges", exchange).admin()
    };
    move_to(&other).await.is(200);
    let scan = json!({ "code": night.codes[0] });
    let here = night.post("scans", scan.clone()).await;
    assert_eq!([here.str("result"), here.str("show_id")], ["wrong_show", &other]);
    let there = night.app.post(format!("/v1/shows/{other}/scans"), scan).by(&night.key).await;
    assert_eq!(there["result"], "admitted");

    move_to(&night.show).await.is(200);
    assert_eq!(night.scan(&night.codes[0], "in").await, "admitted");
    night.app.delete(format!("/v1/shows/{other}")).admin().if_match("*").await.is(204);
    night.app.audit().await;
}

#[tokio::test]
async fn a_guest_is_found_by_name_or_reference_and_admitted() {
    let night = Night::start().await;
    let buyer = json!({ "buyer": { "name": "Jörg Straße", "email": "secret@example.org" } });
    let order = night.app.patch(&night.order.path, buyer).admin().if_match("*").await.is(200);
    night.app.paid_order(&night.show, &[7]).await;
    let reference = order.str("reference").to_lowercase();
    for (q, found) in
        [("JÖRG", 3), ("strasse", 3), (&reference, 3), ("ada b", 1), ("secret@", 0), ("%25", 0)]
    {
        let guests = night.get(&format!("guests?q={q}")).await.is(200);
        assert_eq!(guests["items"].as_array().unwrap().len(), found, "{q}");
    }
    let removal = json!({ "buyer": { "email": null } });
    night.app.patch(&night.order.path, removal).admin().if_match("*").await.is(200);
    for (q, found) in [("JÖRG", 3), ("@example", 0)] {
        let guests = night.get(&format!("guests?q={q}")).await.is(200);
        assert_eq!(guests["items"].as_array().unwrap().len(), found, "{q}");
    }
    let id = &night.get("guests?q=ada%20b").await["items"][0]["ticket_id"].clone();
    assert_eq!(night.post("scans", json!({ "ticket_id": id })).await["result"], "admitted");
    assert_eq!(night.get("guests?q=ada%20b").await["items"][0]["inside"], true);
}

#[tokio::test]
async fn a_door_key_gets_hashes_but_no_code_or_address() {
    let night = Night::start().await;
    let list = night.get("door-list").await.is(200);
    let hash = hex::encode(&Sha256::digest(&night.codes[0])[..16]);
    assert!(each(&list["items"], "code_hash").contains(&hash));
    let verdict = night.post("scans", json!({ "ticket_id": night.ids[0] })).await.is(200);
    for text in [list.text(), verdict.text(), night.get("guests").await.is(200).text()] {
        assert!(
            !text.contains('@') && !night.codes.iter().any(|code| text.contains(code)),
            "{text}"
        );
    }
}

#[tokio::test]
async fn the_door_list_is_paged_and_its_tag_follows_tickets_but_not_scans() {
    let night = Night::start().await;
    let first = night.get("door-list?limit=2").await.is(200);
    let rest = night.get(&format!("door-list?cursor={}", first.str("next_cursor"))).await.is(200);
    assert_eq!(
        [each(&first["items"], "ticket_id"), each(&rest["items"], "ticket_id")].concat().len(),
        3
    );

    let list = night.get("door-list").await;
    let again = || night.get("door-list").header("if-none-match", list.header("etag").unwrap());
    night.scan(&night.codes[0], "in").await;
    again().await.is(304);
    night.refund(1).await;
    again().await.is(200);
}

#[tokio::test]
async fn scans_need_a_staff_key_and_one_way_to_name_the_ticket() {
    let night = Night::start().await;
    let scan = json!({ "code": night.codes[0] });
    night.app.post(format!("/v1/shows/{}/scans", night.show), scan.clone()).await.is(401);
    night.post("scans", scan).by(&night.order.token).await.is(403);
    for body in [
        json!({}),
        json!({ "code": "A", "ticket_id": "B" }),
        json!({ "code": "A", "direction": "up" }),
        json!({ "code": "A", "door": "x".repeat(101) }),
    ] {
        night.post("scans", body).await.refused_with(422, "validation_failed");
    }
}

#[tokio::test]
async fn a_ticket_with_a_balance_admits_and_the_door_is_told_the_amount() {
    let night = Night::start().await;
    let dearer = json!({ "prices": [{ "category": "Standard", "amount": 4000 }] });
    night.app.edit_show(&night.show, dearer).await.is(200);
    let reprice = json!({ "ticket_id": night.ids[0], "reprice": true });
    night.order.post("exchanges", reprice).admin().await.is(200);
    let is_told = async |ticket: usize, due: i64| {
        let verdict = night.post("scans", json!({ "ticket_id": night.ids[ticket] })).await.is(200);
        assert_eq!(verdict["result"], "admitted");
        let [guests, list] = [night.get("guests").await, night.get("door-list").await];
        for told in [&verdict.json, &guests["items"][0], &list["items"][0]] {
            assert_eq!(json!([told["balance_due"], told["currency"]]), json!([due, "EUR"]));
        }
    };
    is_told(0, 1500).await;
    night.order.pay("test").await.is(201);
    is_told(1, 0).await;
}
