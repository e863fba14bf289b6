//! The theatre that `--demo` puts on sale.

pub(crate) mod sandbox;

use jiff::ToSpan;
use jiff::tz::TimeZone;
use serde_json::json;

use crate::auth::Actor;
use crate::db::Db;
use crate::plans::import::{AreaEntry, PlanFile, Position, SeatEntry};
use crate::problem::decode::decode;
use crate::problem::{Problem, Result};
use crate::random::Random;
use crate::seats::plan::{self, UploadOptions};
use crate::shows::{Show, ShowFields, ShowStatus};

const VENUE: &str = "Old Mill Theatre";
const TIME_ZONE: &str = "Europe/London";
const SEAT_PITCH: f64 = 30.0;

struct Production {
    title: &'static str,
    description: &'static str,
    days_ahead: i64,
    time: &'static str,
    top_price: i64,
    standing_places: i64,
}

const SEASON: [Production; 4] = [
    Production {
        title: "The Tempest",
        description: "A storm, an island and one last spell. Two hours and a half, with an interval.",
        days_ahead: 7,
        time: "19:30",
        top_price: 5400,
        standing_places: 0,
    },
    Production {
        title: "The Importance of Being Earnest",
        description: "Two bachelors, one borrowed name and a handbag. A matinee, with tea in the interval.",
        days_ahead: 12,
        time: "14:30",
        top_price: 4600,
        standing_places: 0,
    },
    Production {
        title: "The Magic Flute",
        description: "Mozart's last opera, sung in English with a chamber orchestra.",
        days_ahead: 20,
        time: "19:00",
        top_price: 7200,
        standing_places: 24,
    },
    Production {
        title: "Late Jazz at the Mill",
        description: "The house quintet plays two sets. The gallery is open for standing.",
        days_ahead: 27,
        time: "21:00",
        top_price: 3400,
        standing_places: 60,
    },
];

/// Adds each production that has no performance ahead, so an old demo database has some too.
pub async fn stock(db: &Db) -> Result<()> {
    let now = db.clock.now();
    let ahead: Vec<String> = (db.read().await?)
        .sql("SELECT title FROM shows WHERE starts_at > $1 AND status = 'on_sale'")
        .bind(now.plus_seconds(3600))
        .column()
        .await?;
    let today = TimeZone::UTC.to_datetime(now.timestamp()).date();
    for production in
        SEASON.iter().filter(|production| !ahead.iter().any(|title| title == production.title))
    {
        let date = today.checked_add(production.days_ahead.days()).map_err(Problem::internal)?;
        let show = show(production, &format!("{date}T{}", production.time))?;
        put_on_sale(db, show, hall(production)).await?;
    }
    Ok(())
}

async fn put_on_sale(db: &Db, draft: Show, hall: PlanFile) -> Result<Show> {
    let show = Show { status: ShowStatus::OnSale, ..draft };
    let stored = show.clone();
    db.write("create_show", async move |tx| stored.insert(tx, &Actor::SYSTEM).await).await?;
    plan::replace(db, &show.id, hall, &plan::Conditions::default(), UploadOptions::default())
        .await?;
    Ok(show)
}

fn show(production: &Production, starts_at: &str) -> Result<Show> {
    let shares =
        [("Premium", 100), ("Stalls", 80), ("Balcony", 60), ("Rear balcony", 40), ("Standing", 25)];
    let on_offer = shares
        .iter()
        .filter(|(category, _)| *category != "Standing" || production.standing_places > 0);
    let prices = on_offer.flat_map(|(category, percent)| {
        [("Standard", 100), ("Concession", 70)].map(|(ticket_type, share)| {
            let whole_pounds = production.top_price * percent * share / 1_000_000;
            json!({ "category": category, "ticket_type": ticket_type, "amount": whole_pounds * 100 })
        })
    });
    let fields: ShowFields = decode(json!({
        "title": production.title, "description": production.description, "venue": VENUE,
        "starts_at": starts_at, "time_zone": TIME_ZONE, "currency": "GBP",
        "tax_basis_points": 2000, "ticket_fee": 150, "prices": prices.collect::<Vec<_>>(),
    }))?;
    fields.into_show(None, &Random::system())
}

fn hall(production: &Production) -> PlanFile {
    let mut seats = Vec::new();
    for (row, depth) in "ABCDEFGHJKLM".chars().zip(0..) {
        let (middle, side) = (10 + depth / 2, 4 + depth / 4);
        for (number, position) in
            (1..).zip(curved_row(760.0 + 38.0 * f64::from(depth), middle, side))
        {
            let central = number > side && number <= side + middle;
            let at_an_end = number == 1 || number == middle + 2 * side;
            let house_seat = row == 'F' && central && number <= side + 2;
            seats.push(SeatEntry {
                accessible: Some(at_an_end && matches!(row, 'A' | 'M')),
                blocked: Some(house_seat),
                note: house_seat.then(|| "House seat".to_owned()),
                ..seat(
                    "Stalls",
                    row,
                    number,
                    if central && depth < 7 { "Premium" } else { "Stalls" },
                    position,
                )
            });
        }
    }
    for (row, depth) in "ABCDE".chars().zip(0..) {
        let category = if depth < 2 { "Balcony" } else { "Rear balcony" };
        let positions = curved_row(1290.0 + 38.0 * f64::from(depth), 16, 7 - depth / 3);
        seats.extend(
            (1..).zip(positions).map(|(number, at)| seat("Balcony", row, number, category, at)),
        );
    }
    let gallery = (production.standing_places > 0).then(|| AreaEntry {
        name: "Gallery".to_owned(),
        category: Some("Standing".to_owned()),
        capacity: production.standing_places,
    });
    PlanFile { seats, areas: Some(gallery.into_iter().collect()), ..PlanFile::default() }
}

fn seat(section: &str, row: char, number: i32, category: &str, position: Position) -> SeatEntry {
    SeatEntry {
        section: section.to_owned(),
        row: row.to_string(),
        number: number.to_string(),
        category: Some(category.to_owned()),
        position: Some(position),
        ..SeatEntry::default()
    }
}

/// An arc around a point behind the stage: a middle block, an aisle on each hand, and two sides.
fn curved_row(radius: f64, middle: i32, side: i32) -> impl Iterator<Item = Position> {
    let count = middle + 2 * side;
    (0..count).map(move |index| {
        let aisle = f64::from(i32::from(index >= side + middle) - i32::from(index < side));
        let angle =
            (f64::from(index) - f64::from(count - 1) / 2.0 + 1.2 * aisle) * SEAT_PITCH / radius;
        Position { x: (radius * angle.sin()).round(), y: (radius * angle.cos() - 600.0).round() }
    })
}
