//! Writing to a show's audience. The message and a job for each holder commit together with the
//! idempotency key, so neither a crash nor a retry can miss anybody or queue them twice.

use std::collections::HashMap;

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::holders::holders;
use crate::auth::{Admin, Staff, Viewer};
use crate::clock::{Moment, Time};
use crate::context::{Context, Ctx};
use crate::http::idempotency::RequiredKey;
use crate::http::{Json, List, Page, Reply};
use crate::jobs::outbox::Task;
use crate::letters::Message;
use crate::mail::Mailer;
use crate::orders::tasks::{News, SendBulkMail, tell_buyers};
use crate::problem::{Checks, Code, Result};
use crate::shows::{Show, VisibleShow, gate};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMessage {
    #[schema(min_length = 1, max_length = 200, example = "Tonight starts at 20:00")]
    pub subject: String,
    /// Plain text. An empty line starts a paragraph.
    #[schema(min_length = 1, max_length = 10_000, example = "The doors open half an hour late.")]
    pub text: String,
}

impl NewMessage {
    pub fn into_message(self, show: &Show, staff: &Staff, at: &Moment) -> Result<Message> {
        let mut checks = Checks::default();
        checks.name("/subject", &self.subject, 200);
        checks.name("/text", &self.text, 10_000);
        checks.finish().map(|()| Message {
            id: at.random.id("msg"),
            show_id: show.id.clone(),
            subject: self.subject,
            text: self.text,
            recipients: 0,
            sent_by: staff.name.clone(),
            created_at: at.now,
        })
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Message)]
pub struct MessageView {
    id: String,
    show_id: String,
    subject: String,
    text: String,
    /// The orders that it was queued for.
    recipients: i64,
    /// Of those, the ones not tried yet.
    waiting: i64,
    /// Of those, the ones that `list_failed_jobs` has.
    failed: i64,
    /// The name of the staff key.
    sent_by: String,
    created_at: Time,
}

fn view(message: Message, (waiting, failed): (i64, i64)) -> MessageView {
    let Message { id, show_id, subject, text, recipients, sent_by, created_at } = message;
    MessageView { id, show_id, subject, text, recipients, waiting, failed, sent_by, created_at }
}

pub fn mailer(ctx: &Context) -> Result<&Mailer> {
    let advice = "Mail is not set up. Start the server with --smtp-url and --mail-from.";
    ctx.mailer.as_ref().ok_or_else(|| Code::WrongState.because(advice))
}

/// Write to a show's audience
///
/// One mail goes to each order that has a valid ticket for the show and an email address.
#[utoipa::path(post, path = "/v1/shows/{id}/messages", tag = "Audience", security(("bearer" = ["admin"])),
    params(RequiredKey), request_body = NewMessage,
    responses(
        (status = 201, description = "The message, queued", body = MessageView),
        (status = 409, description = "`wrong_state`: mail is not set up")))]
pub async fn send_message(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    VisibleShow(show): VisibleShow,
    key: RequiredKey,
    body: Json,
) -> Result<Reply> {
    let (once, db) = (key.guard(&staff.id, &body), ctx.db.clone());
    db.write("send_message", async move |tx| {
        if let Some(first) = once.claim(tx).await? {
            return Ok(first);
        }
        let mut message = body.parse::<NewMessage>()?.into_message(&show, &staff, &tx.moment())?;
        mailer(&ctx)?;
        // As a sale does: the show cannot be deleted meanwhile, and other sales go on.
        gate::enter(tx, &[&show.id]).await?;
        Show::load(tx, &show.id).await?;
        let (order_ids, _) = holders(tx, &show.id).await?;
        message.recipients = order_ids.len() as i64;
        message.insert(tx).await?;
        tell_buyers(tx, &ctx, order_ids, News::Message { id: message.id.clone() }).await?;
        let progress = (message.recipients, 0);
        once.answer(tx, Reply::ok(&view(message, progress)).created()).await
    })
    .await
}

/// List what a show's audience has been sent
#[utoipa::path(get, path = "/v1/shows/{id}/messages", tag = "Audience", security(("bearer" = ["viewer"])),
    params(Page),
    responses((status = 200, description = "Newest first", body = List<MessageView>)))]
pub async fn list_messages(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
    page: Page,
) -> Result<Reply> {
    let mut conn = ctx.db.snapshot().await?;
    let query =
        conn.sql("SELECT * FROM messages WHERE show_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3");
    let messages: Vec<Message> =
        query.bind(&show.id).bind(page.before_id()?).bind(page.rows_to_fetch()).all().await?;
    let unsent = conn.sql(
        "SELECT task -> 'news' -> 'message' ->> 'id', count(*) - count(last_error), count(last_error)
         FROM jobs WHERE kind = $1 GROUP BY 1",
    );
    let unsent: Vec<(Option<String>, i64, i64)> = unsent.bind(SendBulkMail::KIND).all().await?;
    let unsent: HashMap<_, _> = unsent
        .into_iter()
        .filter_map(|(id, waiting, failed)| Some((id?, (waiting, failed))))
        .collect();
    let progress = |message: &Message| unsent.get(&message.id).copied().unwrap_or_default();
    let views = messages.iter().map(|message| view(message.clone(), progress(message))).collect();
    Ok(Reply::ok(&page.list(views, |message: &MessageView| message.id.clone())))
}
