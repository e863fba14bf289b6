//! How an on-sale is going, for staff.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::auth::Viewer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{Conn, Db, Tx};
use crate::http::Reply;
use crate::problem::Result;
use crate::programme::Listing;
use crate::queue::Queue;
use crate::shows::VisibleShow;

const SAMPLE_SECONDS: i64 = 5;
/// Carts and orders settle for a while after the last person has been let in.
const AFTERMATH_SECONDS: i64 = 1800;
/// Enough for a chart.
const MAX_SAMPLES: i64 = 360;
const CHARTED_SECONDS: i64 = 6 * 3600;

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct QueueSample {
    #[sqlx(rename = "taken_at")]
    at: Time,
    /// People who have yet to be let in.
    waiting: i64,
    /// People who have been, in all.
    admitted: i64,
    /// Places in carts and unpaid orders.
    holding: i64,
    /// Places sold.
    paid: i64,
    /// Places free.
    #[sqlx(rename = "places_left")]
    left: i64,
}

impl QueueSample {
    async fn take(conn: &mut Conn, show_id: &str) -> Result<QueueSample> {
        let queue = Queue::find(conn, show_id).await?.unwrap_or_default();
        let Listing { capacity, available, held, .. } = Listing::count(conn, show_id).await?;
        Ok(QueueSample {
            at: conn.now,
            waiting: queue.waiting(),
            admitted: queue.admitted_through,
            holding: held,
            paid: capacity - available - held,
            left: available,
        })
    }

    async fn insert(&self, tx: &mut Tx, show_id: &str) -> Result<()> {
        tx.sql(
            "INSERT INTO queue_samples (show_id, taken_at, waiting, admitted, holding, paid, places_left)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        )
        .bind(show_id)
        .bind(self.at)
        .bind(self.waiting)
        .bind(self.admitted)
        .bind(self.holding)
        .bind(self.paid)
        .bind(self.left)
        .run()
        .await
        .map(drop)
    }
}

/// Periodic, for the rooms in which something has lately happened.
pub async fn take_samples(db: &Db) -> Result<()> {
    let now = db.clock.now();
    let show_ids: Vec<String> = (db.read().await?)
        .sql(
            "SELECT show_id FROM queues WHERE entries > 0 AND moved_at > $1 AND NOT EXISTS
               (SELECT 1 FROM queue_samples WHERE show_id = queues.show_id AND taken_at > $2)",
        )
        .bind(now.plus_seconds(-AFTERMATH_SECONDS))
        .bind(now.plus_seconds(-SAMPLE_SECONDS))
        .column()
        .await?;
    for show_id in show_ids {
        let sample = QueueSample::take(&mut db.read().await?, &show_id).await?;
        db.write("sample_queue", async move |tx| sample.insert(tx, &show_id).await).await?;
    }
    Ok(())
}

#[derive(Serialize, ToSchema)]
pub struct QueueReport {
    now: QueueSample,
    /// The last six hours in which the room was in use, oldest first, thinned to about 360.
    samples: Vec<QueueSample>,
}

/// Follow an on-sale
///
/// Places count only if they have a public price.
#[utoipa::path(get, path = "/v1/shows/{id}/queue/report", tag = "On-sale", security(("bearer" = ["viewer"])),
    responses((status = 200, description = "Now, and until now", body = QueueReport)))]
pub async fn get_queue_report(
    State(ctx): State<Ctx>,
    _: Viewer,
    VisibleShow(show): VisibleShow,
) -> Result<Reply> {
    let mut conn = ctx.db.read().await?;
    let samples = conn.sql(
        "SELECT * FROM (
           SELECT *, row_number() OVER (ORDER BY taken_at) AS nth, count(*) OVER () AS total
           FROM queue_samples WHERE show_id = $1
             AND taken_at > (SELECT max(taken_at) FROM queue_samples WHERE show_id = $1) - $2) AS lately
         WHERE (nth - 1) % (1 + total / $3) = 0 ORDER BY taken_at",
    );
    let samples =
        samples.bind(&show.id).bind(CHARTED_SECONDS * 1000).bind(MAX_SAMPLES).all().await?;
    Ok(Reply::ok(&QueueReport { now: QueueSample::take(&mut conn, &show.id).await?, samples }))
}
