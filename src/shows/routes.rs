//! Creating and reading shows. Edits must also look at the plan, so they are in `management`.

use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Show, ShowFields, ShowStatus, productions};
use crate::auth::{Admin, Caller};
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::{IfNoneMatch, Json, List, Page, Params, Path, Reply, Routes};
use crate::problem::{Problem, Result};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_show, list_shows))
        .routes(routes!(get_show))
        .merge(productions::routes())
}

/// The show in the path, as it was when the request arrived. A draft is a 404 except for admins.
pub struct VisibleShow(pub Show);

impl FromRequestParts<Ctx> for VisibleShow {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, ctx).await?;
        let id = Path::id(parts).await?;
        let show = Show::load(&mut ctx.db.read().await?, &id).await?;
        show.status.ensure_visible_to(&caller)?;
        Ok(VisibleShow(show))
    }
}

/// Create a show, as a draft
#[utoipa::path(post, path = "/v1/shows", tag = "Shows", security(("bearer" = ["admin"])),
    request_body = ShowFields,
    responses((status = 201, description = "The draft", body = Show,
        headers(("Location" = String, description = "The show's path")))))]
async fn create_show(State(ctx): State<Ctx>, Admin(staff): Admin, body: Json) -> Result<Reply> {
    let show = body.parse::<ShowFields>()?.into_show(None, &ctx.db.random)?;
    if show.status != ShowStatus::Draft {
        return Err(Problem::invalid("/status", "a show starts as a draft; upload its plan first"));
    }
    let reply = Reply::tagged(&show).created_at(format!("/v1/shows/{}", show.id));
    ctx.db.write("create_show", async move |tx| show.insert(tx, &staff.actor()).await).await?;
    Ok(reply)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ShowFilter {
    status: Option<ShowStatus>,
    /// Leave out shows that start before this.
    from: Option<Time>,
    /// Only this production's dates.
    production_id: Option<String>,
}

/// List shows
///
/// Only admins see drafts.
#[utoipa::path(get, path = "/v1/shows", tag = "Shows", security((), ("bearer" = [])),
    params(ShowFilter, Page),
    responses((status = 200, description = "Earliest first", body = List<Show>)))]
async fn list_shows(
    State(ctx): State<Ctx>,
    caller: Caller,
    Params(filter): Params<ShowFilter>,
    page: Page,
) -> Result<Reply> {
    let from = (filter.from.unwrap_or_default().unix_millis(), String::new());
    let (after_start, after_id) = page.after::<(i64, String)>()?.unwrap_or(from);
    let shows: Vec<Show> = (ctx.db.read().await?)
        .sql(
            "SELECT * FROM shows
             WHERE (starts_at, id) > ($1, $2) AND (status <> 'draft' OR $3)
               AND status = COALESCE($4, status) AND ($6 IS NULL OR production_id = $6)
             ORDER BY starts_at, id LIMIT $5",
        )
        .bind(after_start)
        .bind(after_id)
        .bind(caller.is_admin())
        .bind(filter.status)
        .bind(page.rows_to_fetch())
        .bind(filter.production_id)
        .all()
        .await?;
    Ok(Reply::ok(&page.list(shows, |show| (show.starts_at.unix_millis(), show.id.clone()))))
}

/// Read a show
#[utoipa::path(get, path = "/v1/shows/{id}", tag = "Shows", security((), ("bearer" = [])),
    responses((status = 200, description = "The show", body = Show)))]
async fn get_show(VisibleShow(show): VisibleShow, known: IfNoneMatch) -> Reply {
    Reply::tagged(&show).unless(&known)
}
