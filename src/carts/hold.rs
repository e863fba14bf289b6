//! What the kinds of hold share.

use std::slice::from_ref;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::OwnCart;
use super::admission::Wanted;
use super::cart::Cart;
use super::item::Item;
use super::presale::Presenting;
use super::view::CartView;
use crate::auth::Caller;
use crate::clock::{Moment, Time};
use crate::context::Ctx;
use crate::db::Conn;
use crate::http::Reply;
use crate::http::idempotency::Once;
use crate::pricing::Cost;
use crate::problem::{Code, Problem, Result, Unavailable};
use crate::seats::holds::{Claim, Won};
use crate::shows::Terms;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = HoldMode)]
pub enum Mode {
    /// Keep what was free.
    #[default]
    Partial,
    AllOrNothing,
    /// Fill up with the nearest free seats of the same category.
    Substitute,
}

#[derive(Serialize, ToSchema)]
pub struct HoldResult {
    /// `all` or `partial`.
    #[schema(example = "partial")]
    outcome: &'static str,
    /// The seats that this request secured, those already in the cart included.
    held: Vec<i64>,
    /// How many seats or standing places it secured.
    quantity: i64,
    unavailable: Vec<Unavailable>,
    /// Free seats that could stand in for `unavailable`, at most one for each.
    alternatives: Vec<i64>,
    cart: CartView,
}

/// A cart that a request is adding places of one show to.
pub struct Holding<'r> {
    pub cart: Cart,
    pub terms: Terms,
    pub caller: &'r Caller,
    pub ticket_type: Option<String>,
    pub(super) items_before: usize,
}

impl<'r> Holding<'r> {
    pub fn new(
        (cart, terms): (Cart, Terms),
        caller: &'r Caller,
        ticket_type: Option<String>,
    ) -> Self {
        Holding { items_before: cart.items.len(), cart, terms, caller, ticket_type }
    }

    pub(super) fn has_added(&self) -> bool {
        self.cart.items.len() > self.items_before
    }

    pub(super) async fn present(
        &mut self,
        conn: &mut Conn,
        code: Option<&str>,
        own: &OwnCart,
    ) -> Result<()> {
        self.cart.take_pass(own)?;
        let (caller, guesser) = (self.caller, own.client.as_ref());
        let presenting = Presenting { code, package_id: None, caller, guesser };
        presenting
            .to(conn, from_ref(&self.terms), &mut self.cart.access, &mut self.cart.items)
            .await
    }

    /// Whether `quantity` more places may be added now.
    pub fn admit(&mut self, quantity: i64, pointer: &str, now: Time) -> Result<()> {
        let wanted = Wanted { dates: from_ref(&self.terms), package_id: None, quantity, pointer };
        self.cart.admit(wanted, self.caller, now)
    }

    pub fn claim(&self, even_blocked: bool) -> Claim<'_> {
        let Cart { id, expires_at, .. } = &self.cart;
        Claim { show_id: &self.terms.show_id, holder: id, until: *expires_at, even_blocked }
    }

    pub fn add_seats(&mut self, won: &[Won], at: &Moment) -> Result<()> {
        won.iter().try_for_each(|seat| self.add(Item::seat(seat), at))
    }

    pub(super) fn add_standing(
        &mut self,
        area_id: i64,
        (label, category): (String, String),
        quantity: i64,
        at: &Moment,
    ) -> Result<()> {
        let place = Item { area_id: Some(area_id), label, category, ..Item::default() };
        (0..quantity).try_for_each(|_| self.add(place.clone(), at))
    }

    /// Prices `place`, and gives it an id.
    fn add(&mut self, place: Item, at: &Moment) -> Result<()> {
        let price = self.terms.price(&place.category, self.ticket_type.as_deref(), self.caller)?;
        let booking_fee = self.terms.booking_fee(self.caller);
        self.cart.items.push(Item {
            id: at.random.id("item"),
            show_id: self.terms.show_id.clone(),
            ticket_type: price.ticket_type.clone(),
            cost: Cost { amount: price.amount, discount: 0, booking_fee },
            access_code_id: self.cart.access_to(&self.terms, None, self.caller, at.now),
            ..place
        });
        Ok(())
    }
}

impl Cart {
    pub(super) fn reply(&self, got: Got) -> Reply {
        let Got { held, quantity, short, unavailable, alternatives } = got;
        let (outcome, status) =
            if short { ("partial", StatusCode::MULTI_STATUS) } else { ("all", StatusCode::OK) };
        let cart = self.view();
        Reply::ok(&HoldResult { outcome, held, quantity, unavailable, alternatives, cart })
            .with_status(status)
    }
}

#[derive(Default)]
pub struct Got {
    pub held: Vec<i64>,
    pub quantity: i64,
    /// Less than was asked for, or something else.
    pub short: bool,
    pub unavailable: Vec<Unavailable>,
    pub alternatives: Vec<i64>,
}

/// Unless a key has to store it, an answer is written out after the commit, while no lock waits for it.
pub enum Answer {
    Written(Reply),
    Unwritten(Box<(Cart, Got)>),
}

impl Answer {
    pub fn new(once: &Once, cart: Cart, got: Got) -> Answer {
        if once.has_key() {
            cart.reply(got).into()
        } else {
            Answer::Unwritten(Box::new((cart, got)))
        }
    }

    pub fn written(&self) -> Option<&Reply> {
        if let Answer::Written(reply) = self { Some(reply) } else { None }
    }

    pub fn into_reply(self) -> Reply {
        match self {
            Answer::Written(reply) => reply,
            Answer::Unwritten(parts) => parts.0.reply(parts.1),
        }
    }
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Answer {
        Answer::Written(reply)
    }
}

pub fn nothing_held(detail: &str) -> Problem {
    Code::SeatsUnavailable.because(detail).with_seats(Vec::new(), Vec::new())
}

/// Passes a hold's answer on, and counts it in the metrics.
pub fn counted(ctx: &Ctx, answer: Result<Reply>) -> Result<Reply> {
    match &answer {
        Ok(reply) if reply.status == StatusCode::OK => ctx.db.metrics.count_hold("all"),
        Ok(_) => ctx.db.metrics.count_hold("partial"),
        Err(problem) if problem.code == Code::SeatsUnavailable => ctx.db.metrics.count_hold("none"),
        Err(_) => {}
    }
    answer
}
