//! Sends the mail that an order's changes have queued, from the order as it is by then.

use super::letter;
use super::story::Story;
use crate::books::Method;
use crate::context::Ctx;
use crate::orders::tasks::{News, SendMail};
use crate::problem::{Code, Result};

pub async fn send_mail(ctx: Ctx, task: SendMail) -> Result<()> {
    let mailer = ctx
        .mailer
        .as_ref()
        .ok_or_else(|| Code::ProviderUnavailable.because("--smtp-url is not set"))?;
    let can_pay_online = !Method::offered_to_buyers(&ctx).is_empty();
    let story = Story::load(&mut ctx.db.snapshot().await?, &task, can_pay_online).await?;
    let recipient = match &task.news {
        News::EmailChanged { previous } => Some(previous.clone()),
        _ => story.order.buyer.email.clone(),
    };
    match recipient.zip(story.words(&task.news)) {
        Some((to, words)) => mailer.send(letter::write(&ctx, &task, to, &story, words)?).await,
        None => Ok(()),
    }
}
