//! Deciding a checkout.

use super::line::{Cause, Line, LineKind};
use super::order::{Order, OrderStatus};
use super::ticket::{Ticket, TicketStatus};
use crate::carts::{Buyer, Cart, Item};
use crate::clock::{Moment, Time};
use crate::problem::{Checks, Result};
use crate::shows::Terms;

impl Order {
    /// `given` adds to the cart's buyer. An order that costs nothing is paid at once.
    /// `shows` are those of its items, and the one that gives least time to pay sets the deadline.
    pub fn place(
        cart: &Cart,
        shows: &[Terms],
        given: Buyer,
        by_staff: bool,
        at: &Moment,
    ) -> Result<Order> {
        let buyer = given.or(cart.buyer.clone());
        let mut checks = Checks::default();
        checks.require(!cart.items.is_empty(), "", "The cart is empty. Hold a seat first.");
        let reachable = buyer.email.is_some() || by_staff;
        checks.require(reachable, "/buyer/email", "is required, to send the tickets to");
        checks.finish()?;
        shows.iter().try_for_each(Terms::ensure_goes_ahead)?;
        let terms_of = |show_id: &str| shows.iter().find(|terms| terms.show_id == show_id);
        let first =
            terms_of(&cart.show_id).or(terms_of(&cart.items[0].show_id)).unwrap_or(&shows[0]);
        let soonest = |deadline: &dyn Fn(&Terms) -> Time| {
            shows.iter().map(deadline).fold(Time::FOREVER, Time::min)
        };

        let time_to_pay = soonest(&|terms| at.now.plus_seconds(terms.payment_seconds));
        let usual_deadline = match (cart.reopened, &cart.offered_to) {
            (true, _) => cart.expires_at,
            // The waiting list was promised its deadline.
            (_, Some(_)) => time_to_pay.max(cart.expires_at),
            _ => time_to_pay,
        };
        let promo = cart.promo.as_ref().filter(|_| cart.promo_uses() > 0);
        let tickets: Vec<_> = cart.items.iter().map(|item| ticket_for(item, at)).collect();
        let mut order = Order {
            id: at.random.id("ord"),
            version: 1,
            reference: at.random.code(8),
            cart_id: cart.id.clone(),
            first_show_id: first.show_id.clone(),
            status: OrderStatus::Pending,
            currency: cart.currency.clone(),
            tax_basis_points: first.tax_basis_points,
            buyer,
            email_changes: Vec::new(),
            locale: None,
            terms_accepted_at: None,
            marketing_consent_at: None,
            promo_id: promo.map(|promo| promo.id.clone()),
            promo_code: promo.map(|promo| promo.code.clone()),
            promo_uses: cart.promo_uses(),
            access_code_ids: cart.access_code_ids(),
            renewal_of: None,
            seats_not_renewed: Vec::new(),
            invoiced: false,
            token_generation: 0,
            created_at: at.now,
            expires_at: match by_staff {
                true => usual_deadline,
                false => usual_deadline.min(soonest(&|terms| terms.last_chance_to_pay(at.now))),
            },
            on_collection: false,
            paid_at: None,
            reopened_as: None,
            metadata: cart.metadata.clone(),
            tickets,
            lines: Vec::new(),
            payments: Vec::new(),
            refunds: Vec::new(),
            invoices: Vec::new(),
            allocations: Vec::new(),
        };
        order.charge_for_sale(cart.donation, |ticket| {
            terms_of(&ticket.show_id).unwrap_or(first).tax_basis_points
        });
        if order.net() == 0 {
            order.issue_tickets(at.now);
        }
        Ok(order)
    }

    pub(super) fn charge_for_sale(&mut self, donation: i64, rate_of: impl Fn(&Ticket) -> i64) {
        for ticket in &self.tickets {
            let (rate, now) = (rate_of(ticket), self.created_at);
            self.lines.push(ticket.price_line(rate, Cause::Sale, now));
            self.lines.extend(ticket.fee_line(rate, Cause::Sale, now));
        }
        self.lines.extend((donation > 0).then_some(Line {
            kind: LineKind::Donation,
            cause: Cause::Sale,
            show_id: None,
            ticket_id: None,
            quantity: 1,
            amount: donation,
            tax: 0,
            tax_basis_points: 0,
            created_at: self.created_at,
        }));
    }
}

fn ticket_for(item: &Item, at: &Moment) -> Ticket {
    let item = item.clone();
    Ticket {
        id: item.id,
        show_id: item.show_id,
        seat_id: item.seat_id,
        area_id: item.area_id,
        label: item.label,
        category: item.category,
        accessible: item.accessible,
        ticket_type: item.ticket_type,
        cost: item.cost,
        package_id: item.package_id,
        package_seat: item.package_seat,
        status: TicketStatus::Pending,
        code: Ticket::new_code(&at.random),
    }
}
