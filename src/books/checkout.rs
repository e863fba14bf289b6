//! Deciding a checkout.

use super::line::{Cause, Line, LineKind};
use super::order::{Order, OrderStatus};
use super::ticket::{Ticket, TicketStatus};
use crate::carts::{Buyer, Cart, Item};
use crate::clock::Moment;
use crate::problem::{Checks, Result};
use crate::shows::Terms;

impl Order {
    /// `given` adds to the cart's buyer. An order that costs nothing is paid at once.
    pub fn place(
        cart: &Cart,
        terms: &Terms,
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
        terms.ensure_goes_ahead()?;

        let usual_deadline = match cart.reopened {
            true => cart.expires_at,
            false => at.now.plus_seconds(terms.payment_seconds),
        };
        let promo = cart.promo.as_ref().filter(|_| cart.promo_uses() > 0);
        let tickets: Vec<_> = cart.items.iter().map(|item| ticket_for(item, at)).collect();
        let mut order = Order {
            id: at.random.id("ord"),
            version: 1,
            reference: at.random.code(8),
            cart_id: cart.id.clone(),
            first_show_id: cart.show_id.clone(),
            status: OrderStatus::Pending,
            currency: cart.currency.clone(),
            tax_basis_points: terms.tax_basis_points,
            buyer,
            email_changes: Vec::new(),
            locale: None,
            terms_accepted_at: None,
            marketing_consent_at: None,
            promo_id: promo.map(|promo| promo.id.clone()),
            promo_code: promo.map(|promo| promo.code.clone()),
            promo_uses: cart.promo_uses(),
            token_generation: 0,
            created_at: at.now,
            expires_at: match by_staff {
                true => usual_deadline,
                false => usual_deadline.min(terms.last_chance_to_pay(at.now)),
            },
            on_collection: false,
            paid_at: None,
            reopened_as: None,
            metadata: cart.metadata.clone(),
            tickets,
            lines: Vec::new(),
            payments: Vec::new(),
            refunds: Vec::new(),
            allocations: Vec::new(),
        };
        order.charge_for_sale(cart.donation);
        if order.net() == 0 {
            order.issue_tickets(at.now);
        }
        Ok(order)
    }

    pub(super) fn charge_for_sale(&mut self, donation: i64) {
        let (rate, now) = (self.tax_basis_points, self.created_at);
        for ticket in &self.tickets {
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
    let Item {
        id, show_id, seat_id, area_id, label, category, accessible, ticket_type, cost, ..
    } = item.clone();
    let (status, code) = (TicketStatus::Pending, Ticket::new_code(&at.random));
    Ticket {
        id,
        show_id,
        seat_id,
        area_id,
        label,
        category,
        accessible,
        ticket_type,
        cost,
        status,
        code,
    }
}
