//! The rules as tables. Amounts are in cents, and include 20% tax.

mod checkout;
mod exchange;
mod paying;
mod refunding;

use super::*;
use crate::carts::{Buyer, Cart, Item};
use crate::clock::{Moment, Time};
use crate::pricing::Cost;
use crate::problem::{Code, Result};
use crate::random::Random;
use crate::shows::Terms;

const DAY: i64 = 86_400;
const NOW: Time = Time::from_unix_millis(0);

/// An order, and the steps that the routes would take on it.
struct Desk {
    order: Order,
    at: Moment,
}

fn terms() -> Terms {
    Terms::example(NOW.plus_seconds(30 * DAY), None, 2000)
}

/// Its places are for the show `monday`, and have the ids `1`, `2` and so on.
fn cart(prices: &[i64], booking_fee: i64, donation: i64) -> Cart {
    let item = |(&amount, seat): (&i64, i64)| Item {
        id: seat.to_string(),
        show_id: "monday".to_owned(),
        seat_id: Some(seat),
        area_id: None,
        label: format!("Seat {seat}"),
        category: "Stalls".to_owned(),
        accessible: false,
        ticket_type: "Adult".to_owned(),
        cost: Cost { amount, discount: 0, booking_fee },
        ..Item::default()
    };
    let items = prices.iter().zip(1..).map(item).collect();
    Cart { items, donation, ..Cart::new("cart".to_owned(), &terms(), NOW) }
}

impl Desk {
    fn unpaid(prices: &[i64], fee: i64, donation: i64) -> Desk {
        let at = Moment { now: NOW, random: Random::seeded(1) };
        let order =
            Order::place(&cart(prices, fee, donation), &[terms()], Buyer::default(), true, &at);
        Desk { order: order.unwrap(), at }
    }

    fn paid(prices: &[i64], fee: i64, donation: i64) -> Desk {
        let mut desk = Desk::unpaid(prices, fee, donation);
        desk.pay(Method::Cash, None).unwrap();
        desk
    }

    fn pay(&mut self, method: Method, amount: Option<i64>) -> Result<Sale> {
        let amount = self.order.amount_to_take(method, amount)?;
        Ok(self.arrives(method, amount))
    }

    fn arrives(&mut self, method: Method, amount: i64) -> Sale {
        let payment = Payment::new(&self.order.id, method, amount, &self.at);
        let sale = self.order.sale_by(Some(&payment), &[terms()], self.at.now);
        self.order.receive(payment, sale, self.at.now);
        self.order.allocate(self.at.now);
        sale
    }

    /// Returns how much goes back.
    fn refund(&mut self, what: Refundable) -> Result<i64> {
        let payout = Payout { taken_by: Some("desk".to_owned()), ..Payout::default() };
        let amount = self.order.refund(what, payout, &self.at)?.iter().map(|it| it.amount).sum();
        self.order.allocate(self.at.now);
        Ok(amount)
    }

    /// A new price has 10% tax.
    fn exchange(&mut self, ticket: &str, show: Option<&str>, price: Option<i64>) -> i64 {
        let place = show.map(|show| NewPlace {
            show_id: show.to_owned(),
            seat_id: 9,
            label: "Seat 9".to_owned(),
            category: "Stalls".to_owned(),
            accessible: false,
        });
        let price = price.map(|amount| NewPrice {
            ticket_type: "Other".to_owned(),
            amount,
            tax_basis_points: 1000,
        });
        let refunded = self.order.exchange(ticket, place, price, "desk", &self.at).unwrap();
        self.order.allocate(self.at.now);
        refunded
    }

    fn lines_from(&self, first: usize) -> Vec<(LineKind, i64)> {
        self.order.lines[first..].iter().map(|line| (line.kind, line.amount)).collect()
    }

    fn tax_left(&self) -> i64 {
        self.order.lines.iter().map(|line| line.tax).sum()
    }

    /// The show's net, and its takings.
    fn books_of(&self, show: &str) -> (i64, i64) {
        let lines = self.order.lines.iter().filter(|it| it.show_id.as_deref() == Some(show));
        let shares = self.order.allocations.iter().filter(|it| it.counted_at.is_some());
        let shares = shares.filter(|it| it.show_id.as_deref() == Some(show));
        (lines.map(|line| line.amount).sum(), shares.map(|share| share.amount).sum())
    }
}

fn ticket(id: &str, keep_fees: bool) -> Refundable {
    Refundable::Tickets { ids: vec![id.to_owned()], keep_fees }
}

fn code_of<T>(outcome: Result<T>) -> std::result::Result<T, Code> {
    outcome.map_err(|problem| problem.code)
}
