//! The kinds of write that are raced against each other, on [the scene](super::scene).

use boxoffice::server::background::{look_round_once, run_due_jobs_of};

use super::scene::Scene;
use crate::halls::{block, replace_plan};
use crate::money::shop::{priced, refund};
use crate::stage::Act;
use crate::support::*;

/// It is given its side's empty cart. A second ahead, it finds the scene's deadlines passed.
pub type Write = fn(&Scene, &Cart) -> Act;

#[rustfmt::skip]
pub const WRITES: &[(&str, Write)] = &[
    ("hold", |_, cart| cart.hold(&[1, 2, 6]).act().ahead(1)),
    ("best", |_, cart| cart.post("holds/best-available", json!({ "quantity": 2 })).act().ahead(1)),
    ("standing", |_, cart| cart.stand(2, "partial").act().ahead(1)),
    ("package", |it, cart| cart.subscribe(&it.package, &[2, 6]).act().ahead(1)),
    ("checkout", |it, _| it.cart.check_out().act()),
    ("payment", |it, _| it.unpaid.pay("test").act()),
    ("card", |it, _| it.unpaid.pay("stripe").act()),
    ("stripe", |it, _| it.stripe_event.copy_for(&it.api).act()),
    ("giving up", |it, _| it.unpaid.post("cancel", json!({})).act()),
    ("expiry", |_, _| Act::doing(TestApp::do_chores).ahead(1)),
    ("refund", |it, _| refund(&it.paid, json!({ "ticket_ids": [it.ticket] })).act()),
    ("move", |it, _| move_to(it, &it.monday).act()),
    ("offer", |_, _| Act::doing(async |replica| look_round_once(&replica.ctx).await).ahead(1)),
    ("plan edit", |it, _| replace_plan(&it.api, &it.monday, row_and_pit(5, 3)).act()),
    ("show edit", |it, _| it.api.edit_show(&format!("{}?tell_buyers=true", it.monday), a_day_later()).act()),
    ("cancelling", |it, _| it.api.cancel(&it.monday).act().and_then(wind_up)),
];

/// Raced only when `TEST_PAIRS` asks, as the pairs grow with the square.
#[rustfmt::skip]
pub const RARER: &[(&str, Write)] = &[
    ("basket", |it, _| it.cart.hold_in(&it.friday, &[6]).act()),
    ("emptying", |it, _| it.api.delete(&it.cart.path).by(&it.cart.token).if_match("*").act()),
    ("deposit", |it, _| it.unpaid.transfer(3000).act()),
    ("reopening", |it, _| it.unpaid.post("reopen", json!({})).act()),
    ("reviving", |it, _| it.unpaid.post("revive", json!({})).admin().act().ahead(1)),
    ("more time", |it, _| it.unpaid.edit(json!({ "expires_at": "2031-02-01T12:00:00Z" })).admin().act()),
    ("new address", |it, _| it.unpaid.edit(json!({ "buyer": { "email": "ben@example.org" } })).act()),
    ("invoice", |it, _| it.unpaid.invoice().act()),
    ("erasing", |it, _| it.paid.post("erase", json!({})).admin().act()),
    ("card refund", |it, _| refund(&it.paid, json!({ "all": true })).act().and_then(send_refunds)),
    ("other date", |it, _| move_to(it, &it.friday).act()),
    ("blocking", |it, _| block(&it.api, &it.monday, &[2, 6], true).act().ahead(1)),
    ("new prices", |it, _| it.api.edit_show(&it.monday, priced("EUR", 2700)).act()),
    ("starting now", |it, _| it.api.edit_show(&it.monday, json!({ "starts_at": "2031-01-01T13:09:59" })).act()),
    ("cancelling Friday", |it, _| it.api.cancel(&it.friday).act().and_then(wind_up)),
    ("no package", |it, _| it.api.delete(format!("/v1/packages/{}", it.package)).admin().if_match("*").act()),
];

fn move_to(scene: &Scene, show: &str) -> Call {
    let to = json!({ "ticket_id": scene.ticket, "show_id": show, "seat_id": 6 });
    scene.paid.post("exchanges", to).admin()
}

async fn send_refunds(replica: &TestApp) {
    run_due_jobs_of(&replica.ctx, |kind| kind == "send_refund").await;
}

fn a_day_later() -> Value {
    json!({ "starts_at": "2099-03-28T19:30:00" })
}

async fn wind_up(replica: &TestApp) {
    run_due_jobs_of(&replica.ctx, |kind| kind == "wind_up_show").await;
}
