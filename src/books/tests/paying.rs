use super::*;

#[test]
fn parts_are_taken_up_to_the_total_and_no_further() {
    let mut desk = Desk::unpaid(&[5000], 0, 0);
    let table = [
        (Method::Cash, Some(5001), Err(Code::ValidationFailed), 5000),
        (Method::Cash, Some(2000), Ok(Sale::Stays), 3000),
        (Method::Comp, None, Err(Code::WrongState), 3000),
        (Method::Transfer, Some(3001), Err(Code::ValidationFailed), 3000),
        (Method::Transfer, None, Ok(Sale::Completes), 0),
        (Method::Cash, Some(1), Err(Code::OrderAlreadyPaid), 0),
    ];
    for (method, amount, outcome, due) in table {
        assert_eq!((code_of(desk.pay(method, amount)), desk.order.balance_due()), (outcome, due));
    }
    assert_eq!(desk.books_of("monday"), (5000, 5000));
}

#[test]
fn a_comp_reverses_the_charges_but_not_a_donation() {
    let mut desk = Desk::unpaid(&[3000], 150, 0);
    desk.pay(Method::Comp, None).unwrap();
    let reversed = [(LineKind::Ticket, -3000), (LineKind::Fee, -150), (LineKind::Ticket, 0)];
    assert_eq!(desk.lines_from(2), reversed);
    assert_eq!(
        (desk.order.total(), desk.order.tax(), desk.order.tickets[0].cost.discount),
        (0, 0, 3000)
    );
    assert_eq!(code_of(Desk::unpaid(&[3000], 0, 1).pay(Method::Comp, None)), Err(Code::WrongState));
}

#[test]
fn late_money_is_kept_up_to_the_balance_and_revives_only_a_whole_order() {
    // After a deposit of 20.00 on 50.00: days that pass and what arrives; then status, due and owed.
    let table = [
        ((0, 5000), (OrderStatus::Paid, 0, 2000)),
        ((0, 1000), (OrderStatus::Pending, 2000, 0)),
        ((8, 3000), (OrderStatus::Paid, 0, 0)),
        ((8, 2999), (OrderStatus::Expired, 0, 2999)),
        ((31, 3000), (OrderStatus::Expired, 0, 3000)),
    ];
    for ((days, amount), expected) in table {
        let mut desk = Desk::unpaid(&[5000], 0, 0);
        desk.pay(Method::Cash, Some(2000)).unwrap();
        desk.at.now = NOW.plus_seconds(days * DAY);
        desk.order.expire_by(desk.at.now);
        desk.order.return_deposits(&desk.at);
        desk.arrives(Method::Online, amount);
        let order = desk.order;
        assert_eq!(
            (order.status, order.balance_due(), order.amount_owed()),
            expected,
            "{days} {amount}"
        );
    }
}
