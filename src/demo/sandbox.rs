//! Where `/race` plays: the whole API a second time, on a throwaway database. So nothing that a
//! race does can reach the demo's programme, orders, takings or mail.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::post;
use serde_json::json;
use tempfile::TempDir;

use super::hall::{SEAT_PITCH, seat};
use super::{TIME_ZONE, VENUE, put_on_sale};
use crate::context::{Context, Ctx};
use crate::db::{Db, Open};
use crate::http::Reply;
use crate::plans::import::{PlanFile, Position};
use crate::problem::decode::decode;
use crate::problem::{Problem, Result};
use crate::shows::ShowFields;

pub const PATH: &str = "/sandbox";
const SEATS: i32 = 8;

pub struct Sandbox {
    pub ctx: Ctx,
    /// Deleted when dropped.
    _folder: TempDir,
}

impl Sandbox {
    pub async fn beside(demo: &Context) -> Result<Sandbox> {
        let folder = TempDir::with_prefix("boxoffice-sandbox-").map_err(Problem::internal)?;
        let url = format!("sqlite://{}", folder.path().join("sandbox.db").display());
        let db = Db::open(&url, Open::AndMigrate, 1, demo.db.clock.clone()).await?;
        let ctx = Context::new(db, demo.settings.clone(), demo.public_url.clone()).await?;
        let ctx = Arc::new(Context { shutdown: demo.shutdown.clone(), ..ctx });
        Ok(Sandbox { ctx, _folder: folder })
    }
}

/// What the sandbox has beyond the API.
pub fn routes() -> Router<Ctx> {
    Router::new().route("/v1/stages", post(new_stage))
}

/// A show of one row for each race, so that seats never run out and readers never meet.
async fn new_stage(State(ctx): State<Ctx>) -> Result<Reply> {
    let tomorrow = ctx.db.clock.now().plus_seconds(86_400);
    let fields: ShowFields = decode(json!({
        "title": "A Day at the Races", "venue": VENUE, "starts_at": tomorrow,
        "time_zone": TIME_ZONE, "currency": "GBP",
        "prices": [{ "category": "Stalls", "amount": 2500 }],
    }))?;
    let at = |number| Position { x: f64::from(number) * SEAT_PITCH, y: 0.0 };
    let seats = (1..=SEATS).map(|number| seat("Stalls", 'A', number, "Stalls", at(number)));
    let hall = PlanFile { seats: seats.collect(), ..PlanFile::default() };
    Ok(Reply::ok(&put_on_sale(&ctx.db, fields.into_show(None, &ctx.db.random)?, hall).await?)
        .created())
}
