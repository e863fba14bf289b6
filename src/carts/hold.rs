//! What the three kinds of hold share.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::OwnCart;
use super::cart::{Cart, Item};
use super::view::CartView;
use crate::auth::Caller;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::Reply;
use crate::pricing::Cost;
use crate::problem::{Code, Fault, Problem, Result, Unavailable};
use crate::random::Random;
use crate::seats::holds::{Claim, Won};
use crate::shows::Terms;

/// Staff are exempt from the show's limit, but a cart is one row and must stay a sensible size.
pub const MAX_PLACES: i64 = 20_000;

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

/// A cart that a request is adding to.
pub struct Holding<'r> {
    pub cart: Cart,
    pub terms: Terms,
    pub caller: &'r Caller,
    pub ticket_type: Option<String>,
}

impl Holding<'_> {
    /// Whether `more` places may be added now.
    pub fn admit(&self, more: i64, pointer: &str, now: Time) -> Result<()> {
        let limit =
            if self.caller.is_seller() { MAX_PLACES } else { self.terms.max_seats_per_cart };
        let have = self.cart.items.len();
        if more > 0 && have as i64 + more > limit {
            let detail = format!("a cart takes at most {limit} places, and this one has {have}");
            return Err(Problem::with_faults(Code::CartLimit, vec![Fault::at(pointer, detail)]));
        }
        self.terms.ensure_on_sale(self.caller, now)
    }

    pub fn claim(&self, even_blocked: bool) -> Claim<'_> {
        let Cart { show_id, id, expires_at, .. } = &self.cart;
        Claim { show_id, holder: id, until: *expires_at, even_blocked }
    }

    pub fn add_seats(&mut self, won: &[Won], random: &Random) -> Result<()> {
        won.iter().try_for_each(|seat| {
            self.add(random.id("item"), Some(seat), None, seat.label(), &seat.category)
        })
    }

    pub fn add(
        &mut self,
        id: String,
        seat: Option<&Won>,
        area_id: Option<i64>,
        label: String,
        category: &str,
    ) -> Result<()> {
        let price = self.terms.price(category, self.ticket_type.as_deref(), self.caller)?;
        let booking_fee = self.terms.booking_fee(self.caller);
        self.cart.currency.clone_from(&self.terms.currency);
        self.cart.items.push(Item {
            id,
            show_id: self.cart.show_id.clone(),
            seat_id: seat.map(|seat| seat.id),
            area_id,
            label,
            category: category.to_owned(),
            accessible: seat.is_some_and(|seat| seat.accessible),
            ticket_type: price.ticket_type.clone(),
            cost: Cost { amount: price.amount, discount: 0, booking_fee },
            substitute_for: None,
        });
        Ok(())
    }

    pub async fn save(&mut self, tx: &mut Tx, own: &OwnCart) -> Result<()> {
        if let Some(client) = &own.client {
            client.enforce_unpaid_cap(tx, &self.cart, &self.terms).await?;
            self.cart.client = Some(client.pseudonym.clone());
        }
        self.cart.save(tx).await
    }

    pub fn reply(self, got: Got) -> Reply {
        let Got { held, quantity, short, unavailable, alternatives } = got;
        let (outcome, status) =
            if short { ("partial", StatusCode::MULTI_STATUS) } else { ("all", StatusCode::OK) };
        let cart = self.cart.view();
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
