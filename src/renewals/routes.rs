//! Starting a round of renewals, and seeing how it goes.

use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::offers::MakeOffers;
use super::subscriber::RenewalSeat;
use crate::auth::{Admin, Viewer};
use crate::carts::Buyer;
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::Tx;
use crate::http::idempotency::OptionalKey;
use crate::http::{Json, List, Page, Path, Reply, Routes};
use crate::jobs::outbox;
use crate::packages::Package;
use crate::problem::{Checks, Result};
use crate::shows::{Show, Terms};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(offer_renewals, list_renewals))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OfferRenewals {
    /// Last season's package.
    from_package_id: String,
    /// Until when the seats are kept. At the latest, when the first date starts.
    expires_at: Time,
}

#[derive(Serialize, ToSchema)]
struct RenewalsQueued {
    /// How many orders are about to get an offer.
    subscribers: u64,
}

/// Offer another package's subscribers their seats in this one
///
/// Each order with a valid ticket of that package gets an unpaid order for the seats of the same names,
/// and a mail with the link to pay. Its shows must not be drafts, but their sales need not have
/// started. A repeat takes in only those who have had no offer.
#[utoipa::path(post, path = "/v1/packages/{id}/renewals", tag = "Packages", security(("bearer" = ["admin"])),
    params(OptionalKey), request_body = OfferRenewals,
    responses(
        (status = 202, description = "The offers are being made", body = RenewalsQueued),
        (status = 409, description = "`not_on_sale`: a date is a draft, or cancelled")))]
async fn offer_renewals(
    State(ctx): State<Ctx>,
    Admin(staff): Admin,
    Path(id): Path<String>,
    key: OptionalKey,
    body: Json,
) -> Result<Reply> {
    let once = key.guard(&staff.id, &body);
    ctx.db
        .write("offer_renewals", async move |tx| {
            if let Some(first) = once.claim(tx).await? {
                return Ok(first);
            }
            let package = Package::keep(tx, &id).await?;
            let subscribers = body.parse::<OfferRenewals>()?.queue(tx, &package).await?;
            outbox::enqueue(tx, MakeOffers { package_id: id, by: staff.actor() }).await?;
            let reply = Reply::ok(&RenewalsQueued { subscribers });
            once.answer(tx, reply.with_status(StatusCode::ACCEPTED)).await
        })
        .await
}

impl OfferRenewals {
    async fn queue(self, tx: &mut Tx, package: &Package) -> Result<u64> {
        let OfferRenewals { from_package_id, expires_at } = self;
        Package::load(tx, &from_package_id).await.map_err(|it| it.at("/from_package_id"))?;
        let (dates, mut checks) =
            (Terms::load_each(tx, &package.show_ids).await?, Checks::default());
        checks.require(
            from_package_id != package.id,
            "/from_package_id",
            "must be another package",
        );
        let is_in_time = tx.now < expires_at && dates.iter().all(|it| expires_at <= it.starts_at);
        checks.require(is_in_time, "/expires_at", "must be between now and the first date");
        checks.finish()?;
        if let Err(refusal) = dates.iter().try_for_each(Terms::ensure_goes_ahead) {
            return Err(Show::name_in(tx, refusal).await);
        }
        tx.sql(
            "INSERT INTO renewals (package_id, previous_order_id, from_package_id, expires_at)
             SELECT $1, order_id, $2, $3 FROM tickets WHERE package_id = $2 AND status = 'valid'
             GROUP BY order_id ORDER BY order_id
             ON CONFLICT (package_id, previous_order_id, from_package_id)
             DO UPDATE SET seats = NULL, expires_at = $3 WHERE renewals.order_id IS NULL",
        )
        .bind(&package.id)
        .bind(from_package_id)
        .bind(expires_at)
        .run()
        .await
    }
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
struct Renewal {
    previous_order_id: String,
    from_package_id: String,
    #[sqlx(flatten)]
    buyer: Buyer,
    /// `waiting` for its offer; `not_offered`, as none of its seats could be had; `offered`; `renewed`;
    /// `declined`, which is cancelled or refunded; or `lapsed`.
    #[schema(example = "offered")]
    status: String,
    /// The offer.
    #[schema(required)]
    order_id: Option<String>,
    expires_at: Time,
    #[sqlx(json)]
    seats: Vec<RenewalSeat>,
}

/// See who has renewed
#[utoipa::path(get, path = "/v1/packages/{id}/renewals", tag = "Packages", security(("bearer" = ["viewer"])),
    params(Page),
    responses((status = 200, description = "Oldest subscriber first", body = List<Renewal>)))]
async fn list_renewals(
    State(ctx): State<Ctx>,
    _: Viewer,
    Path(id): Path<String>,
    page: Page,
) -> Result<Reply> {
    let (after_order, after_package): (String, String) = page.after()?.unwrap_or_default();
    let mut conn = ctx.db.report().await?;
    Package::load(&mut conn, &id).await?;
    // The buyer is the offer's once there is one, as that is where an address is mended or erased.
    let query = conn.sql(
        "SELECT previous_order_id, from_package_id, order_id, buyer_name, buyer_email, buyer_phone,
           COALESCE(seats, '[]') AS seats,
           CASE WHEN order_id IS NULL THEN renewals.expires_at ELSE orders.expires_at END AS expires_at,
           CASE WHEN seats IS NULL THEN 'waiting' WHEN order_id IS NULL THEN 'not_offered'
                WHEN status = 'paid' THEN 'renewed' WHEN status IN ('cancelled', 'refunded') THEN 'declined'
                WHEN status = 'pending' AND orders.expires_at > $2 THEN 'offered' ELSE 'lapsed' END AS status
         FROM renewals JOIN orders ON orders.id = COALESCE(order_id, previous_order_id)
         WHERE package_id = $1 AND (previous_order_id, from_package_id) > ($3, $4)
         ORDER BY previous_order_id, from_package_id LIMIT $5",
    );
    let query = query.bind(id).bind(ctx.db.clock.now()).bind(after_order).bind(after_package);
    let renewals = query.bind(page.rows_to_fetch()).all().await?;
    let key = |it: &Renewal| (it.previous_order_id.clone(), it.from_package_id.clone());
    Ok(Reply::ok(&page.list(renewals, key)))
}
