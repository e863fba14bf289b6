//! What is on: the shows that the public can book, each with how much of it is left.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use moka::future::Cache;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::auth::Caller;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Db;
use crate::http::{List, Page, Reply, Routes};
use crate::problem::{Problem, Result};
use crate::shows::Show;
use crate::{quota_remaining, text};

/// However many read the programme, a hall is counted once in this time.
const COUNT_SECONDS: u32 = 5;

pub fn routes() -> Routes {
    let counts = Cache::builder().time_to_live(Duration::from_secs(COUNT_SECONDS.into())).build();
    Routes::new().routes(routes!(list_programme)).layer(Extension(Counts(counts)))
}

/// Its counts are of seats and standing places that have a public price.
#[derive(Serialize, ToSchema)]
struct Listing {
    show: Show,
    available: i64,
    /// These may come back.
    held: i64,
    /// The lowest default price of an available place, with its booking fee. It is 0 only if all
    /// of them are free.
    #[schema(required)]
    price_from: Option<i64>,
    /// The booking fee that `price_from` includes.
    price_from_fee: i64,
}

impl Listing {
    fn new(show: Show, categories: &[Stock]) -> Listing {
        let (mut available, mut held, mut prices) = (0, 0, Vec::new());
        for stock in categories {
            let mut public = show.prices.iter().filter(|price| !price.staff_only);
            if let Some(price) = public.find(|price| text::same(&price.category, &stock.category)) {
                available += stock.available;
                held += stock.held;
                prices.extend((stock.available > 0).then_some(price.amount));
            }
        }
        let lowest = prices.into_iter().min_by_key(|&amount| (amount == 0, amount));
        let price_from_fee = if lowest > Some(0) { show.ticket_fee } else { 0 };
        let price_from = lowest.map(|amount| amount + price_from_fee);
        Listing { show, available, held, price_from, price_from_fee }
    }
}

/// See what is on
///
/// The shows on sale whose sales have not ended. Counts are at most five seconds old.
#[utoipa::path(get, path = "/v1/programme", tag = "Shows", security((), ("bearer" = [])), params(Page),
    responses((status = 200, description = "Earliest first", body = List<Listing>)))]
async fn list_programme(
    State(ctx): State<Ctx>,
    Extension(counts): Extension<Counts>,
    _: Caller,
    page: Page,
) -> Result<Reply> {
    let (after_start, after_id) = page.after()?.unwrap_or((i64::MIN, String::new()));
    let shows: Vec<Show> = (ctx.db.read().await?)
        .sql(
            "SELECT * FROM shows WHERE (starts_at, id) > ($1, $2)
               AND status = 'on_sale' AND COALESCE(sales_end, starts_at) > $3
             ORDER BY starts_at, id LIMIT $4",
        )
        .bind(after_start)
        .bind(after_id)
        .bind(ctx.db.clock.now())
        .bind(page.rows_to_fetch())
        .all()
        .await?;
    let mut listings = Vec::new();
    for show in shows {
        let categories = counts.of(&ctx.db, &show.id).await?;
        listings.push(Listing::new(show, &categories));
    }
    Ok(Reply::ok(&page.list(listings, |it| (it.show.starts_at.unix_millis(), it.show.id.clone()))))
}

/// A category's seats, or one standing area.
#[derive(sqlx::FromRow)]
struct Stock {
    category: String,
    available: i64,
    held: i64,
}

/// By show, and by the period of the server's clock.
#[derive(Clone)]
struct Counts(Cache<(String, i64), Arc<[Stock]>>);

impl Counts {
    async fn of(&self, db: &Db, show_id: &str) -> Result<Arc<[Stock]>> {
        let period = db.clock.now().unix_seconds() / i64::from(COUNT_SECONDS);
        let counted = self.0.try_get_with((show_id.to_owned(), period), count(db, show_id));
        counted.await.map_err(|problem| Problem::clone(&problem))
    }
}

async fn count(db: &Db, show_id: &str) -> Result<Arc<[Stock]>> {
    let mut conn = db.read().await?;
    let now = conn.now;
    let query = conn.sql(concat!(
        "SELECT category, count(*) FILTER (WHERE held_until <= $1) AS available,
           count(*) FILTER (WHERE held_until > $1) AS held
         FROM seats WHERE show_id = $2 AND held_until < $3 AND NOT blocked GROUP BY category
         UNION ALL SELECT category, ",
        quota_remaining!(),
        ", (SELECT CAST(COALESCE(sum(quantity), 0) AS BIGINT) FROM quota_holds
            WHERE quota_id = quotas.id AND held_until > $1 AND held_until < $3)
         FROM areas JOIN quotas ON quotas.id = quota_id WHERE show_id = $2"
    ));
    Ok(query.bind(now).bind(show_id).bind(Time::FOREVER).all().await?.into())
}
