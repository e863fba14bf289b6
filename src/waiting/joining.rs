//! Joining the waiting list. Anybody may type any address, so the answer tells nothing, nothing
//! counts until the mailed link is used, and an address gets few such mails.

use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::ToSchema;

use super::entries::{EntryView, OwnEntry};
use crate::auth::Shopper;
use crate::carts::{Buyer, Client};
use crate::context::{Context, Ctx};
use crate::db::Tx;
use crate::http::{Json, Reply};
use crate::language::checked_locale;
use crate::letters::Ration;
use crate::mail;
use crate::orders::ensure_buyer_may_have;
use crate::problem::{Checks, Code, Result};
use crate::shows::{Show, Terms, VisibleShow};
use crate::waitlist::{Entry, EntryStatus, Party, Tell};

const MAX_TOGETHER: i64 = 100;
/// Unless the show has a cap on what an address holds.
const CARTS_PER_ADDRESS: i64 = 4;
/// Nobody knows when an entry will end.
const RETRY: Duration = Duration::from_secs(3600);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JoinWaitingList {
    #[schema(max_length = 254, example = "ada@example.org")]
    email: String,
    /// Seats side by side. At most what one cart and one buyer may have.
    #[schema(minimum = 1, maximum = 100, example = 2)]
    quantity: i64,
    /// By default, any seats. Standing places are offered if it is theirs, or the hall has no seats.
    category: Option<String>,
    /// How many of `quantity` must be wheelchair places.
    #[serde(default)]
    #[schema(minimum = 0, default = 0)]
    accessible_quantity: i64,
    /// Any date of the show's production will do.
    #[serde(default)]
    #[schema(default = false)]
    any_date: bool,
    /// The language of the mail. By default, the venue's.
    #[schema(max_length = 35, example = "de-AT")]
    locale: Option<String>,
}

impl JoinWaitingList {
    fn entry(self, tx: &Tx, show: &Show, terms: &Terms) -> Result<Entry> {
        let (email, mut checks) = (self.email.trim().to_owned(), Checks::default());
        checks.require(
            email.len() <= 254 && mail::is_address(&email),
            "/email",
            Buyer::EMAIL_ADVICE,
        );
        checks.number("/quantity", self.quantity, 1..=terms.most_for_one_party().min(MAX_TOGETHER));
        checks.number("/accessible_quantity", self.accessible_quantity, 0..=self.quantity.max(0));
        let production_id = show.production_id.as_ref().filter(|_| self.any_date);
        checks.require(
            self.any_date == production_id.is_some(),
            "/any_date",
            "this show is in no production",
        );
        let price = self.category.as_ref().map(|name| terms.price_list(false).find(name, None));
        checks.require(
            price.iter().all(Result::is_ok),
            "/category",
            "no public price has this category",
        );
        checks.finish()?;
        Ok(Entry {
            id: tx.random.id("wait"),
            show_id: show.id.clone(),
            waits_for: production_id.unwrap_or(&show.id).clone(),
            status: EntryStatus::Unconfirmed,
            email,
            client: None,
            locale: self.locale.as_deref().map(checked_locale).transpose()?,
            party: Party {
                quantity: self.quantity,
                accessible_quantity: self.accessible_quantity,
                category: price.transpose()?.map(|price| price.category.clone()),
            },
            created_at: tx.now,
            offer_ends_at: None,
        })
    }
}

/// Ask for seats together when some come free
///
/// A buyer is mailed a link to confirm by; an address gets at most three such mails in a day. Staff's entries
/// need no confirming. An address has one entry for a show or production: asking again changes it if it is
/// unconfirmed or staff ask, and otherwise mails its link again.
#[utoipa::path(post, path = "/v1/shows/{id}/waiting-list", tag = "On-sale", security((), ("bearer" = [])),
    request_body = JoinWaitingList,
    responses(
        (status = 201, description = "For staff: the entry", body = EntryView),
        (status = 202, description = "For buyers: the same whether or not anything is sent"),
        (status = 403, description = "`forbidden`: a viewer's key only reads"),
        (status = 409, description = "`not_on_sale`; or for buyers `wrong_state`, without `waiting_list` or mail")))]
pub async fn join_waiting_list(
    State(ctx): State<Ctx>,
    Shopper(caller): Shopper,
    client: Option<Extension<Client>>,
    VisibleShow(show): VisibleShow,
    body: Json,
) -> Result<Response> {
    let (by_staff, db) = (caller.is_seller(), ctx.db.clone());
    let is_open_to_buyers = show.waiting_list && ctx.mailer.is_some();
    if !by_staff && !is_open_to_buyers {
        return Err(
            Code::WrongState.because("This show has no waiting list. Ask at the box office.")
        );
    }
    db.write("join_waiting_list", async move |tx| {
        let terms = Terms::load(tx, &show.id).await?;
        let mut asked = body.parse::<JoinWaitingList>()?.entry(tx, &show, &terms)?;
        asked.client = client.map(|Extension(client)| client.pseudonym);
        if by_staff {
            terms.ensure_goes_ahead()?;
        } else {
            // Or joining early would beat everybody who waits for the sale.
            terms.ensure_on_sale(&caller, false, tx.now)?;
            ensure_address_has_room(tx, &show, &asked).await?;
        }
        Ok(match join(tx, &ctx, asked, by_staff).await?.filter(|_| by_staff) {
            Some(entry) => Reply::ok(&entry.view(&ctx, tx.now)).created().into_response(),
            None => StatusCode::ACCEPTED.into_response(),
        })
    })
    .await
}

/// Email addresses cost nothing, and each offer keeps seats for much longer than a cart.
async fn ensure_address_has_room(tx: &mut Tx, show: &Show, asked: &Entry) -> Result<()> {
    let Some(client) = &asked.client else { return Ok(()) };
    let cap = show.max_unpaid_per_address.unwrap_or(show.max_seats_per_cart * CARTS_PER_ADDRESS);
    tx.lock_name(&format!("list {client}")).await?;
    let now = tx.now;
    let others = tx.sql(
        "SELECT CAST(COALESCE(sum(quantity), 0) AS BIGINT) FROM waiting_list
         WHERE waits_for IN ($1, $2) AND client = $3 AND NOT (email_key = $4 AND waits_for = $5)
           AND (status IN ('unconfirmed', 'waiting') OR (status = 'offered' AND offer_ends_at > $6))",
    );
    let others = others.bind(&show.id).bind(&show.production_id).bind(client);
    let others = others.bind(mail::address_key(&asked.email)).bind(&asked.waits_for).bind(now);
    if others.value().await?.unwrap_or(0) + asked.party.quantity > cap {
        let advice =
            format!("Buyers at this address may wait for {cap} places. Ask at the box office.");
        return Err(Code::RateLimited.because(advice).retry_after(RETRY));
    }
    Ok(())
}

/// `None` if the address has had its mails for the day.
async fn join(
    tx: &mut Tx,
    ctx: &Context,
    mut asked: Entry,
    by_staff: bool,
) -> Result<Option<Entry>> {
    use EntryStatus::{Offered, Unconfirmed, Waiting};
    // Its row also keeps two requests for one address from each finding no entry.
    let has_room = Ration::WaitingList.take(tx, ctx, &asked.email, !by_staff).await?;
    if !has_room && !by_staff {
        return Ok(None);
    }
    asked.status = if by_staff { Waiting } else { Unconfirmed };
    let now = tx.now;
    let is_same = |other: &Entry| {
        other.waits_for == asked.waits_for
            && [Unconfirmed, Waiting, Offered].contains(&other.status_at(now))
    };
    let (entry, is_news) = match Entry::all_of(tx, &asked.email).await?.into_iter().find(is_same) {
        None => asked.insert(tx).await.map(|()| (asked, true))?,
        Some(old) if old.status == Unconfirmed || (by_staff && old.status == Waiting) => {
            let entry = Entry {
                party: asked.party,
                status: asked.status,
                client: asked.client,
                ..old.clone()
            };
            entry.save(tx, &old).await.map(|()| (entry, old.status == Unconfirmed))?
        }
        Some(old) => (old, false),
    };
    if is_news || !by_staff {
        entry
            .tell(tx, ctx, if entry.status == Offered { Tell::Offered } else { Tell::Joined })
            .await?;
    }
    Ok(Some(entry))
}

/// Confirm an entry
///
/// Its place in the line is from when it was made. One that has been confirmed stays as it is.
#[utoipa::path(post, path = "/v1/waiting-list/{id}/confirm", tag = "On-sale", security(("bearer" = ["entry"])),
    responses(
        (status = 200, description = "The entry", body = EntryView),
        (status = 409, description = "`buyer_limit`: the address could not buy that many more")))]
pub async fn confirm_waiting_entry(
    State(ctx): State<Ctx>,
    OwnEntry(id): OwnEntry,
) -> Result<Reply> {
    let db = ctx.db.clone();
    db.write("confirm_waiting_entry", async move |tx| {
        let mut entry = Entry::load(tx, &id).await?;
        if entry.status == EntryStatus::Unconfirmed {
            // Not before, or anybody could ask how many tickets an address has.
            if entry.waits_for == entry.show_id {
                let (terms, key) =
                    (Terms::load(tx, &entry.show_id).await?, mail::address_key(&entry.email));
                ensure_buyer_may_have(tx, &terms, &key, entry.party.quantity, "").await?;
            }
            // The address has shown that it wanted the mail.
            Ration::WaitingList.restore(tx, &ctx, &entry.email).await?;
            let read = entry.clone();
            entry.status = EntryStatus::Waiting;
            entry.save(tx, &read).await?;
        }
        Ok(Reply::ok(&entry.full_view(tx, &ctx).await?))
    })
    .await
}
