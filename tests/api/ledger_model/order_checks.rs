//! What must hold of each order by itself.

use super::order::{Line, Money, OrderCopy, sum_of};
use crate::support::stripe::Stripe;

pub fn only_grew(old: &OrderCopy, new: &OrderCopy) {
    assert!(new.lines.starts_with(&old.lines), "{old:#?} became {new:#?}");
    assert!(new.amount_paid >= old.amount_paid, "{old:#?} became {new:#?}");
    let added = &new.lines[old.lines.len()..];
    if !added.iter().any(|line| matches!(&*line.cause, "reprice" | "comp" | "cancellation")) {
        assert_eq!((new.total, new.tax), (old.total, old.tax), "{new:#?}");
    }
}

pub fn adds_up(order: &OrderCopy) {
    let prices: i64 = order.kept_tickets().map(|ticket| ticket.amount + ticket.fee).sum();
    assert_eq!(order.total, prices + order.donation, "{order:#?}");
    assert_eq!(order.amount_paid, sum_of(&order.payments, Money::has_succeeded), "{order:#?}");
    let refunded = sum_of(&order.refunds, |refund| refund.status != "failed");
    assert_eq!(order.amount_refunded, refunded, "{order:#?}");

    let balance = if order.has_lapsed() { 0 } else { order.net() } - order.held();
    let expected = (balance.max(0), (-balance).max(0));
    assert_eq!((order.balance_due, order.amount_owed), expected, "{order:#?}");
    assert!(order.held() >= 0, "{order:#?}");
    match &*order.status {
        "pending" => assert!(order.balance_due > 0, "{order:#?}"),
        "refunded" => assert_eq!(order.balance_due, 0, "{order:#?}"),
        _ => {}
    }

    for ticket in &order.tickets {
        let charged = |kind: &str| {
            order.sum(|line| line.kind == kind && line.ticket_id.as_ref() == Some(&ticket.id))
        };
        if ticket.status == "void" && order.paid_at.is_some() || order.has_dropped(ticket) {
            assert!(
                charged("ticket") == 0 && [0, ticket.fee].contains(&charged("fee")),
                "{order:#?}"
            );
        } else {
            assert_eq!(
                [charged("ticket"), charged("fee")],
                [ticket.amount, ticket.fee],
                "{order:#?}"
            );
        }
    }
    for show_id in order.lines.iter().map(|line| &line.show_id) {
        let is_here = |line: &Line| line.show_id == *show_id;
        let tax: i64 = order.lines.iter().filter(|it| is_here(it)).map(|line| line.tax).sum();
        let taxable = if show_id.is_some() { order.sum(is_here) } else { 0 };
        assert!(order.sum(is_here) >= 0 && (0..=taxable).contains(&tax), "{order:#?}");
    }
}

/// The money that we say is with Stripe is there.
pub fn match_stripe(orders: &[OrderCopy], stripe: &Stripe) {
    let ours = |list: fn(&OrderCopy) -> &[Money]| -> i64 {
        let counts = |it: &Money| it.method == "stripe" && it.has_succeeded();
        orders.iter().map(|order| sum_of(list(order), counts)).sum()
    };
    let (charges, refunds) = stripe.ledger();
    assert_eq!(ours(|order| &order.payments), charges.iter().sum::<i64>(), "Stripe's charges");
    assert_eq!(ours(|order| &order.refunds), refunds.iter().sum::<i64>(), "Stripe's refunds");
}
