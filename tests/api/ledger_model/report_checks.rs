//! The reports against each other, and against the orders.

use std::collections::BTreeMap;

use super::order::{Line, Money, OrderCopy, sum_of};
use super::reports::{Reports, ShowReports, column, get, list, net_of, sum};
use super::theatre::Theatre;
use crate::support::*;

pub fn agree(reports: &Reports, orders: &[OrderCopy]) {
    money_agrees(reports, orders);
    charges_agree(reports, orders);
    reports.shows.iter().for_each(|show| show_agrees(show, orders));
    orders.iter().for_each(|order| shares_make_up(order, reports));
}

fn money_agrees(reports: &Reports, orders: &[OrderCopy]) {
    // Taken and refunded, by method and staff key.
    let mut ours = BTreeMap::<_, [i64; 2]>::new();
    for order in orders {
        for (side, list) in [&order.payments, &order.refunds].into_iter().enumerate() {
            for it in list.iter().filter(|it| it.has_succeeded()) {
                ours.entry((&*it.method, it.taken_by.as_deref())).or_default()[side] += it.amount;
            }
        }
    }
    let rows = reports.takings["items"].as_array().unwrap();
    let theirs = rows.iter().map(|row| {
        let desk = (row["method"].as_str().unwrap(), row["taken_by"].as_str());
        (desk, [sum([row], "taken"), sum([row], "refunded")])
    });
    assert_eq!(BTreeMap::from_iter(theirs), ours, "the takings");

    let money: i64 = ours.values().map(|[taken, refunded]| taken - refunded).sum();
    assert_eq!(net_of(&reports.takings), money, "the takings' total");
    assert_eq!(sum(&reports.entries, "amount"), money, "the entries");
    assert_eq!(column(&reports.ledger, "Money"), money, "the ledger's money");
    for (name, entries) in &reports.desks {
        let its_rows = rows.iter().filter(|row| row["taken_by"] == *name);
        assert_eq!(sum(entries, "amount"), sum(its_rows, "net"), "the desk {name}");
    }

    // Until an order is settled, it may have less than its donation, or more that is going back.
    let (mut least, mut most) = (0, 0);
    for order in orders {
        let given: i64 =
            order.counted().filter(|it| it.show_id.is_none()).map(|it| it.amount).sum();
        least += if order.is_settled() { given } else { 0 };
        let going_back = order.amount_owed + sum_of(&order.refunds, |it| it.status == "pending");
        most += if order.is_settled() || order.donation == 0 {
            given
        } else {
            order.donation + going_back
        };
    }
    let donations = money - reports.shows.iter().map(|show| net_of(&show.takings)).sum::<i64>();
    assert!(
        (least..=most).contains(&donations),
        "{donations} is for no show, not {least} to {most}"
    );
}

fn charges_agree(reports: &Reports, orders: &[OrderCopy]) {
    let lines: Vec<_> = orders.iter().flat_map(OrderCopy::counted).collect();
    let charged = totals(lines.iter().copied());
    assert_eq!([sum(&reports.tax, "gross"), sum(&reports.tax, "tax")], charged, "the tax report");
    let ledger = [column(&reports.ledger, "Charged"), column(&reports.ledger, "Tax")];
    assert_eq!(ledger, charged, "the ledger's charges");
    let [donations, _] = totals(lines.iter().copied().filter(|line| line.show_id.is_none()));
    let sales = || reports.shows.iter().map(|show| &show.sales);
    assert_eq!([sum(sales(), "net") + donations, sum(sales(), "tax")], charged, "the shows' sales");

    let money = orders.iter().flat_map(|order| order.payments.iter().chain(&order.refunds));
    let money = money.filter(|it| it.has_succeeded()).map(|it| &it.id);
    let mut ours: Vec<_> = lines.iter().map(|line| &line.id).chain(money).collect();
    let mut theirs: Vec<_> = reports.ledger.iter().map(|row| &row["ID"]).collect();
    ours.sort();
    theirs.sort();
    assert_eq!(theirs, ours, "the ledger's rows");
}

fn show_agrees(show: &ShowReports, orders: &[OrderCopy]) {
    let ShowReports { id, takings, tax, sales, days, orders: rows } = show;
    let is_here = |line: &&Line| line.show_id.as_ref() == Some(id);
    let charged = totals(orders.iter().flat_map(OrderCopy::counted).filter(is_here));
    assert_eq!([sum([sales], "net"), sum([sales], "tax")], charged, "{id}'s sales");
    assert_eq!([sum(tax, "gross"), sum(tax, "tax")], charged, "{id}'s tax");
    let parts = ["net_tickets", "net_fees", "net_adjustments"].map(|part| sum([sales], part));
    assert_eq!(
        [parts.iter().sum(), sum(days, "net"), column(rows, "Net")],
        [charged[0]; 3],
        "{id}'s net"
    );

    let mut tickets: Vec<_> = orders.iter().flat_map(OrderCopy::valid_tickets).collect();
    tickets.retain(|ticket| ticket.show_id == *id);
    assert_eq!(
        [sum([sales], "sold"), sum(days, "sold")],
        [tickets.len() as i64; 2],
        "{id}'s tickets"
    );
    let revenue: i64 = tickets.iter().map(|ticket| ticket.amount).sum();
    assert_eq!([sum([sales], "revenue"), parts[0]], [revenue; 2], "{id}'s revenue");

    let mut orders: Vec<_> = orders.iter().collect();
    orders.retain(|order| order.lines.iter().any(|line| is_here(&line)));
    let references = Vec::from_iter(orders.iter().map(|order| &order.reference));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["Reference"])),
        references,
        "{id}'s orders"
    );
    for (order, row) in orders.iter().zip(rows).filter(|(order, _)| order.is_settled()) {
        let kept = column([row], "Paid") - column([row], "Refunded");
        assert_eq!(kept, totals(order.counted().filter(is_here))[0], "{row:?} of {order:#?}");
    }

    // The file counts a refund from when it is made, and the takings from when it succeeds.
    let in_file = column(rows, "Paid") - column(rows, "Refunded") + column(rows, "To hand back");
    let is_unsent = |refund: &Money| refund.status == "pending" && refund.method == "stripe";
    let unsent: i64 = orders.iter().map(|order| sum_of(&order.refunds, is_unsent)).sum();
    assert!((0..=unsent).contains(&(net_of(takings) - in_file)), "{id}'s takings and its file");
    if orders.iter().all(|order| order.is_settled()) {
        assert_eq!(net_of(takings), charged[0], "{id}'s takings, once settled");
    }
}

/// An order's rows in the shows' files add up to the order, but for its donation.
fn shares_make_up(order: &OrderCopy, reports: &Reports) {
    let rows = reports.shows.iter().flat_map(|show| &show.orders);
    let rows = rows.filter(|row| row["Reference"] == order.reference);
    let share = |name| column(rows.clone(), name);
    assert_eq!(share("Total") + order.donation, order.total, "{order:#?}");
    assert_eq!(share("Tickets"), order.kept_tickets().count() as i64, "{order:#?}");
    let for_no_show = order.held() - share("Paid") + share("Refunded");
    assert!(
        (0..=order.donation + order.amount_owed).contains(&for_no_show),
        "{for_no_show} of {order:#?}"
    );
}

/// Up to the time when the last step `began`, the reports say what they said before it.
pub async fn the_past_stands(theatre: &Theatre, old: &Reports, new: &Reports, began: &str) {
    let api = &theatre.app;
    assert!(new.ledger.starts_with(&old.ledger), "the ledger's earlier rows");
    assert_eq!(get(api, &format!("/v1/takings?to={began}")).await, old.takings, "past takings");
    assert_eq!(list(api, &format!("/v1/tax?to={began}"), "items").await, old.tax, "past tax");
    for ShowReports { id, takings, .. } in &old.shows {
        let past: Value = get(api, &format!("/v1/takings?to={began}&show_id={id}")).await;
        assert_eq!(past, *takings, "{id}'s past takings");
    }
}

/// The amount and the tax.
fn totals<'l>(lines: impl Iterator<Item = &'l Line>) -> [i64; 2] {
    lines.fold([0, 0], |[amount, tax], line| [amount + line.amount, tax + line.tax])
}
