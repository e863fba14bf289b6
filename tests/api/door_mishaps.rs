//! Scans from a wrong keyboard layout, of tickets that changed during the show, and with no answer.

use crate::door::Night;
use crate::door_sync::Device;
use crate::support::*;

const CODE: &str = "YZYZ23456789ABCDEFGHJKMY";
const SWAPPED: &str = "ZYZY23456789ABCDEFGHJKMZ";

async fn set_code(night: &Night, ticket: usize, code: &'static str) {
    let id = night.ids[ticket].clone();
    let write = night.app.ctx.db.write("set_code", async move |tx| {
        tx.sql("UPDATE tickets SET code = $2 WHERE id = $1").bind(id).bind(code).run().await
    });
    write.await.unwrap();
}

#[tokio::test]
async fn a_code_with_y_and_z_swapped_counts_against_its_ticket() {
    let night = Night::start().await;
    set_code(&night, 0, CODE).await;
    assert_eq!(night.scan(SWAPPED, "in").await, "admitted");
    assert_eq!(night.scan(CODE, "in").await, "already_used");
    assert_eq!(night.scan(&CODE.replace('Y', "Z"), "in").await, "unknown");
}

#[tokio::test]
async fn where_both_spellings_are_codes_each_is_its_own_ticket() {
    let night = Night::start().await;
    set_code(&night, 0, CODE).await;
    set_code(&night, 1, SWAPPED).await;
    for (ticket, code) in [CODE, SWAPPED].into_iter().enumerate() {
        let verdict = night.post("scans", json!({ "code": code })).await.is(200);
        assert_eq!(verdict["result"], "admitted");
        assert_eq!(verdict["admission"]["ticket_id"], night.ids[ticket]);
    }
}

#[tokio::test]
async fn a_guest_who_is_refunded_or_moved_while_inside_can_leave_and_not_return() {
    let night = Night::start().await;
    let other = night.app.show().await;
    for code in &night.codes {
        night.scan(code, "in").await;
    }
    night.refund(0).await;
    for ticket in [1, 2] {
        let exchange =
            json!({ "ticket_id": night.ids[ticket], "seat_id": ticket, "show_id": other });
        night.order.post("exchanges", exchange).admin().await.is(200);
    }
    for (member, value, refusal) in [
        ("code", &night.codes[0], "void"),
        ("code", &night.codes[1], "wrong_show"),
        ("ticket_id", &night.ids[2], "wrong_show"),
    ] {
        let scan =
            |direction| night.post("scans", json!({ member: value, "direction": direction }));
        let left = scan("out").await.is(200);
        assert_eq!([&left["result"], &left["valid"]], [&json!("scanned_out"), &json!(false)]);
        assert_eq!([scan("out").await.str("result"), scan("in").await.str("result")], [refusal; 2]);
    }
    assert_eq!(night.get("attendance").await["inside"], 0);
    let there = night.app.get(format!("/v1/shows/{other}/attendance")).admin().await;
    assert_eq!(there["admitted"], 0);
    night.app.audit().await;
}

#[tokio::test]
async fn guests_can_leave_a_show_that_is_cancelled_around_them() {
    let night = Night::start().await;
    night.scan(&night.codes[0], "in").await;
    night.post("cancel", json!({})).admin().new_key().await.is(200);
    assert_eq!(night.scan(&night.codes[0], "out").await, "scanned_out");
    assert_eq!(night.scan(&night.codes[0], "in").await, "void");
}

#[tokio::test]
async fn a_sync_names_the_scan_that_let_a_guest_in() {
    let night = Night::start().await;
    night.post("scans", json!({ "code": night.codes[0], "scan_id": "unanswered" })).await.is(200);
    let answer = night.post("scans/sync", Device::new("north").request(0)).await.is(200);
    assert_eq!(answer["admissions"][0]["last_scan_id"], "unanswered");
}
