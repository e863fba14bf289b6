//! Replacing a plan. The slow part, comparing the file with what is stored, holds no lock; the
//! write then checks that the plan is still the one that was compared.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use utoipa::{IntoParams, ToSchema};

use super::changes::{Changes, Fate, Stored};
use super::download::{Plan, PlanSeat};
use super::store::PlanRow;
use super::warnings::{self, Warning};
use crate::auth::Admin;
use crate::context::Ctx;
use crate::db::Db;
use crate::http::{ETag, File, IfMatch, IfNoneMatch, Params, Reply, read_bytes};
use crate::plans::import::{Format, PlanFile, PlanUpload};
use crate::problem::{Code, Problem, Result};
use crate::seats::{Seat, areas};
use crate::shows::{Show, VisibleShow, gate};

const MAX_BYTES: usize = 64 << 20;
const MAX_COMPARISONS: usize = 5;

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields, default)]
#[into_params(parameter_in = Query)]
pub struct UploadOptions {
    /// Report what would change, and change nothing. It needs no `If-Match`.
    #[param(required = false)]
    dry_run: bool,
    /// Include the resulting plan as `preview`.
    #[param(required = false)]
    preview: bool,
    /// Lay out afresh the seats that stay but that the file gives no position.
    #[param(required = false)]
    relayout: bool,
}

#[derive(Serialize, ToSchema)]
pub struct PlanResult {
    /// How many seats the plan has. The three counts that follow are of seats too.
    seats: usize,
    added: usize,
    changed: usize,
    removed: usize,
    /// The spreadsheet's columns that were not read.
    ignored_columns: Vec<String>,
    /// What was allowed, but may be a mistake.
    warnings: Vec<Warning>,
    /// The plan's tag. After a dry run it is the stored plan's, or null if there is none.
    #[schema(required)]
    etag: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    preview: Option<Plan>,
}

/// Upload or replace the plan
///
/// Takes our JSON, pretix's seating-plan JSON, CSV or an Excel workbook, of up to 64 MB and 150,000
/// seats. A replacement keeps the id, the sales and the unmentioned settings of each seat that stays.
#[utoipa::path(put, path = "/v1/shows/{id}/plan", tag = "Seats", security(("bearer" = ["admin"])),
    params(UploadOptions,
        ("If-Match" = Option<String>, Header, nullable = false,
            description = "The plan's `etag`, for any upload but the first"),
        ("If-None-Match" = Option<String>, Header, nullable = false,
            description = "`*`, for an upload that must be the first")),
    request_body(content((PlanUpload = "application/json"), (File = "text/csv"),
        (File = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"))),
    responses(
        (status = 200, description = "Replaced, or a dry run", body = PlanResult),
        (status = 201, description = "The show's first plan", body = PlanResult),
        (status = 409, description = "`seats_in_use`: it drops or blocks places that are held or sold")))]
pub async fn upload_plan(
    State(ctx): State<Ctx>,
    _: Admin,
    VisibleShow(show): VisibleShow,
    if_match: IfMatch,
    if_none_match: IfNoneMatch,
    Params(options): Params<UploadOptions>,
    request: Request,
) -> Result<Reply> {
    let conditions = Conditions { if_match, if_none_match };
    let content_type = request.headers().get(header::CONTENT_TYPE);
    let format = Format::of(content_type.and_then(|value| value.to_str().ok()))?;
    let bytes = read_bytes(request, MAX_BYTES).await?;
    let file = spawn_blocking(move || format.read(&bytes)).await.map_err(Problem::internal)?;
    if file.as_ref().is_err_and(|problem| problem.code == Code::ValidationFailed) {
        // A missing or stale tag outranks a fault in the file.
        conditions.check(PlanRow::load(&mut ctx.db.read().await?, &show.id).await?, options)?;
    }
    replace(&ctx.db, &show.id, file?, &conditions, options).await
}

pub async fn replace(
    db: &Db,
    show_id: &str,
    file: PlanFile,
    conditions: &Conditions,
    options: UploadOptions,
) -> Result<Reply> {
    let file = Arc::new(file);
    for _ in 0..MAX_COMPARISONS {
        let mut conn = db.snapshot().await?;
        let show = Show::load(&mut conn, show_id).await?;
        let row = PlanRow::load(&mut conn, show_id).await?;
        conditions.check(row, options)?;
        let seats = Seat::load_all(&mut conn, show_id).await?;
        let areas = areas::of_show(&mut conn, show_id).await?;
        let (stored, compared) = (Stored { row, seats, areas, now: conn.now }, file.clone());
        drop(conn);
        let changes = spawn_blocking(move || Changes::between(stored, &compared, options.relayout));
        let changes = Arc::new(changes.await.map_err(Problem::internal)??);
        show.ensure_priced(changes.categories(), "")?;
        changes.ensure_spares_sales()?;

        if options.dry_run || write(db, show, changes.clone()).await? {
            let version = row.version + i64::from(!options.dry_run);
            let reply = move || Reply::ok(&describe(&changes, &file, version, options.preview));
            let reply = spawn_blocking(reply).await.map_err(Problem::internal)?;
            return Ok(if row.version == 0 && !options.dry_run { reply.created() } else { reply });
        }
    }
    Err(Code::Overloaded.because("The plan kept changing during the upload. Try again."))
}

#[derive(Default)]
pub struct Conditions {
    if_match: IfMatch,
    if_none_match: IfNoneMatch,
}

impl Conditions {
    fn check(&self, plan: PlanRow, options: UploadOptions) -> Result<()> {
        let (exists, tags) = (plan.version > 0, plan.etags());
        if exists && tags.iter().any(|tag| self.if_none_match.matches(tag)) {
            let advice =
                "This show has a plan already. To replace it, send its `etag` as If-Match.";
            return Err(Code::PreconditionFailed.because(advice));
        }
        let needs_tag = exists && !options.dry_run;
        if needs_tag || self.if_match.is_present() {
            self.if_match.check_tags(&tags)
        } else {
            Ok(())
        }
    }
}

/// False if the show, its plan or its sales have changed in a way that needs another look.
async fn write(db: &Db, show: Show, changes: Arc<Changes>) -> Result<bool> {
    let written = db
        .write("replace_plan", async move |tx| {
            gate::close(tx, &show.id).await?;
            let same_show = Show::lock(tx, &show.id).await?.etag == show.etag;
            let applied = same_show && changes.apply(tx, &show.id).await?;
            applied.then_some(()).ok_or_else(|| Code::WrongState.because("the plan has moved on"))
        })
        .await;
    match written {
        Err(problem) if problem.code == Code::WrongState => Ok(false),
        other => other.map(|()| true),
    }
}

fn describe(changes: &Changes, file: &PlanFile, version: i64, preview: bool) -> PlanResult {
    let etag = ETag::from(version).to_string();
    let seats = changes.seats.iter().map(|seat| PlanSeat::new(seat.id, seat.entry.clone()));
    PlanResult {
        seats: changes.seats.len(),
        added: changes.count(Fate::Added),
        changed: changes.count(Fate::Changed),
        removed: changes.removed_seats.len(),
        ignored_columns: file.ignored_columns.clone(),
        warnings: warnings::of(changes, file),
        etag: (version > 0).then(|| etag.clone()),
        preview: preview.then(|| Plan {
            seats: seats.collect(),
            areas: changes.areas.clone(),
            etag,
        }),
    }
}
