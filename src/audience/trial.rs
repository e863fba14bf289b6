//! Looking at a message before it goes. Nothing is stored.

use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::holders::holders;
use super::messages::{NewMessage, mailer};
use crate::auth::{Admin, Staff};
use crate::carts::Buyer;
use crate::context::Ctx;
use crate::db::Conn;
use crate::http::{Json, Reply};
use crate::letters::Letterhead;
use crate::mail::{self, File, Letter};
use crate::problem::{Code, Problem, Result};
use crate::shows::{Show, VisibleShow};

const TEST_TIMEOUT: Duration = Duration::from_secs(15);

/// In the venue's language, and without the link to the order that each holder's has.
async fn sample(conn: &mut Conn, draft: NewMessage, show: &Show, staff: &Staff) -> Result<Letter> {
    let message = draft.into_message(show, staff, &conn.moment())?;
    let letterhead = Letterhead::load(conn, None).await?;
    let content = message.content(&letterhead, show);
    Ok(letterhead.letter(message.id, String::new(), content))
}

#[derive(Serialize, ToSchema)]
pub struct MessagePreview {
    /// The orders that it would go to now.
    recipients: i64,
    /// The orders that have a valid ticket and no email address.
    without_email: i64,
    text: String,
    html: String,
}

/// See how a message would look, and how many would get it
#[utoipa::path(post, path = "/v1/shows/{id}/messages/preview", tag = "Audience",
    security(("bearer" = ["admin"])), request_body = NewMessage,
    responses((status = 200, description = "In the venue's language", body = MessagePreview)))]
pub async fn preview_message(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    VisibleShow(show): VisibleShow,
    body: Json,
) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    let Letter { text, mut html, images, .. } =
        sample(&mut conn, body.parse()?, &show, &staff).await?;
    for File { name, media_type, bytes } in images {
        let data = format!("\"data:{media_type};base64,{}\"", BASE64_STANDARD.encode(bytes));
        html = html.replace(&format!("\"cid:{name}\""), &data);
    }
    let (reachable, without_email) = holders(&mut conn, &show.id).await?;
    Ok(Reply::ok(&MessagePreview { recipients: reachable.len() as i64, without_email, text, html }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TestMessage {
    #[schema(min_length = 1, max_length = 200, example = "Tonight starts at 20:00")]
    subject: String,
    #[schema(min_length = 1, max_length = 10_000, example = "The doors open half an hour late.")]
    text: String,
    #[schema(max_length = 254, example = "ada@example.org")]
    to: String,
}

/// Send a message to one address only, to try it
///
/// It is sent before the answer, so that a mail server's refusal is told.
#[utoipa::path(post, path = "/v1/shows/{id}/messages/test", tag = "Audience",
    security(("bearer" = ["admin"])), request_body = TestMessage,
    responses(
        (status = 204, description = "The mail server has taken it"),
        (status = 409, description = "`wrong_state`: mail is not set up, or the server refuses this one")))]
pub async fn test_message(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    VisibleShow(show): VisibleShow,
    body: Json,
) -> Result<StatusCode> {
    let TestMessage { subject, text, to } = body.parse()?;
    let to = to.trim().to_owned();
    if !mail::is_address(&to) {
        return Err(Problem::invalid("/to", Buyer::EMAIL_ADVICE));
    }
    let letter =
        sample(&mut ctx.db.read().await?, NewMessage { subject, text }, &show, &staff).await?;
    // In a task, since a send that was dropped halfway would leave its connection out of step.
    let sent = tokio::spawn(async move { mailer(&ctx)?.send(Letter { to, ..letter }).await });
    match tokio::time::timeout(TEST_TIMEOUT, sent).await {
        Ok(sent) => sent.map_err(Problem::internal)?.map(|()| StatusCode::NO_CONTENT),
        Err(_) => Err(Code::ProviderUnavailable.because("The mail server did not answer.")),
    }
}
