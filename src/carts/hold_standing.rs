//! Holding standing places.

use std::collections::BTreeMap;

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::admission::MAX_PLACES;
use super::hold::{Got, HoldResult, Holding, Mode, counted, nothing_held};
use super::hold_batch::{Held, Hold, Kind, Locked};
use super::{Cart, OwnCart};
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, Reply};
use crate::problem::{Checks, Problem, Result};
use crate::seats::areas::{self, Names};
use crate::seats::quota::{self, Share};
use crate::shows::Terms;

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldStanding {
    #[schema(example = 1)]
    area_id: i64,
    #[schema(minimum = 1, example = 2)]
    quantity: i64,
    #[serde(default)]
    mode: Mode,
    ticket_type: Option<String>,
    /// By default, the cart's. It must be in the cart's currency.
    #[expect(dead_code, reason = "`OwnCart::for_hold` has read it")]
    show_id: Option<String>,
    /// Before that show's sales start, unless the cart has been given one.
    access_code: Option<String>,
    /// From that show's waiting room, unless the cart has been given one.
    #[expect(dead_code, reason = "`OwnCart::for_hold` has read it")]
    queue_pass: Option<String>,
}

/// Hold standing places
#[utoipa::path(post, path = "/v1/carts/{id}/holds/area", tag = "Carts",
    security(("bearer" = ["cart"])), params(OptionalKey), request_body = HoldStanding,
    responses(
        (status = 200, description = "The places are held", body = HoldResult),
        (status = 207, description = "Fewer are held; see `quantity`", body = HoldResult),
        (status = 403, description = "`queue_pass_required`, or `forbidden`"),
        (status = 409, description = "`seats_unavailable`, `cart_expired`, `cart_checked_out` or `not_on_sale`"),
        (status = 422, description = "`cart_limit` or `validation_failed`")))]
pub async fn hold_standing_places(
    State(ctx): State<Ctx>,
    own: OwnCart,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let (once, own) = (key.guard(own.caller.id(), &body), own.for_hold(&ctx, &body).await?);
    counted(&ctx, Hold { own, once, request: body.parse::<HoldStanding>() }.together(&ctx).await)
}

impl Kind for Result<HoldStanding> {
    const NAME: &str = "hold_standing_places";

    async fn take<'b>(tx: &mut Tx, carts: Vec<Locked<'b, Self>>) -> Result<Vec<Held<'b, Self>>> {
        let show_id = &carts[0].0.own.show_id;
        let (names, mut by_quota) =
            (areas::names(tx, show_id).await?, BTreeMap::<_, Vec<_>>::new());
        for (member, cart) in carts {
            let Some(request) = member.or_refuse(member.request.clone()) else { continue };
            let holding = request.admit(tx, cart, &member.own, &names).await;
            if let Some(holding) = member.or_refuse(holding) {
                let quota_id = areas::quota_id(show_id, request.area_id);
                by_quota.entry(quota_id).or_default().push((member, request, holding));
            }
        }
        let mut held = Vec::new();
        for (quota_id, admitted) in by_quota {
            let shares = admitted.iter().map(|(_, request, holding)| request.share(&holding.cart));
            let given = quota::take_each(tx, &quota_id, &Vec::from_iter(shares)).await?;
            for ((member, request, mut holding), quantity) in admitted.into_iter().zip(given) {
                if quantity == 0 {
                    let refusal = nothing_held("This area does not have that many places left.");
                    member.or_refuse::<()>(Err(refusal));
                    continue;
                }
                let HoldStanding { area_id, quantity: wanted, .. } = request;
                holding.add_standing(area_id, names[&area_id].clone(), quantity, &tx.moment())?;
                let got = Got { quantity, short: quantity < wanted, ..Got::default() };
                held.push(Held::new(member, holding, got));
            }
        }
        Ok(held)
    }
}

impl HoldStanding {
    async fn admit<'r>(
        &self,
        tx: &mut Tx,
        (cart, terms): (Cart, Terms),
        own: &'r OwnCart,
        names: &Names,
    ) -> Result<Holding<'r>> {
        let mut checks = Checks::default();
        checks.number("/quantity", self.quantity, 1..=MAX_PLACES);
        checks.finish()?;
        let unknown =
            || Problem::invalid("/area_id", format!("this show has no area {}", self.area_id));
        let (_, category) = names.get(&self.area_id).ok_or_else(unknown)?;
        terms.price(category, self.ticket_type.as_deref(), &own.caller)?;
        let mut holding = Holding::new((cart, terms), &own.caller, self.ticket_type.clone());
        holding.present(tx, self.access_code.as_deref(), own).await?;
        holding.admit(self.quantity, "/quantity", tx.now).map(|()| holding)
    }

    fn share<'c>(&self, cart: &'c Cart) -> Share<'c> {
        let fewest = if self.mode == Mode::AllOrNothing { self.quantity } else { 1 };
        Share { holder: &cart.id, wanted: fewest..=self.quantity, until: cart.expires_at }
    }
}
