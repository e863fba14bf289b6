//! The audit sees each way of breaking a sound database, and nothing in one that is only unusual.

mod debts;
mod money_breaks;
mod place_breaks;
mod scene;

use std::collections::BTreeSet;

use boxoffice::audit;
use boxoffice::jobs::lease;
use boxoffice::server::background;
use scene::{DEADLINE_SECONDS, Scene, cart_with, replace_areas};

/// Statements, and every invariant that they must trip with a part of the row that is named.
type Break = (&'static str, &'static [(&'static str, &'static str)]);

#[tokio::test]
async fn each_break_trips_its_own_invariant_and_every_invariant_has_a_break() {
    let breaks = place_breaks::BREAKS.iter().chain(money_breaks::BREAKS);
    let alone = breaks.filter(|(_, trips)| trips.len() == 1).map(|(_, trips)| trips[0].0);
    assert_eq!(BTreeSet::from_iter(alone), audit::invariants().collect());

    for each in place_breaks::BREAKS {
        let scene = Scene::build().await;
        trips(&scene, each).await;
        // Or dropping the schema would wait for the audit's snapshot, which ends in the background.
        scene.app.ctx.db.close().await;
    }
    let scene = Scene::build().await;
    scene.save_books().await;
    for each in money_breaks::BREAKS {
        trips(&scene, each).await;
        scene.restore_books().await;
    }
    scene.app.ctx.db.close().await;
}

async fn trips(scene: &Scene, &(sql, expected): &Break) {
    scene.tamper(sql).await;
    let found = audit::run(&scene.app.ctx.db).await.unwrap();
    assert_eq!(found.len(), expected.len(), "{sql}\n{found:#?}");
    for (violation, &(invariant, row)) in found.iter().zip(expected) {
        assert_eq!(violation.invariant, invariant, "{sql}");
        let row = scene.fill(row);
        assert!(violation.rows.iter().all(|it| it.contains(&row)), "{sql}\n{violation}");
    }
}

#[tokio::test]
async fn given_up_jobs_a_stray_cart_and_a_replica_a_minute_ahead_raise_no_alarm() {
    let scene = Scene::build().await;
    let (app, show) = (&scene.app, scene.fill("{show}"));
    app.audit().await;

    scene.tamper("UPDATE jobs SET run_at = NULL").await;
    // What is left when a show is deleted while a cart is being opened.
    let stray = r#"INSERT INTO carts (id, show_id, currency, expires_at, items)
        VALUES ('cart_stray', 'show_gone', 'EUR', {forever}, '[{"id": "item_1", "show_id": "show_gone",
          "seat_id": 4, "label": "4", "category": "", "ticket_type": "", "amount": 0, "discount": 0}]')"#;
    scene.tamper(stray).await;
    app.audit().await;

    app.advance_seconds(DEADLINE_SECONDS - 60);
    let ahead = app.replica().await;
    ahead.advance_seconds(60);
    cart_with(&ahead, &show, 3, &[1]).await.hold(&[4]).await.is(200);
    replace_areas(&ahead, &show, &["Pit", "Gallery"]).await;
    app.audit().await;
    ahead.run_background_work().await;
    app.audit().await;
    ahead.audit().await;
}

#[tokio::test]
async fn a_lapsed_deposit_whose_job_is_waiting_raises_no_alarm_and_no_note() {
    let scene = Scene::build().await;
    let app = &scene.app;
    app.advance_seconds(DEADLINE_SECONDS);
    let fence = lease::acquire(&app.ctx.db, "test").await.unwrap().unwrap();
    background::do_chores(&app.ctx.db, fence).await.unwrap();
    assert_eq!(app.get(scene.fill("/v1/orders/{pending}")).admin().await["amount_owed"], 1000);
    app.audit().await;
    assert!(audit::debts(&app.ctx.db).await.unwrap().is_empty());
}
