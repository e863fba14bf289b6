//! The database rejects one member's row, in a statement that writes everybody's.

use super::*;

async fn reject(app: &TestApp, event: &str, condition: &str) {
    let head = format!("CREATE TRIGGER trap AFTER {event} FOR EACH ROW WHEN ({condition})");
    let trap = match app.database.is_postgres() {
        true => format!(
            "CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'a fault'; END$$;
             {head} EXECUTE FUNCTION trap()"
        ),
        false => format!("{head} BEGIN SELECT RAISE(ABORT, 'a fault'); END"),
    };
    app.database.run(&trap).await;
}

#[tokio::test]
async fn a_fault_in_one_hold_fails_no_other() {
    let app = TestApp::start().await;
    let show = app.show().await;
    let carts: [Cart; 3] = app.carts(&show).await;
    reject(&app, "UPDATE ON seats", "NEW.id = 2").await;
    let holds = carts.iter().zip(1..).map(|(cart, seat)| cart.hold(&[seat]).key("k"));
    assert_eq!(each_status(&app.together(holds).await), [200, 500, 200]);
    assert_eq!(&app.states(&show).await[..3], "hah");
    app.audit().await;
}

#[tokio::test]
async fn a_fault_in_one_checkout_fails_no_other() {
    let app = TestApp::start().await;
    let carts: [Cart; 3] = app.holding_carts(&app.show().await).await;
    reject(&app, "INSERT ON tickets", "NEW.seat_id = 2").await;
    assert_eq!(
        each_status(&app.together(carts.iter().map(Cart::check_out)).await),
        [201, 500, 201]
    );
    assert_eq!(carts[1].read().await["status"], "open");
    app.audit().await;
}

#[tokio::test]
async fn a_fault_in_one_payment_fails_no_other_and_charges_nobody_twice() {
    let app = TestApp::start().await;
    let orders: [Order; 3] = app.orders(&app.show().await).await;
    reject(&app, "INSERT ON allocations", &format!("NEW.order_id = '{}'", orders[1].id)).await;
    let answers = app.together(orders.iter().map(|order| order.pay("test"))).await;
    assert_eq!(each_status(&answers), [201, 500, 201]);
    assert_eq!(app.get("/v1/takings").admin().await["items"][0]["taken"], 5000);
    app.audit().await;
}

#[tokio::test]
async fn after_a_commit_that_fails_nobody_is_told_yes_and_nobody_goes_again() {
    let Some(app) = on_postgres().await else { return };
    let carts: [Cart; 2] = app.carts(&app.show_with_floor(9).await).await;
    let at_commit = "CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql
           AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL; END';
         CREATE CONSTRAINT TRIGGER trap AFTER UPDATE ON quotas INITIALLY DEFERRED
           FOR EACH ROW EXECUTE FUNCTION trap()";
    app.database.run(at_commit).await;
    let answers = app.together(carts.iter().map(|cart| cart.stand(1, "partial"))).await;
    assert_eq!(
        (each_status(&answers), app.batches_of("hold_standing_places")),
        (vec![503, 503], [1, 0])
    );
    app.audit().await;
}
