//! Holding the seats that a buyer names.

use std::sync::Arc;

use axum::extract::State;
use tokio::time::Instant;

use super::hold::{HoldResult, Mode, counted};
use super::hold_batch::{Held, Hold, Kind, Locked};
use super::named_seats::{Asked, HoldSeats};
use super::{Cart, OwnCart, singles};
use crate::context::Ctx;
use crate::db::{Db, Tx};
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, Reply};
use crate::problem::{Problem, Result};
use crate::seats::View;
use crate::seats::holds::Claim;
use crate::seats::states::Reader;
use crate::shows::Terms;

/// Hold named seats
///
/// It needs no `If-Match` and no earlier read, and is safe to retry: a seat that the cart already
/// has counts as held.
#[utoipa::path(post, path = "/v1/carts/{id}/holds", tag = "Carts", security(("bearer" = ["cart"])),
    params(OptionalKey), request_body = HoldSeats,
    responses(
        (status = 200, description = "Every seat is held", body = HoldResult),
        (status = 207, description = "Some are held, or substitutes", body = HoldResult),
        (status = 403, description = "`queue_pass_required`, or `forbidden`"),
        (status = 409, description = "`seats_unavailable`, `single_seat_left`, `cart_expired`, `cart_checked_out` or `not_on_sale`"),
        (status = 422, description = "`cart_limit`, or `validation_failed` for an unknown seat")))]
pub async fn hold_seats(
    State(ctx): State<Ctx>,
    own: OwnCart,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let (once, own) = (key.guard(own.caller.id(), &body), own.for_hold(&ctx, &body).await?);
    let halls = own.halls.clone();
    // A bad request goes on to the write, which knows what refusal comes first.
    let request = body.parse::<HoldSeats>();
    let view = match request.as_ref().map(|request| request.mode) {
        Ok(Mode::Substitute) => halls.for_choosing(&own.show_id, Instant::now()).await?,
        _ => halls.hint(&own.show_id).await?,
    };
    // Most of a crowd loses. Telling them from a read keeps them out of the winners' queue.
    if let Ok(request) = &request
        && !once.has_key()
        && looks_hopeless(request, &view)
    {
        let refused = refuse_from_reads(&ctx.db, &own, request.clone(), &view).await;
        if let Err(refusal) = refused {
            return counted(&ctx, Err(refusal));
        }
    }
    counted(&ctx, Hold { own, once, request: Named { request, view } }.together(&ctx).await)
}

struct Named {
    request: Result<HoldSeats>,
    view: Arc<View>,
}

impl Kind for Named {
    const NAME: &str = "hold_seats";

    async fn take<'b>(tx: &mut Tx, carts: Vec<Locked<'b, Self>>) -> Result<Vec<Held<'b, Self>>> {
        let mut admitted = Vec::new();
        for (member, cart) in carts {
            let asked =
                Asked::admitted(tx, cart, &member.own, member.request.request.clone()).await;
            admitted.extend(member.or_refuse(asked).map(|asked| (member, asked)));
        }
        let claims = Vec::from_iter(admitted.iter().map(|(_, asked)| asked.claim()));
        let won = Claim::take_each(tx, &claims).await?;
        if let Some((member, _)) = admitted.first().filter(|it| it.1.holding.terms.no_single_seats)
        {
            let picks = Vec::from_iter(won.iter().flatten().map(|seat| seat.id));
            singles::lock_runs(tx, &member.own.halls, &member.own.show_id, &picks).await?;
        }
        let mut held = Vec::new();
        for ((member, mut asked), won) in admitted.into_iter().zip(won) {
            let got = asked.take_stock(tx, &member.own, &member.request.view, won).await;
            let got = if asked.has_won { member.or_undo(got) } else { member.or_refuse(got) };
            match got {
                Some(got) if asked.has_changed(&member.own) => {
                    held.push(Held::new(member, asked.holding, got))
                }
                Some(got) => member.answer(asked.holding.cart.reply(got).into()),
                None => {}
            }
        }
        Ok(held)
    }
}

fn looks_hopeless(request: &HoldSeats, view: &View) -> bool {
    let mut seats = request.seat_ids.iter();
    match request.mode {
        // Only a write looks a code or a pass up.
        _ if request.access_code.is_some() || request.queue_pass.is_some() => false,
        Mode::Partial => seats.all(|&id| view.looks_taken(id)),
        Mode::AllOrNothing => seats.any(|&id| view.looks_taken(id)),
        Mode::Substitute => false,
    }
}

/// The view only suggested a refusal; the rows must confirm it. `Ok` means that they did not.
async fn refuse_from_reads(db: &Db, own: &OwnCart, request: HoldSeats, view: &View) -> Result<()> {
    let reader = Reader::Shared(db, db.clock.now());
    let (cart, terms) = db.batch(load_carts).ask(&own.show_id, own.id.clone()).await?;
    own.ensure_can_add_to(&cart, &terms)?;
    Asked::new((cart, terms), own, request)?.refuse_if_lost(reader, own, view).await
}

async fn load_carts(
    db: Db,
    show_id: String,
    ids: Vec<String>,
) -> Result<Vec<Result<(Cart, Terms)>>> {
    let ids = Vec::from_iter(ids.iter().map(String::as_str));
    let carts = Cart::load_each_for(&mut db.read().await?, &ids, &show_id).await?;
    let missing = || Problem::not_found("cart or show");
    Ok(ids.iter().map(|&id| carts.get(id).cloned().ok_or_else(missing)).collect())
}
