//! An order's secrets and personal details: handing them out, replacing them, erasing them.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::OwnOrder;
use super::store::LockedOrder;
use super::tasks::{News, SendBulkMail, SendMail};
use super::view::OrderView;
use crate::auth::{Admin, Seller};
use crate::books::{Order, Ticket};
use crate::carts::{self, Buyer, Cart};
use crate::context::Ctx;
use crate::db::{Db, Tx};
use crate::http::idempotency::{self, OptionalKey};
use crate::http::{File, Json, OptionalIfMatch, Path, Reply, Routes};
use crate::jobs::outbox;
use crate::metadata::Metadata;
use crate::problem::{Code, Problem, Result};
use crate::text::qr;
use crate::waitlist::Entry;

const JUST_SENT_SECONDS: i64 = 60;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_order_link))
        .routes(routes!(get_ticket_qr))
        .routes(routes!(resend_tickets))
        .routes(routes!(erase_buyer))
}

#[derive(Serialize, ToSchema)]
struct OrderLink {
    /// The page that shows and prints the tickets.
    url: String,
    token: String,
}

/// Get the link that is mailed to the buyer
#[utoipa::path(get, path = "/v1/orders/{id}/link", tag = "Orders", security(("bearer" = ["order"])),
    responses((status = 200, description = "The link, and the order token in it", body = OrderLink)))]
async fn get_order_link(State(ctx): State<Ctx>, own: OwnOrder) -> Result<Reply> {
    let order = own.read(&ctx.db).await?;
    Ok(Reply::ok(&OrderLink { url: order.link(&ctx), token: order.token(&ctx) }))
}

/// Get a valid ticket's QR code
#[utoipa::path(get, path = "/v1/orders/{id}/tickets/{ticket_id}/qr.png", tag = "Orders",
    security(("bearer" = ["order"])),
    responses((status = 200, description = "Black on white, with its margin",
        content_type = "image/png", body = File)))]
async fn get_ticket_qr(
    State(ctx): State<Ctx>,
    own: OwnOrder,
    Path((_, ticket_id)): Path<(String, String)>,
) -> Result<impl IntoResponse> {
    let order = own.read(&ctx.db).await?;
    let ticket = order.tickets.iter().find(|ticket| ticket.id == ticket_id);
    let text = ticket.and_then(|ticket| ticket.qr_text(&ctx.public_url));
    let png = qr::png(&text.ok_or_else(|| Problem::not_found("valid ticket"))?)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Resend {
    /// Replace the tickets' codes and the buyer's tokens first, so that the old ones stop working.
    #[serde(default)]
    #[schema(default = false)]
    reissue: bool,
    /// With `reissue`, replaces the buyer's address in the same step, so that whoever has the old
    /// link cannot come between. An empty string removes it, and null leaves it.
    #[schema(max_length = 254, example = "ada@example.org")]
    email: Option<String>,
    /// Refuse if the order, as it is now, was mailed again less than a minute ago by anyone.
    #[serde(default)]
    #[schema(default = false)]
    unless_just_sent: bool,
}

/// Mail the tickets again
#[utoipa::path(post, path = "/v1/orders/{id}/resend", tag = "Orders", security(("bearer" = ["seller"])),
    params(OptionalKey, OptionalIfMatch), request_body = Resend,
    responses(
        (status = 200, description = "The order", body = OrderView),
        (status = 409, description = "`order_not_paid`, `already_sent`, or `wrong_state` where no mail can be sent")))]
async fn resend_tickets(
    State(ctx): State<Ctx>,
    _: Seller,
    own: OwnOrder,
    key: OptionalKey,
    if_match: OptionalIfMatch,
    body: Json,
) -> Result<Reply> {
    let (once, db) = (key.guard(own.caller.id(), &body), ctx.db.clone());
    db.write("resend_tickets", async move |tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let mut order = LockedOrder::lock(tx, &own.id).await?;
        if_match.check(&order.view())?;
        let Resend { reissue, email, unless_just_sent } = body.parse()?;
        if order.valid_tickets().next().is_none() {
            return Err(Code::OrderNotPaid.because("This order has no valid tickets to send."));
        }
        if email.is_some() {
            if !reissue {
                return Err(Problem::invalid(
                    "/email",
                    "needs `reissue`; otherwise edit the order",
                ));
            }
            let buyer = Buyer { email, ..order.buyer.clone() }.checked();
            let buyer = buyer.map_err(|_| Problem::invalid("/email", Buyer::EMAIL_ADVICE))?;
            order.change_buyer(tx, &ctx, buyer, &own.caller).await?;
        }
        if reissue {
            for ticket in &mut order.tickets {
                ticket.code = Ticket::new_code(&tx.random);
            }
            order.token_generation += 1;
            order.save(tx, &own.caller.actor()).await?;
        } else if ctx.mailer.is_none() {
            return Err(
                Code::WrongState.because("Mail is not set up. Give the buyer the order's link.")
            );
        } else if order.buyer.email.is_none() {
            return Err(Code::WrongState.because("This order has no email address. Add one first."));
        }
        if !note_resend(tx, &order).await? && unless_just_sent {
            return Err(Code::AlreadySent.because("The tickets were sent less than a minute ago."));
        }
        order.tell_buyer(tx, &ctx, News::Tickets).await?;
        once.answer(tx, Reply::tagged(&order.view())).await
    })
    .await
}

/// False if this version of the order has just been sent. Sending raises no version, so `If-Match`
/// cannot stop a second desk.
async fn note_resend(tx: &mut Tx, order: &Order) -> Result<bool> {
    let now = tx.now;
    let note = tx.sql(
        "UPDATE orders SET resent_at = $2, resent_version = version
         WHERE id = $1 AND (resent_at IS NULL OR resent_at <= $3 OR resent_version <> version)",
    );
    Ok(note.bind(&order.id).bind(now).bind(now.plus_seconds(-JUST_SENT_SECONDS)).run().await? == 1)
}

/// Erase the buyer's details
///
/// From the order with its `email_changes`, consent and `metadata`, its cart, its refunds' reasons, unsent mail and stored
/// answers; and its addresses' entries from every waiting list. Amounts and tickets stay. Issued invoices and credit notes are kept with their billing address: the answer's
/// `invoices` lists them.
#[utoipa::path(post, path = "/v1/orders/{id}/erase", tag = "Orders", security(("bearer" = ["admin"])),
    responses((status = 200, description = "The order", body = OrderView)))]
async fn erase_buyer(State(ctx): State<Ctx>, _: Admin, own: OwnOrder) -> Result<Reply> {
    // First, so that a repeat after a failure still knows the addresses.
    erase_from_waiting_lists(&ctx.db, &own.read(&ctx.db).await?).await?;
    ctx.db
        .write("erase_buyer", async move |tx| {
            let cart_id = Order::load(tx, &own.id).await?.cart_id;
            Cart::erase_buyer(tx, &cart_id).await?;
            let mut order = LockedOrder::lock(tx, &own.id).await?;
            (order.buyer, order.email_changes) = (Buyer::default(), Vec::new());
            (order.metadata, order.marketing_consent_at) = (Metadata::default(), None);
            order.refunds.iter_mut().for_each(|refund| refund.reason = None);
            order.save(tx, &own.caller.actor()).await?;
            outbox::discard::<SendMail>(tx, &own.id).await?;
            outbox::discard::<SendBulkMail>(tx, &own.id).await?;
            // After the locks, so that no answer that names the buyer is still uncommitted.
            idempotency::redact(tx, &own.id, forget).await?;
            idempotency::redact(tx, &cart_id, forget).await?;
            Ok(Reply::tagged(&order.view()))
        })
        .await
}

/// Each in a write of its own, as an offer is another cart to lock.
async fn erase_from_waiting_lists(db: &Db, order: &Order) -> Result<()> {
    let mut conn = db.read().await?;
    let offered_to = Cart::find(&mut conn, &order.cart_id).await?.and_then(|cart| cart.offered_to);
    let mut ids = Vec::from_iter(offered_to);
    let earlier = order.email_changes.iter().flat_map(|change| &change.previous_email);
    for email in earlier.chain(&order.buyer.email) {
        ids.extend(Entry::all_of(&mut conn, email).await?.into_iter().map(|entry| entry.id));
    }
    drop(conn);
    for id in ids {
        db.write("erase_waiting_entry", async move |tx| carts::remove_entry(tx, &id).await).await?;
    }
    Ok(())
}

fn forget(answer: &mut Value) {
    match answer {
        Value::Array(items) => items.iter_mut().for_each(forget),
        Value::Object(members) => {
            let is_refund = members.contains_key("ticket_ids");
            members.shift_remove("phone");
            for (name, value) in members {
                match name.as_str() {
                    "name" | "email" | "marketing_consent_at" => *value = Value::Null,
                    "marketing_consent" => *value = false.into(),
                    "email_changes" => *value = Value::Array(Vec::new()),
                    "metadata" => *value = Value::Object(Default::default()),
                    "reason" if is_refund => *value = Value::Null,
                    _ => forget(value),
                }
            }
        }
        _ => {}
    }
}
