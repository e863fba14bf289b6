//! Where Stripe sends its events, and the buyer afterwards.

use axum::extract::{Request, State};
use axum::response::Redirect;
use secrecy::ExposeSecret;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::events::Event;
use crate::books::{Payment, PaymentStatus};
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::{Path, Reply, Routes, read_bytes};
use crate::jobs::outbox;
use crate::orders::tasks::SettlePayment;
use crate::payments::settle::{report, settle};
use crate::problem::{Code, Problem, Result};
use crate::provider::Lookup;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(receive_stripe_event)).routes(routes!(return_from_stripe))
}

#[derive(Serialize, ToSchema)]
struct EventReceipt {
    received: bool,
}

/// Receive an event from Stripe
#[utoipa::path(post, path = "/v1/providers/stripe/events", tag = "Payments", security(()),
    params(("Stripe-Signature" = String, Header, description = "Made with `--stripe-webhook-secret`")),
    request_body(content = Object, description = "The event, byte for byte as it was signed"),
    responses(
        (status = 200, description = "Recorded, or not about any of our orders", body = EventReceipt),
        (status = 400, description = "`invalid_signature`")))]
async fn receive_stripe_event(State(ctx): State<Ctx>, request: Request) -> Result<Reply> {
    let signature = request.headers().get("stripe-signature").and_then(|value| value.to_str().ok());
    let signature = signature.unwrap_or_default().to_owned();
    let body = read_bytes(request, 1 << 20).await?;
    let secret = ctx.settings.stripe_webhook_secret.as_ref().ok_or_else(|| {
        Code::InvalidSignature
            .because("No signature can be checked without --stripe-webhook-secret.")
    })?;
    // On an error Stripe sends the event again.
    follow(&ctx, Event::verify(secret.expose_secret(), &signature, &body, ctx.db.clock.now())?)
        .await?;
    Ok(Reply::ok(&EventReceipt { received: true }))
}

async fn follow(ctx: &Ctx, event: Event) -> Result<()> {
    let unhurried;
    let (stripe, lookup, failed) = match &event {
        Event::Other => return Ok(()),
        // The account may serve other shops, whose sessions are not worth a call.
        Event::Session { id, reference, payment_failed } => {
            if find(ctx, "SELECT * FROM payments WHERE order_id = $1", reference).await?.is_none() {
                return Ok(());
            }
            (ctx.provider()?, Lookup::Session(id), *payment_failed)
        }
        Event::Refund { charge_id } => {
            // Cancelling a show brings thousands of these.
            unhurried = ctx.provider()?.unhurried();
            match find(ctx, "SELECT * FROM payments WHERE charge_id = $1", charge_id).await? {
                Some(payment) => return settle(ctx, &*unhurried, &payment, false).await,
                // The refund's event has overtaken the payment's.
                None => (&*unhurried, Lookup::Charge(charge_id), false),
            }
        }
    };
    let session = stripe.look(lookup).await?;
    let payment_id = session.as_ref().and_then(|session| session.our_id.clone());
    match find(ctx, BY_ID, &payment_id.unwrap_or_default()).await? {
        Some(payment) => report(ctx, stripe, &payment, session, failed).await,
        None => Ok(()),
    }
}

/// Bring a buyer back from Stripe
///
/// Stripe sends the buyer's browser here. The payment is settled before the redirect, so that the
/// next page can show the tickets even if no event has come.
#[utoipa::path(get, path = "/v1/providers/stripe/return/{id}", tag = "Payments", security(()),
    responses((status = 303, description = "On to the payment's `return_url`",
        headers(("Location" = String, description = "The `return_url`")))))]
async fn return_from_stripe(State(ctx): State<Ctx>, Path(id): Path<String>) -> Result<Redirect> {
    let payment = find(&ctx, BY_ID, &id).await?.ok_or_else(|| Problem::not_found("payment"))?;
    let opening = payment.opening.as_ref().ok_or_else(|| Problem::not_found("payment"))?;
    let settled = async { settle(&ctx, ctx.provider()?, &payment, false).await };
    if payment.status == PaymentStatus::Pending && settled.await.is_err() {
        let order_id = payment.order_id.clone();
        let later = async move |tx: &mut Tx| {
            outbox::enqueue(tx, SettlePayment { order_id, payment_id: id, close: false }).await
        };
        ctx.db.write("settle_payment_later", later).await?;
    }
    Ok(Redirect::to(&opening.return_url))
}

const BY_ID: &str = "SELECT * FROM payments WHERE id = $1";

async fn find(ctx: &Ctx, sql: &'static str, key: &str) -> Result<Option<Payment>> {
    ctx.db.read().await?.sql(sql).bind(key).optional().await
}
