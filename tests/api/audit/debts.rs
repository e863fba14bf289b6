//! The notes about money that is still owed.

use boxoffice::audit;

use super::scene::open_session;
use crate::support::*;

#[derive(Clone, Copy, Debug)]
enum Step {
    Ticket(usize),
    Amount(i64),
    Everything,
    /// A refund in Stripe's dashboard, of which we hear only with the next step.
    Dashboard(i64),
    CancelShow,
    LastOneFails,
    /// A second payment, which goes back by itself.
    PayAgain,
}

#[tokio::test]
async fn a_failed_refund_is_owed_until_it_is_made_good() {
    use Step::*;
    let stories: &[(&[Step], Option<i64>)] = &[
        (&[Ticket(0)], None),
        (&[Ticket(0), LastOneFails], Some(2500)),
        (&[Ticket(0), LastOneFails, Amount(2500)], None),
        (&[Ticket(0), LastOneFails, Amount(1000)], Some(1500)),
        (&[Ticket(0), LastOneFails, Amount(2500), LastOneFails], Some(2500)),
        (&[Ticket(0), LastOneFails, Amount(2500), LastOneFails, Amount(2500)], None),
        (&[Ticket(0), LastOneFails, Ticket(1)], Some(2500)),
        (&[Ticket(0), LastOneFails, Ticket(1), LastOneFails], Some(5000)),
        (&[Ticket(0), LastOneFails, Everything], None),
        (&[Ticket(0), LastOneFails, Everything, LastOneFails], Some(7500)),
        (&[Ticket(0), LastOneFails, PayAgain], Some(2500)),
        (&[Ticket(0), LastOneFails, PayAgain, LastOneFails], Some(10_000)),
        (&[Amount(500), Amount(700), LastOneFails], Some(700)),
        (&[Dashboard(4000), Amount(4000)], None),
        (&[Dashboard(1000), Everything], Some(6500)),
        (&[Dashboard(1000), CancelShow], None),
        (&[Dashboard(1000), CancelShow, LastOneFails], Some(6500)),
    ];
    let (app, stripe, _) = TestApp::with_providers(Database::new().await).await;
    for &(steps, owed) in stories {
        let show = app.show().await;
        let order = app.order(&show, &[1, 2, 3]).await;
        let abandoned = open_session(&order).await;
        stripe.start_bank_debit(&abandoned);
        stripe.end_bank_debit(&abandoned, false);
        stripe.deliver(&app).await;
        let session = open_session(&order).await;
        stripe.pay(&session);
        stripe.deliver(&app).await;

        let tickets = order.read().await["tickets"].clone();
        let staff = async |path: String, body| {
            let answer = app.post(path, body).admin().new_key().await;
            assert!(answer.status < 300, "{steps:?}: {}", answer.text());
        };
        let refund = |body| staff(format!("{}/refunds", order.path), body);
        for &step in steps {
            match step {
                Ticket(index) => refund(json!({ "ticket_ids": [tickets[index]["id"]] })).await,
                Amount(amount) => refund(json!({ "amount": amount })).await,
                Everything => refund(json!({ "all": true })).await,
                Dashboard(amount) => {
                    stripe.refund_in_dashboard(&session, amount);
                    continue;
                }
                CancelShow => staff(format!("/v1/shows/{show}/cancel"), json!({})).await,
                LastOneFails => stripe.end_last_refund("failed"),
                PayAgain => stripe.pay_although_closed(&abandoned),
            }
            stripe.deliver(&app).await;
        }
        let debts = audit::debts(&app.ctx.db).await.unwrap();
        let debt = debts.iter().find(|debt| debt.order_id == order.id);
        assert_eq!(debt.map(|debt| debt.amount), owed, "{steps:?}");
    }
    app.audit().await;
}
