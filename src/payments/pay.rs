//! Paying for an order.

use std::sync::Arc;

use axum::extract::State;

use super::open;
use super::paying::{Next, Paying};
use super::request::NewPayment;
use super::settle::settle;
use crate::context::Ctx;
use crate::http::idempotency::RequiredKey;
use crate::http::{Json, Reply};
use crate::orders::{OwnOrder, PaymentView};
use crate::problem::Result;

/// Pay for an order
///
/// The order is `paid` when its `balance_due` first reaches 0. A `stripe` payment stays `pending`:
/// send the buyer to its `redirect_url`. After a 503, send the same request under the same key.
#[utoipa::path(post, path = "/v1/orders/{id}/payments", tag = "Payments",
    security(("bearer" = ["order"])), params(RequiredKey), request_body = NewPayment,
    responses(
        (status = 200, description = "The payment that was already open by this method", body = PaymentView),
        (status = 201, description = "The payment", body = PaymentView),
        (status = 402, description = "`payment_declined`: try again under a new key"),
        (status = 409, description = "`order_already_paid`, `order_expired`, `order_cancelled`, `not_on_sale`, `payment_in_progress`, or `wrong_state` for a comp of an order with a donation or a part payment")))]
pub async fn pay_order(
    State(ctx): State<Ctx>,
    own: OwnOrder,
    key: RequiredKey,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(own.caller.id(), &body);
    let (asked, shows) = (NewPayment::read(&ctx, &own, &body), own.show_ids.join(" "));
    let request = Arc::new(Paying { ctx: ctx.clone(), own, once: once.clone(), asked });
    let mut has_tried_closing = false;
    loop {
        match ctx.db.write_together(&shows, request.clone()).await? {
            Next::Answer(reply) => return Ok(reply),
            Next::Open(order) => return open::open(ctx, once, *order).await,
            Next::Close(payment) => {
                let closed = async { settle(&ctx, ctx.provider()?, &payment, true).await };
                if has_tried_closing || closed.await.is_err() {
                    return Err(open::in_progress());
                }
                has_tried_closing = true;
            }
        }
    }
}
