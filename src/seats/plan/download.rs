//! Reading a plan. Every buyer loads it, so each version is encoded once.

use std::io::Write;
use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use flate2::write::GzEncoder;
use moka::sync::Cache;
use serde::Serialize;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;
use utoipa::ToSchema;

use super::store::{DEFAULT_CATEGORY, PlanRow};
use crate::auth::Viewer;
use crate::context::Ctx;
use crate::db::Db;
use crate::http::{IfNoneMatch, Reply, csv_download};
use crate::plans::export;
use crate::plans::import::SeatEntry;
use crate::problem::{Code, Problem, Result};
use crate::seats::areas::{self, Area};
use crate::seats::{Seat, hall_cache, seat};
use crate::shows::VisibleShow;

/// A smaller plan goes out plain, so that it has a single tag.
const COMPRESS_FROM_SEATS: usize = 2000;

#[derive(Serialize, ToSchema)]
pub struct Plan {
    pub seats: Vec<PlanSeat>,
    pub areas: Vec<Area>,
    pub etag: String,
}

#[derive(Serialize, ToSchema)]
pub struct PlanSeat {
    id: i64,
    section: String,
    row: String,
    number: String,
    label: String,
    category: String,
    x: f64,
    /// Grows away from the stage.
    y: f64,
    accessible: bool,
}

impl PlanSeat {
    pub(super) fn new(id: i64, entry: SeatEntry) -> PlanSeat {
        let position = entry.position.unwrap_or_default();
        PlanSeat {
            id,
            label: seat::label(&entry.section, &entry.row, &entry.number),
            section: entry.section,
            row: entry.row,
            number: entry.number,
            category: entry.category.unwrap_or_else(|| DEFAULT_CATEGORY.to_owned()),
            x: position.x,
            y: position.y,
            accessible: entry.accessible.unwrap_or_default(),
        }
    }
}

#[derive(Clone)]
pub struct Encoded(Cache<String, Arc<Mutex<Forms>>>);

impl Default for Encoded {
    fn default() -> Encoded {
        Encoded(hall_cache::by_show())
    }
}

#[derive(Clone, Default)]
struct Forms {
    row: PlanRow,
    plain: Bytes,
    gzip: Option<Bytes>,
}

/// Read the whole plan, without sales or notes
#[utoipa::path(get, path = "/v1/shows/{id}/plan", tag = "Seats", security((), ("bearer" = [])),
    responses((status = 200, description = "Seats by id, and standing areas", body = Plan)))]
pub async fn get_plan(
    State(ctx): State<Ctx>,
    Extension(encoded): Extension<Encoded>,
    VisibleShow(show): VisibleShow,
    known: IfNoneMatch,
    headers: HeaderMap,
) -> Result<Response> {
    let version = PlanRow::load(&mut ctx.db.read().await?, &show.id).await?.version;
    if version == 0 {
        return Err(Code::NotFound.because("This show has no plan yet. Upload one with PUT."));
    }
    let slot = encoded.0.get_with_by_ref(&show.id, Arc::default);
    let mut forms = slot.lock().await;
    if forms.row.version < version {
        *forms = encode(&ctx.db, &show.id).await?;
    }
    let [plain_tag, gzip_tag] = forms.row.etags();
    let gzip = forms.gzip.as_ref().filter(|_| accepts_gzip(&headers));
    let (body, etag) = gzip.map_or((&forms.plain, plain_tag), |body| (body, gzip_tag));
    let mut response =
        Reply::of_json(body.clone()).with_etag(etag).public().unless(&known).into_response();
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept-encoding"));
    if gzip.is_some() {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    Ok(response)
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.unwrap_or_default().split(',').any(|coding| coding.trim() == "gzip")
}

async fn encode(db: &Db, show_id: &str) -> Result<Forms> {
    let mut conn = db.snapshot().await?;
    let row = PlanRow::load(&mut conn, show_id).await?;
    let seats = Seat::load_all(&mut conn, show_id).await?;
    let areas = areas::of_show(&mut conn, show_id).await?;
    drop(conn);
    let encode = move || -> std::io::Result<Forms> {
        let [etag, gzip_tag] = row.etags();
        let seats =
            seats.into_iter().map(|seat| PlanSeat::new(seat.id, seat.into_entry())).collect();
        let mut plan = Plan { seats, areas, etag };
        let mut forms = Forms { row, plain: serde_json::to_vec(&plan)?.into(), gzip: None };
        if plan.seats.len() >= COMPRESS_FROM_SEATS {
            plan.etag = gzip_tag;
            let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::default());
            gzip.write_all(&serde_json::to_vec(&plan)?)?;
            forms.gzip = Some(gzip.finish()?.into());
        }
        Ok(forms)
    };
    spawn_blocking(encode).await.map_err(Problem::internal)?.map_err(Problem::internal)
}

/// Export the seats as a spreadsheet
///
/// With blocks and notes. Uploading the file again changes nothing.
#[utoipa::path(get, path = "/v1/shows/{id}/plan.csv", tag = "Seats", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "A line for each seat", content_type = "text/csv", body = String)))]
pub async fn export_plan(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Response> {
    let seats = Seat::load_all(&mut ctx.db.read().await?, &show.id).await?;
    let entries: Vec<_> = seats.into_iter().map(Seat::into_entry).collect();
    Ok(csv_download("plan", export::to_csv(&entries)))
}
