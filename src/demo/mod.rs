//! The theatre that `--demo` puts on sale.

mod guests;
mod hall;
pub(crate) mod sandbox;
mod season;

use jiff::ToSpan;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use crate::auth::Actor;
use crate::context::Context;
use crate::db::Db;
use crate::packages::Package;
use crate::plans::import::PlanFile;
use crate::problem::decode::decode;
use crate::problem::{Problem, Result};
use crate::seats::plan::{self, UploadOptions};
use crate::shows::{Production, Show, ShowFields, ShowStatus};
use crate::venue::{Picture, PictureFile, Profile};
use season::{Date, Run, SEASON};

const VENUE: &str = "Old Mill Theatre";
const TIME_ZONE: &str = "Europe/London";
const TERMS: &str = "/assets/demo-terms.html";

/// Adds each run that has no date ahead, so an old demo database has some too.
pub async fn stock(ctx: &Context) -> Result<()> {
    let db = &ctx.db;
    name_the_theatre(db, format!("{}{TERMS}", ctx.public_url)).await?;
    let ahead: Vec<String> = (db.read().await?)
        .sql("SELECT title FROM shows WHERE starts_at > $1 AND status = 'on_sale'")
        .bind(db.clock.now().plus_seconds(3600))
        .column()
        .await?;
    let mut first_nights = Vec::new();
    for run in SEASON.iter().filter(|run| !ahead.iter().any(|title| title == run.title)) {
        let production_id = add_production(db, run).await?;
        for (index, date) in run.dates.iter().enumerate() {
            let draft = show(db, run, date, &production_id)?;
            let Show { id, .. } = put_on_sale(db, draft, hall::hall(run.standing_places)).await?;
            first_nights.extend((index == 0).then(|| id.clone()));
            if let Some((name, left)) = date.guests {
                db.write("invite", async move |tx| guests::invite(tx, &id, name, left).await)
                    .await?;
            }
        }
    }
    if first_nights.len() == SEASON.len() {
        add_package(db, first_nights).await?;
    }
    Ok(())
}

async fn add_package(db: &Db, show_ids: Vec<String>) -> Result<()> {
    let top_prices: i64 = SEASON.iter().map(|run| run.top_price).sum();
    let package = Package {
        id: db.random.id("pkg"),
        title: "First nights".to_owned(),
        description:
            "The same seat for all four first nights, at a fifth off and with no booking fee."
                .to_owned(),
        show_ids,
        currency: "GBP".to_owned(),
        prices: decode(prices(top_prices * 4 / 5, false))?,
        closed: false,
        etag: 1.into(),
    };
    db.write("create_package", async move |tx| package.insert(tx).await).await
}

/// What has been edited stays. The sample terms follow the server's address.
async fn name_the_theatre(db: &Db, terms_url: String) -> Result<()> {
    let logo = include_bytes!("pictures/logo.png");
    let logo = PictureFile::read(logo[..].into(), PictureFile::LOGO).await?;
    db.write("edit_profile", async move |tx| {
        let mut profile = Profile::load(tx).await?;
        let has_stale_terms = |url: &String| url.ends_with(TERMS) && *url != terms_url;
        if profile.etag.version == 1 {
            profile.name = Some(VENUE.to_owned());
            profile.colour = Some("#1d4e5f".to_owned());
            profile.address = Some("1 Mill Lane\nWeirbridge".to_owned());
            profile.contact_email = Some("tickets@old-mill.example".to_owned());
            profile.contact_phone = Some("01632 960 123".to_owned());
            profile.payment_details =
                Some("By transfer to sort code 00-00-00, account 00000000".to_owned());
            profile.send_reminders = true;
            Picture::replace(tx, &mut profile.logo, Some(logo)).await?;
        } else if !profile.terms_url.as_ref().is_some_and(has_stale_terms) {
            return Ok(());
        }
        profile.privacy_url = Some(format!("{terms_url}#privacy"));
        profile.terms_url = Some(terms_url);
        profile.save(tx).await
    })
    .await
}

async fn add_production(db: &Db, run: &'static Run) -> Result<String> {
    let poster = PictureFile::read(run.poster.into(), PictureFile::POSTER).await?;
    db.write("create_production", async move |tx| {
        let mut production = Production {
            title: run.title.to_owned(),
            description: run.description.to_owned(),
            running_minutes: Some(run.running_minutes),
            ..Production::blank(tx.random.id("prod"))
        };
        Picture::replace(tx, &mut production.poster, Some(poster)).await?;
        production.insert(tx).await.map(|()| production.id)
    })
    .await
}

async fn put_on_sale(db: &Db, draft: Show, hall: PlanFile) -> Result<Show> {
    let show = Show { status: ShowStatus::OnSale, ..draft };
    let stored = show.clone();
    db.write("create_show", async move |tx| stored.insert(tx, &Actor::SYSTEM).await).await?;
    plan::replace(db, &show.id, hall, &plan::Conditions::default(), UploadOptions::default())
        .await?;
    Ok(show)
}

fn show(db: &Db, run: &Run, date: &Date, production_id: &str) -> Result<Show> {
    let today = TimeZone::UTC.to_datetime(db.clock.now().timestamp()).date();
    let day = today.checked_add(date.days_ahead.days()).map_err(Problem::internal)?;
    let fields: ShowFields = decode(json!({
        "production_id": production_id, "title": run.title, "description": date.note, "venue": VENUE,
        "starts_at": format!("{day}T{}", date.time), "time_zone": TIME_ZONE, "currency": "GBP",
        "tax_basis_points": 2000, "ticket_fee": 150, "prices": prices(run.top_price, run.standing_places > 0),
    }))?;
    fields.into_show(None, &db.random)
}

fn prices(top_price: i64, has_standing: bool) -> Value {
    let shares =
        [("Premium", 100), ("Stalls", 80), ("Balcony", 60), ("Rear balcony", 40), ("Standing", 25)];
    let on_offer = shares.iter().filter(|(name, _)| *name != "Standing" || has_standing);
    let prices = on_offer.flat_map(|(category, percent)| {
        [("Standard", 100), ("Concession", 70)].map(|(ticket_type, share)| {
            let whole_pounds = top_price * percent * share / 1_000_000;
            json!({ "category": category, "ticket_type": ticket_type, "amount": whole_pounds * 100 })
        })
    });
    prices.collect()
}
