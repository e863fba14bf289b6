//! Setting webhooks up.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::secrets::Secrets;
use super::webhook::{Webhook, WebhookView};
use super::{deliveries, guard};
use crate::auth::Admin;
use crate::context::{Context, Ctx};
use crate::events::{EventType, log};
use crate::http::idempotency::OptionalKey;
use crate::http::{IfMatch, IfNoneMatch, Json, List, OptionalIfMatch, Page, Path, Reply, Routes};
use crate::problem::{Checks, Code, Problem, Result};

const MAX_WEBHOOKS: i64 = 20;
const DAY_SECONDS: i64 = 86_400;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_webhook, list_webhooks))
        .routes(routes!(get_webhook, edit_webhook, delete_webhook))
        .routes(routes!(rotate_webhook_secret))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewWebhook {
    /// A public `https` address, or any in a network that `--webhook-network` names.
    #[schema(max_length = 2000)]
    url: String,
    /// Null for every type, later ones too.
    #[schema(min_items = 1)]
    types: Option<Vec<EventType>>,
    /// While false, its events wait.
    #[serde(default = "yes")]
    #[schema(default = true)]
    enabled: bool,
}

fn yes() -> bool {
    true
}

impl NewWebhook {
    fn checked(mut self) -> Result<NewWebhook> {
        if let Some(types) = &mut self.types {
            let mut seen = std::collections::HashSet::new();
            types.retain(|it| seen.insert(it.name()));
            if types.is_empty() {
                return Err(Problem::invalid("/types", "must name a type, or be null for all"));
            }
        }
        Ok(self)
    }
}

/// Looking a name up is a call to the network, so it comes before the write. A refusal waits there
/// for its turn, behind a replay or a 412.
async fn checked_url(ctx: &Context, body: &Json) -> Result<String> {
    #[derive(Deserialize)]
    struct Target {
        url: String,
    }
    guard::check_url(&body.parse::<Target>()?.url, &ctx.settings.webhook_network).await
}

/// Have events sent to a URL
///
/// It gets the events that are committed from now on. Keep the `secret`: no other answer has it.
#[utoipa::path(post, path = "/v1/webhooks", tag = "Events", security(("bearer" = ["admin"])),
    params(OptionalKey), request_body = NewWebhook,
    responses(
        (status = 201, description = "The webhook, with its secret", body = WebhookView,
            headers(("Location" = String, description = "The webhook's path"))),
        (status = 409, description = "`wrong_state`: there are 20 already")))]
async fn create_webhook(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let (once, url) = (key.guard(&staff.id, &body), checked_url(&ctx, &body).await);
    ctx.db
        .write("create_webhook", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let NewWebhook { types, enabled, .. } = body.parse::<NewWebhook>()?.checked()?;
            let webhook = Webhook {
                id: tx.random.id("hook"),
                version: 1,
                url: url?,
                types,
                enabled,
                secrets: Secrets::new(&tx.random),
                // Its lock also makes rival admins count in turn.
                position: log::number_all(tx).await?,
                failing_since: None,
                last_error: None,
                created_at: tx.now,
            };
            if tx.sql("SELECT count(*) FROM webhooks").value().await? >= Some(MAX_WEBHOOKS) {
                let advice = format!("There can be {MAX_WEBHOOKS} webhooks. Delete one first.");
                return Err(Code::WrongState.because(advice));
            }
            webhook.put(tx).await?;
            let reply = Reply::tagged(&webhook.view_with_secret());
            once.answer(tx, reply.created_at(format!("/v1/webhooks/{}", webhook.id))).await
        })
        .await
}

/// List webhooks
#[utoipa::path(get, path = "/v1/webhooks", tag = "Events", security(("bearer" = ["admin"])),
    params(Page),
    responses((status = 200, description = "Oldest first", body = List<WebhookView>)))]
async fn list_webhooks(State(ctx): State<Ctx>, _: Admin, page: Page) -> Result<Reply> {
    let webhooks: Vec<Webhook> = (ctx.db.read().await?)
        .sql("SELECT * FROM webhooks WHERE id > $1 ORDER BY id LIMIT $2")
        .bind(page.after::<String>()?.unwrap_or_default())
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    let views = webhooks.iter().map(Webhook::view).collect();
    Ok(Reply::ok(&page.list(views, |webhook: &WebhookView| webhook.id.clone())))
}

/// Read a webhook
#[utoipa::path(get, path = "/v1/webhooks/{id}", tag = "Events", security(("bearer" = ["admin"])),
    responses((status = 200, description = "The webhook", body = WebhookView)))]
async fn get_webhook(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    known: IfNoneMatch,
) -> Result<Reply> {
    let webhook = Webhook::load(&mut ctx.db.read().await?, &id).await?;
    Ok(Reply::tagged(&webhook.view()).unless(&known))
}

const READ_ONLY: &[&str] =
    &["id", "failing_since", "last_error", "overlap_ends_at", "created_at", "etag", "secret"];

/// Change a webhook, or turn it off or on
///
/// Turning it on, or giving it a new `url`, sends at once whatever is waiting.
#[utoipa::path(patch, path = "/v1/webhooks/{id}", tag = "Events", security(("bearer" = ["admin"])),
    request_body = NewWebhook,
    responses((status = 200, description = "The webhook", body = WebhookView)))]
async fn edit_webhook(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    if_match: IfMatch,
    body: Json,
) -> Result<Reply> {
    let new_url = checked_url(&ctx, &body).await;
    ctx.db
        .write("edit_webhook", async move |tx| {
            let mut webhook = Webhook::lock(tx, &id).await?;
            if_match.check(&webhook.view())?;
            let patch = body.patch::<NewWebhook>(&webhook.view(), READ_ONLY)?.checked()?;
            let url = if patch.url == webhook.url { patch.url } else { new_url? };
            if (&url, patch.enabled) != (&webhook.url, webhook.enabled) {
                webhook.forget_failures();
                deliveries::end_backoff(tx, &id).await?;
            }
            (webhook.url, webhook.types, webhook.enabled) = (url, patch.types, patch.enabled);
            webhook.version += 1;
            webhook.put(tx).await?;
            Ok(Reply::tagged(&webhook.view()))
        })
        .await
}

/// Delete a webhook, and its deliveries
#[utoipa::path(delete, path = "/v1/webhooks/{id}", tag = "Events", security(("bearer" = ["admin"])),
    responses((status = 204, description = "Gone"), (status = 412)))]
async fn delete_webhook(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    if_match: IfMatch,
) -> Result<StatusCode> {
    ctx.db
        .write("delete_webhook", async move |tx| {
            tx.expect_bulk_work();
            if_match.check(&Webhook::lock(tx, &id).await?.view())?;
            tx.sql("DELETE FROM webhooks WHERE id = $1").bind(&id).run().await?;
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RotateSecret {
    /// How long earlier secrets sign too, at most. By default a day; 0 after a leak.
    #[schema(minimum = 0, maximum = 604_800)]
    overlap_seconds: Option<i64>,
}

/// Give a webhook a new secret
#[utoipa::path(post, path = "/v1/webhooks/{id}/rotate-secret", tag = "Events",
    security(("bearer" = ["admin"])), params(OptionalKey, OptionalIfMatch), request_body = RotateSecret,
    responses(
        (status = 200, description = "The webhook, with its new secret", body = WebhookView),
        (status = 409, description = "`wrong_state`: nine earlier secrets still sign")))]
async fn rotate_webhook_secret(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    Path(id): Path<String>,
    key: OptionalKey,
    if_match: OptionalIfMatch,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &body);
    ctx.db
        .write("rotate_webhook_secret", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let mut webhook = Webhook::lock(tx, &id).await?;
            if_match.check(&webhook.view())?;
            let overlap = body.parse::<RotateSecret>()?.overlap_seconds.unwrap_or(DAY_SECONDS);
            let mut checks = Checks::default();
            checks.number("/overlap_seconds", overlap, 0..=7 * DAY_SECONDS);
            checks.finish()?;
            webhook.secrets.rotate(&tx.random, tx.now, tx.now.plus_seconds(overlap))?;
            webhook.version += 1;
            webhook.put(tx).await?;
            once.answer(tx, Reply::tagged(&webhook.view_with_secret())).await
        })
        .await
}
