use super::*;

#[test]
fn a_move_takes_its_money_along_and_only_a_new_price_changes_the_total() {
    // A ticket of 60.00 with a fee of 1.20 goes to this show at this price. Then: refunded, due,
    // total and tax; and the net and takings of Monday and of Thursday.
    let table = [
        ((Some("monday"), None), [0, 0, 6120, 1020], [(6120, 6120), (0, 0)]),
        ((Some("thursday"), None), [0, 0, 6120, 1020], [(0, 0), (6120, 6120)]),
        ((None, Some(2200)), [3800, 0, 2320, 220], [(2320, 2320), (0, 0)]),
        ((None, Some(0)), [6120, 0, 0, 0], [(0, 0), (0, 0)]),
        ((Some("thursday"), Some(2200)), [3800, 0, 2320, 220], [(0, 0), (2320, 2320)]),
        ((Some("thursday"), Some(8800)), [0, 2800, 8920, 820], [(0, 0), (8920, 6120)]),
    ];
    for ((show, price), figures, books) in table {
        let mut desk = Desk::paid(&[6000], 120, 0);
        let (refunded, order) = (desk.exchange("1", show, price), &desk.order);
        assert_eq!(
            [refunded, order.balance_due(), order.total(), order.tax()],
            figures,
            "{show:?} {price:?}"
        );
        assert_eq!(
            [desk.books_of("monday"), desk.books_of("thursday")],
            books,
            "{show:?} {price:?}"
        );
    }
}

#[test]
fn a_balance_is_cancelled_before_any_money_goes_back() {
    type Step = fn(&mut Desk) -> i64;
    // 20.00 has been paid for a ticket that now costs 60.00. Then: what goes back, and what is due.
    let table: [(Step, i64, i64); 5] = [
        (|desk| desk.exchange("1", None, Some(3000)), 0, 1000),
        (|desk| desk.exchange("1", None, Some(1500)), 500, 0),
        (|desk| desk.refund(Refundable::Amount(4000)).unwrap(), 0, 0),
        (|desk| desk.refund(Refundable::Amount(4500)).unwrap(), 500, 0),
        (|desk| desk.refund(ticket("1", false)).unwrap(), 2000, 0),
    ];
    for (step, back, due) in table {
        let mut desk = Desk::paid(&[2000], 0, 0);
        desk.exchange("1", None, Some(6000));
        assert_eq!((step(&mut desk), desk.order.balance_due()), (back, due));
    }
}

#[test]
fn a_fee_starts_when_a_free_ticket_gets_a_price_and_is_kept_only_if_it_was_paid() {
    let mut desk = Desk::unpaid(&[0], 120, 0);
    desk.exchange("1", None, Some(2200));
    assert_eq!(desk.order.balance_due(), 2320);
    assert_eq!((desk.refund(ticket("1", true)).unwrap(), desk.order.balance_due()), (0, 0));
}

#[test]
fn a_credit_follows_the_last_ticket_out_of_its_show() {
    let mut desk = Desk::paid(&[6000], 0, 0);
    desk.refund(Refundable::Amount(4000)).unwrap();
    desk.exchange("1", Some("thursday"), None);
    assert_eq!([desk.books_of("monday"), desk.books_of("thursday")], [(0, 0), (2000, 2000)]);
}
