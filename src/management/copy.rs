//! Copying a show to a run of dates.

use axum::extract::State;
use jiff::civil::Date;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::auth::Admin;
use crate::clock::Time;
use crate::context::Ctx;
use crate::http::idempotency::OptionalKey;
use crate::http::{ETag, Json, List, Reply};
use crate::problem::Checks;
use crate::problem::{Problem, Result};
use crate::seats::plan;
use crate::shows::{Show, ShowStatus, VisibleShow, parse_time};

const MAX_DATES: usize = 366;
/// All the copies are one transaction, which must stay short enough not to hold up sales.
const MAX_SEATS_COPIED: i64 = 500_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CopyShow {
    /// A date alone keeps the show's local time of day, also across a change of the clocks.
    #[schema(min_items = 1, max_items = 366, example = json!(["2031-03-28", "2031-03-29T15:00:00"]))]
    dates: Vec<String>,
}

/// Copy a show to other dates
///
/// The copies are drafts with its production, plan, prices, blocks and metadata. `sales_end` moves with the date.
#[utoipa::path(post, path = "/v1/shows/{id}/copies", tag = "Shows", security(("bearer" = ["admin"])),
    params(OptionalKey), request_body = CopyShow,
    responses((status = 201, description = "The copies, in the order of `dates`", body = List<Show>)))]
pub async fn copy_show(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    VisibleShow(Show { id, .. }): VisibleShow,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &body);
    ctx.db
        .write("copy_show", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let CopyShow { dates } = body.parse()?;
            let original = Show::lock(tx, &id).await?;
            let starts = starts(&original, &dates)?;
            if plan::seat_count(tx, &id).await? * starts.len() as i64 > MAX_SEATS_COPIED {
                let advice =
                    format!("would copy over {MAX_SEATS_COPIED} seats; send fewer dates at a time");
                return Err(Problem::invalid("/dates", advice));
            }
            let items: Vec<Show> = starts
                .into_iter()
                .map(|start| moved_to(&original, tx.random.id("show"), start))
                .collect();
            for copy in &items {
                copy.insert(tx, &staff.actor()).await?;
                plan::copy(tx, &id, &copy.id).await?;
            }
            once.answer(tx, Reply::ok(&List { items, next_cursor: None }).created()).await
        })
        .await
}

fn starts(show: &Show, dates: &[String]) -> Result<Vec<Time>> {
    let (mut checks, mut starts) = (Checks::default(), Vec::new());
    checks.require((1..=MAX_DATES).contains(&dates.len()), "/dates", "must have 1 to 366 entries");
    let (zone, time_of_day) = (show.zone(), show.local(show.starts_at).time());
    for (index, text) in dates.iter().enumerate().take(MAX_DATES) {
        let date_alone = text.parse::<Date>().ok().filter(|_| !text.contains(':'));
        let text = date_alone.map_or_else(|| text.clone(), |date| format!("{date}T{time_of_day}"));
        match parse_time(&text, &zone) {
            Ok(start) if starts.contains(&start) => {
                checks.fail(format!("/dates/{index}"), "is listed twice")
            }
            Ok(start) => starts.push(start),
            Err(detail) => checks.fail(format!("/dates/{index}"), detail),
        }
    }
    checks.finish().map(|()| starts)
}

fn moved_to(original: &Show, id: String, starts_at: Time) -> Show {
    let sales_end = original.sales_end.map(|end| end.shifted(original.starts_at, starts_at));
    Show {
        id,
        status: ShowStatus::Draft,
        starts_at,
        sales_start: original.sales_start.filter(|&start| start < sales_end.unwrap_or(starts_at)),
        sales_end,
        etag: ETag::from(1),
        currency_fixed: false,
        ..original.clone()
    }
}
