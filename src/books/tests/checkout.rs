use super::*;

#[test]
fn the_total_has_fees_and_donation_and_only_the_donation_is_untaxed() {
    let table = [
        ((&[3000, 3000][..], 0, 0), (6000, 1000, OrderStatus::Pending)),
        ((&[3000, 0], 120, 500), (3620, 520, OrderStatus::Pending)),
        ((&[0], 120, 500), (500, 0, OrderStatus::Pending)),
        ((&[0], 120, 0), (0, 0, OrderStatus::Paid)),
    ];
    for ((prices, fee, donation), expected) in table {
        let order = Desk::unpaid(prices, fee, donation).order;
        assert_eq!((order.total(), order.tax(), order.status), expected);
        assert_eq!(order.balance_due(), order.total());
    }
}

#[test]
fn a_buyers_deadline_does_not_pass_the_start_or_the_end_of_sales() {
    // Seconds to the start and to the end of sales, and whether staff sell; then seconds to pay.
    let table = [
        ((30 * DAY, None, false), 7 * DAY),
        ((2 * DAY, None, false), 2 * DAY),
        ((2 * DAY, Some(DAY), false), 2 * DAY),
        ((2 * DAY, Some(3 * DAY), false), 3 * DAY),
        ((20, None, false), 300),
        ((2 * DAY, None, true), 7 * DAY),
    ];
    let at = Moment { now: NOW, random: Random::seeded(1) };
    for ((start, end, by_staff), seconds) in table {
        let terms = Terms::example(NOW.plus_seconds(start), end.map(|it| NOW.plus_seconds(it)), 0);
        let buyer = Buyer { email: Some("ada@example.org".to_owned()), ..Buyer::default() };
        let order = Order::place(&cart(&[100], 0, 0), &[terms], buyer, by_staff, &at).unwrap();
        assert_eq!(order.expires_at, NOW.plus_seconds(seconds), "{start} {end:?}");
    }
}
