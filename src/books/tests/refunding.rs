use LineKind::{Adjustment, Donation, Fee, Ticket};
use Refundable::{All, Amount};

use super::*;
use crate::provider::{RefundOutcome, RefundReport};

#[test]
fn each_kind_of_refund_adds_its_lines() {
    // Two tickets of 30.00 with fees of 1.50, and a donation of 5.00. After a credit of so much,
    // this refund returns so much, with these lines.
    let table = [
        (0, ticket("1", false), 3150, vec![(Ticket, -3000), (Fee, -150)]),
        (0, ticket("1", true), 3000, vec![(Ticket, -3000)]),
        (5000, ticket("1", false), 1300, vec![(Ticket, -3000), (Fee, -150), (Adjustment, 1850)]),
        (0, Amount(1000), 1000, vec![(Adjustment, -1000)]),
        (0, Amount(6400), 6400, vec![(Adjustment, -6300), (Adjustment, -100)]),
        (
            0,
            All { keep_fees: true },
            6500,
            vec![(Ticket, -3000), (Ticket, -3000), (Donation, -500)],
        ),
    ];
    for (credit, what, amount, lines) in table {
        let mut desk = Desk::paid(&[3000, 3000], 150, 500);
        if credit > 0 {
            desk.refund(Amount(credit)).unwrap();
        }
        let first = desk.order.lines.len();
        assert_eq!((desk.refund(what).unwrap(), desk.lines_from(first)), (amount, lines));
        assert_eq!((desk.order.total(), desk.order.tax()), (6800, 1050));
        assert_eq!(desk.order.net(), desk.order.money_held());

        desk.refund(All { keep_fees: false }).unwrap();
        assert_eq!((desk.order.net(), desk.tax_left(), desk.books_of("monday")), (0, 0, (0, 0)));
        assert_eq!(code_of(desk.refund(Amount(1))), Err(Code::RefundExceedsPayment));
    }
}

#[test]
fn tax_follows_refunds_to_the_last_cent() {
    let mut desk = Desk::paid(&[3000, 3000], 0, 0);
    let table = [
        (ticket("1", false), 500),
        (Amount(3), 499),
        (Amount(3), 498),
        (Amount(2991), 0),
        (ticket("2", false), 0),
    ];
    for (what, tax) in table {
        desk.refund(what).unwrap();
        assert_eq!(desk.tax_left(), tax);
    }
}

#[test]
fn an_amount_is_shared_by_each_shows_net_and_comes_off_the_newest_payment_first() {
    let mut desk = Desk::unpaid(&[3000, 1000], 0, 0);
    desk.pay(Method::Transfer, Some(3500)).unwrap();
    desk.pay(Method::Cash, None).unwrap();
    desk.exchange("2", Some("thursday"), None);
    desk.refund(Amount(2000)).unwrap();
    let refunds: Vec<_> = desk.order.refunds.iter().map(|it| (it.method, it.amount)).collect();
    assert_eq!(refunds, [(Method::Cash, 500), (Method::Transfer, 1500)]);
    assert_eq!([desk.books_of("monday"), desk.books_of("thursday")], [(1500, 1500), (500, 500)]);

    assert_eq!(desk.order.drop_show("thursday", &desk.at).unwrap(), Some(1000));
    desk.order.allocate(NOW);
    // Nobody has handed it over yet.
    assert_eq!([desk.books_of("monday"), desk.books_of("thursday")], [(1000, 1500), (0, 500)]);
}

#[test]
fn a_failed_refund_is_owed_and_an_amount_returns_that_without_a_line() {
    let mut desk = Desk::paid(&[3000, 3000], 0, 0);
    desk.refund(ticket("1", false)).unwrap();
    desk.order.refunds[0].fail("expired_or_canceled_card");
    assert_eq!(desk.order.amount_owed(), 3000);
    assert_eq!(
        (desk.refund(Amount(3100)).unwrap(), desk.lines_from(3)),
        (3100, vec![(Adjustment, -100)])
    );
    assert_eq!(desk.order.amount_owed(), 0);
}

#[test]
fn a_dashboard_refund_voids_tickets_only_when_nothing_of_the_order_is_left() {
    for (deposit, status, net) in
        [(None, OrderStatus::Refunded, 0), (Some(1000), OrderStatus::Paid, 1000)]
    {
        let mut desk = Desk::unpaid(&[3000], 0, 0);
        deposit.map(|_| desk.pay(Method::Cash, deposit).unwrap());
        desk.pay(Method::Online, None).unwrap();
        let payment = desk.order.payments.last().unwrap().clone();
        let (id, amount, outcome) = ("re_1".to_owned(), payment.amount, RefundOutcome::Succeeded);
        let theirs = [RefundReport { id, our_id: None, amount, outcome }];
        for found in [amount, 0] {
            assert_eq!(desk.order.reconcile(&payment, "The bank", &theirs, &desk.at), found);
            assert_eq!(
                (desk.order.status, desk.order.net(), desk.order.balance_due()),
                (status, net, 0)
            );
        }
    }
}

#[test]
fn a_comp_keeps_its_tickets_when_late_money_is_refunded_in_the_dashboard() {
    let mut desk = Desk::unpaid(&[3000], 0, 0);
    desk.pay(Method::Comp, None).unwrap();
    desk.arrives(Method::Online, 3000);
    let late = desk.order.payments[1].clone();
    let (id, outcome) = ("re_1".to_owned(), RefundOutcome::Succeeded);
    let theirs = [RefundReport { id, our_id: None, amount: 3000, outcome }];
    desk.order.reconcile(&late, "The bank", &theirs, &desk.at);
    assert_eq!((desk.order.status, desk.order.money_held()), (OrderStatus::Paid, 0));
}
