//! Sends the mail that has been queued for an order, from the order as it is by then.

use std::time::Duration;

use super::layout::Content;
use super::message::Message;
use super::story::Story;
use crate::books::Order;
use crate::context::{Context, Ctx};
use crate::mail::{Letter, Mailer};
use crate::orders::tasks::{News, SendBulkMail, SendMail};
use crate::problem::{Code, Result};
use crate::shows::Show;

/// With eight jobs at once, an audience gets at most 100 mails a second while anybody is buying.
const PAUSE_FOR_SALES: Duration = Duration::from_millis(80);
const PAUSE_FOR_A_CROWD: Duration = Duration::from_millis(400);

pub async fn send_bulk_mail(ctx: Ctx, SendBulkMail(task): SendBulkMail) -> Result<()> {
    if ctx.db.is_selling() {
        tokio::time::sleep(PAUSE_FOR_SALES).await;
    }
    send(&ctx, task).await
}

pub(super) fn mailer(ctx: &Context) -> Result<&Mailer> {
    ctx.mailer.as_ref().ok_or_else(|| Code::ProviderUnavailable.because("--smtp-url is not set"))
}

pub async fn send_mail(ctx: Ctx, task: SendMail) -> Result<()> {
    // A mail takes longer than the sale that it tells of, and its buyer has the tickets on screen.
    if ctx.db.is_crowded() {
        tokio::time::sleep(PAUSE_FOR_A_CROWD).await;
    }
    send(&ctx, task).await
}

async fn send(ctx: &Context, task: SendMail) -> Result<()> {
    let mailer = mailer(ctx)?;
    match write(ctx, task).await? {
        Some(letter) => mailer.send(letter).await,
        None => Ok(()),
    }
}

/// `None` if there is nobody to write to, or no longer anything to say.
async fn write(ctx: &Context, task: SendMail) -> Result<Option<Letter>> {
    let mut conn = ctx.db.snapshot().await?;
    let mut order = Order::load(&mut conn, &task.order_id).await?;
    if let News::Links { locale: Some(asked_in) } = &task.news {
        order.locale = Some(asked_in.clone());
    }
    let story = Story::load(&mut conn, ctx, order).await?.with_refunds_of(&task);
    let content = match &task.news {
        News::Links { .. } => story.links(&mut conn, ctx).await?,
        News::Message { id } => {
            let message = Message::load(&mut conn, id).await?;
            let show = Show::load(&mut conn, &message.show_id).await?;
            let content = message.content(&story.letterhead, &show);
            Some(Content { links: vec![story.link(ctx)], ..content })
        }
        news => {
            let now = conn.now;
            // Drawing the codes takes a while.
            drop(conn);
            story.words(news, now).map(|words| story.content(ctx, news, words)).transpose()?
        }
    };
    let recipient = match task.news {
        News::EmailChanged { previous } => Some(previous),
        _ => story.order.buyer.email,
    };
    Ok(recipient.zip(content).map(|(to, content)| story.letterhead.letter(task.id, to, content)))
}
