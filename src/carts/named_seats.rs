//! One request for named seats: what it still needs, and what it is told of those that it lost.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use utoipa::ToSchema;

use super::hold::{Got, Holding, Mode, nothing_held};
use super::{Cart, OwnCart, singles};
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Problem, Result, Unavailable};
use crate::seats::holds::{Claim, Won};
use crate::seats::states::{Reader, SeatState};
use crate::seats::{SeatStatus, View, nearby};
use crate::shows::Terms;

/// Each round asks for the nearest seats that the rounds before did not try.
const SUBSTITUTE_ROUNDS: usize = 20;

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldSeats {
    #[schema(min_items = 1, example = json!([12, 13]))]
    pub seat_ids: Vec<i64>,
    #[serde(default)]
    pub mode: Mode,
    /// By default, the first price of each seat's category.
    ticket_type: Option<String>,
    /// By default, the cart's. It must be in the cart's currency.
    #[expect(dead_code, reason = "`OwnCart::for_hold` has read it")]
    show_id: Option<String>,
    /// Before that show's sales start, unless the cart has been given one.
    pub access_code: Option<String>,
    /// From that show's waiting room, unless the cart has been given one.
    pub queue_pass: Option<String>,
}

pub struct Asked<'r> {
    pub holding: Holding<'r>,
    /// Seats have been written for it.
    pub has_won: bool,
    mode: Mode,
    access_code: Option<String>,
    /// Sorted, and each once.
    named: Vec<i64>,
    /// Those of `named` that the cart does not have yet, nor a substitute for.
    wanted: Vec<i64>,
    /// By the named seat. Those of an earlier request count, or a retry would add more.
    substitutes: BTreeMap<i64, i64>,
}

impl<'r> Asked<'r> {
    pub fn new((cart, terms): (Cart, Terms), own: &'r OwnCart, request: HoldSeats) -> Result<Self> {
        let HoldSeats { seat_ids, mode, ticket_type, access_code, .. } = request;
        if seat_ids.is_empty() {
            return Err(Problem::invalid("/seat_ids", "must name at least one seat"));
        }
        let named = BTreeSet::from_iter(seat_ids);
        let here = cart.items.iter().filter(|item| item.show_id == terms.show_id);
        let have = here.clone().filter_map(|item| item.seat_id).collect();
        let mut wanted: Vec<i64> = named.difference(&have).copied().collect();
        let substitutes: BTreeMap<_, _> = here
            .filter_map(|item| item.substitute_for.zip(item.seat_id))
            .filter(|(asked, given)| {
                mode == Mode::Substitute && wanted.contains(asked) && !named.contains(given)
            })
            .collect();
        wanted.retain(|id| !substitutes.contains_key(id));
        let holding = Holding::new((cart, terms), &own.caller, ticket_type);
        Ok(Asked {
            holding,
            has_won: false,
            mode,
            access_code,
            named: named.into_iter().collect(),
            wanted,
            substitutes,
        })
    }

    pub async fn admitted(
        tx: &mut Tx,
        cart: (Cart, Terms),
        own: &'r OwnCart,
        request: Result<HoldSeats>,
    ) -> Result<Self> {
        let mut asked = Asked::new(cart, own, request?)?;
        asked.holding.present(tx, asked.access_code.as_deref(), own).await?;
        asked.admit(tx.now).map(|()| asked)
    }

    pub fn claim(&self) -> (Claim<'_>, &[i64]) {
        (self.holding.claim(self.holding.caller.is_seller()), &self.wanted)
    }

    /// Puts what it has `won` in the cart, and looks into the rest.
    pub async fn take_stock(
        &mut self,
        tx: &mut Tx,
        own: &OwnCart,
        view: &View,
        won: Vec<Won>,
    ) -> Result<Got> {
        self.has_won = !won.is_empty();
        self.holding.add_seats(&won, &tx.moment())?;

        let mut lost_ids = self.wanted.clone();
        lost_ids.retain(|id| won.binary_search_by_key(id, |seat| seat.id).is_err());
        lost_ids.extend(self.substitutes.keys());
        lost_ids.sort_unstable();
        let mut lost = self.look_up(&mut Reader::Own(tx), &lost_ids).await?;
        if self.mode == Mode::Substitute {
            self.substitute(tx, view, &lost).await?;
        }
        let mut held = self.named.clone();
        held.retain(|id| lost_ids.binary_search(id).is_err());
        held.extend(self.substitutes.values());
        if held.is_empty() || (self.mode == Mode::AllOrNothing && !lost.is_empty()) {
            // The error rolls back whatever was won.
            return Err(self.refusal(&mut Reader::Own(tx), view, &lost).await?);
        }

        let alternatives =
            nearby::alternatives(&mut Reader::Own(tx), view, &self.missing(&lost), &self.named)
                .await?;
        if self.holding.terms.no_single_seats && !own.caller.is_seller() {
            let pick = Vec::from_iter(won.iter().map(|seat| seat.id));
            singles::ensure_none_is_left(tx, &own.halls, &own.show_id, &pick).await?;
        }
        let (quantity, short) = (held.len() as i64, !lost.is_empty());
        // A seat that an earlier request found a substitute for may be free by now.
        lost.retain(|seat| {
            seat.status(tx.now) != SeatStatus::Available
                || self.wanted.binary_search(&seat.id).is_ok()
        });
        Ok(Got { held, quantity, short, unavailable: reasons(&lost, tx.now), alternatives })
    }

    pub fn has_changed(&self, own: &OwnCart) -> bool {
        self.holding.has_added() || self.access_code.is_some() || own.pass.is_some()
    }

    /// Without a write. `Ok` means that a write might get it something.
    pub async fn refuse_if_lost(
        &mut self,
        mut reader: Reader<'_>,
        own: &OwnCart,
        view: &View,
    ) -> Result<()> {
        self.admit(reader.now())?;
        let mut lost = self.look_up(&mut reader, &self.wanted).await?;
        lost.retain(|seat| match seat.status(reader.now()) {
            SeatStatus::Available => false,
            SeatStatus::Blocked => !own.caller.is_seller(),
            // A twin of this request may have won the seat since the cart was read.
            SeatStatus::Held | SeatStatus::Sold => seat.holder.as_ref() != Some(&own.id),
        });
        let enough_to_refuse = if self.mode == Mode::AllOrNothing { 1 } else { self.named.len() };
        if lost.len() < enough_to_refuse {
            return Ok(());
        }
        Err(self.refusal(&mut reader, view, &lost).await?)
    }

    fn admit(&mut self, now: Time) -> Result<()> {
        self.holding.admit(self.wanted.len() as i64, "/seat_ids", now)
    }

    /// A seat that does not exist, or has no such price, is a 422 even if it is also taken.
    async fn look_up(&self, reader: &mut Reader<'_>, seat_ids: &[i64]) -> Result<Vec<SeatState>> {
        let Holding { terms, caller, ticket_type, .. } = &self.holding;
        let seats = reader.all(&terms.show_id, seat_ids, "/seat_ids").await?;
        for seat in &seats {
            terms.price(&seat.category, ticket_type.as_deref(), caller)?;
        }
        Ok(seats)
    }

    fn missing(&self, lost: &[SeatState]) -> Vec<SeatState> {
        lost.iter().filter(|seat| !self.substitutes.contains_key(&seat.id)).cloned().collect()
    }

    async fn substitute(&mut self, tx: &mut Tx, view: &View, lost: &[SeatState]) -> Result<()> {
        let (mut missing, mut tried) = (self.missing(lost), self.named.clone());
        for _ in 0..SUBSTITUTE_ROUNDS {
            let nearest =
                nearby::alternatives(&mut Reader::Own(tx), view, &missing, &tried).await?;
            if nearest.is_empty() {
                break;
            }
            let won = self.holding.claim(false).take_unless_contested(tx, &nearest).await?;
            self.has_won |= !won.is_empty();
            let first = self.holding.cart.items.len();
            self.holding.add_seats(&won, &tx.moment())?;
            for (seat, item) in won.iter().zip(&mut self.holding.cart.items[first..]) {
                let alike = missing.iter().position(|lost| seat.stands_in_for(lost));
                let replaced = missing.remove(alike.unwrap_or(0)).id;
                item.substitute_for = Some(replaced);
                self.substitutes.insert(replaced, seat.id);
            }
            tried.extend(nearest);
            tried.sort_unstable();
        }
        Ok(())
    }

    async fn refusal(
        &self,
        reader: &mut Reader<'_>,
        view: &View,
        lost: &[SeatState],
    ) -> Result<Problem> {
        let alternatives = nearby::alternatives(reader, view, lost, &self.named).await?;
        let refusal = nothing_held("Nothing was held; `unavailable` says why. Try `alternatives`.");
        Ok(refusal.with_seats(reasons(lost, reader.now()), alternatives))
    }
}

fn reasons(lost: &[SeatState], now: Time) -> Vec<Unavailable> {
    lost.iter().map(|seat| seat.status(now).refusing(seat.id)).collect()
}
