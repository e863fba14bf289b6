//! What an admin may set on a show, and the checks on it.

use jiff::civil::DateTime;
use jiff::tz::{AmbiguousOffset, TimeZone};
use serde::Deserialize;
use utoipa::ToSchema;

use super::prices::{Price, check_prices};
use super::show::Show;
use super::terms::ShowStatus;
use crate::clock::Time;
use crate::http::ETag;
use crate::metadata::Metadata;
use crate::money;
use crate::problem::Checks;
use crate::problem::Result;
use crate::random::Random;

const DAY_SECONDS: i64 = 86_400;

/// A time without an offset is local time in `time_zone`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewShow)]
pub struct ShowFields {
    #[schema(min_length = 1, max_length = 200, example = "The Tempest")]
    title: String,
    #[serde(default)]
    #[schema(max_length = 10_000)]
    description: String,
    #[serde(default)]
    #[schema(max_length = 200, example = "Old Mill")]
    venue: String,
    #[schema(example = "2031-03-27T19:30:00")]
    starts_at: String,
    /// An IANA name.
    #[schema(example = "Europe/Berlin")]
    time_zone: String,
    /// An ISO 4217 code. Fixed once anything has been held.
    #[schema(example = "EUR")]
    currency: String,
    /// A category's first price is its default.
    #[serde(default)]
    #[schema(max_items = 500)]
    prices: Vec<Price>,
    /// The tax inside the prices: 1900 is 19%.
    #[serde(default)]
    #[schema(default = 0, minimum = 0, maximum = 10_000)]
    tax_basis_points: i64,
    /// The booking fee, added to each ticket that a buyer pays for. Staff's sales have none.
    #[serde(default)]
    #[schema(default = 0, minimum = 0, maximum = 1_000_000_000_000_i64)]
    ticket_fee: i64,
    /// How long a cart lasts.
    #[serde(default = "number::<600>")]
    #[schema(default = 600, minimum = 1, maximum = 86_400)]
    hold_seconds: i64,
    /// How long an order waits for its payment.
    #[serde(default = "number::<900>")]
    #[schema(default = 900, minimum = 1, maximum = 2_592_000)]
    payment_seconds: i64,
    #[serde(default = "number::<10>")]
    #[schema(default = 10, minimum = 1, maximum = 1000)]
    max_seats_per_cart: i64,
    /// The places that one email address may have in pending and paid orders. Staff are exempt.
    #[schema(minimum = 1, maximum = 20_000)]
    max_seats_per_buyer: Option<i64>,
    /// The places of this show that one network address may hold unpaid. At least `max_seats_per_cart`.
    #[schema(minimum = 1, maximum = 20_000)]
    max_unpaid_per_address: Option<i64>,
    /// Refuse a buyer's pick that strands a single seat, where there is one like it that does not.
    #[serde(default)]
    #[schema(default = false)]
    no_single_seats: bool,
    /// How many people the waiting room lets in. Null for no room, and 0 to pause it.
    #[schema(minimum = 0, maximum = 1_000_000)]
    queue_per_minute: Option<i64>,
    /// How long somebody who has been let in has to open a cart.
    #[serde(default = "number::<600>")]
    #[schema(default = 600, minimum = 1, maximum = 3600)]
    queue_turn_seconds: i64,
    /// How many entries one network address may have waiting in the room.
    #[serde(default = "number::<20>")]
    #[schema(default = 20, minimum = 1, maximum = 1_000_000)]
    queue_entries_per_address: i64,
    /// Buyers can join the waiting list themselves.
    #[serde(default)]
    #[schema(default = false)]
    waiting_list: bool,
    /// How long seats are kept for somebody on the waiting list.
    #[serde(default = "number::<DAY_SECONDS>")]
    #[schema(default = 86_400, minimum = 1, maximum = 604_800)]
    offer_seconds: i64,
    /// Null for as soon as the show is on sale.
    sales_start: Option<String>,
    /// Null for when the show starts.
    sales_end: Option<String>,
    /// Starts as `draft`. An edit moves it to `on_sale`, and between that and `closed`.
    #[serde(default)]
    status: ShowStatus,
    /// The run that this is a date of.
    production_id: Option<String>,
    #[serde(default)]
    metadata: Metadata,
}

fn number<const N: i64>() -> i64 {
    N
}

impl ShowFields {
    /// The show that these fields make: a new one, or the next state of `current`.
    pub fn into_show(self, current: Option<&Show>, random: &Random) -> Result<Show> {
        let mut checks = Checks::default();
        checks.name("/title", &self.title, 200);
        checks.text("/description", &self.description, 10_000);
        checks.text("/venue", &self.venue, 200);
        checks.number("/tax_basis_points", self.tax_basis_points, 0..=10_000);
        checks.number("/ticket_fee", self.ticket_fee, 0..=money::MAX_AMOUNT);
        checks.number("/hold_seconds", self.hold_seconds, 1..=DAY_SECONDS);
        checks.number("/payment_seconds", self.payment_seconds, 1..=30 * DAY_SECONDS);
        checks.number("/max_seats_per_cart", self.max_seats_per_cart, 1..=1000);
        self.check_on_sale(&mut checks);
        self.metadata.check(&mut checks);
        check_prices(&mut checks, &self.prices);
        check_status(&mut checks, current.map(|show| show.status).unwrap_or_default(), self.status);

        let currency = self.currency.to_ascii_uppercase();
        let known = money::decimals(&currency).is_some();
        checks.require(known, "/currency", "must be an ISO 4217 code, such as EUR");
        let fixed = current.is_some_and(|show| show.currency_fixed && show.currency != currency);
        checks.require(!fixed, "/currency", "cannot change once anything has been held");

        let zone = TimeZone::get(&self.time_zone).ok().filter(|zone| zone.iana_name().is_some());
        checks.require(zone.is_some(), "/time_zone", "must be an IANA name, such as Europe/Berlin");
        let zone = zone.unwrap_or(TimeZone::UTC);
        let mut time = |pointer: &str, text: &str| {
            parse_time(text, &zone).map_err(|detail| checks.fail(pointer, detail)).ok()
        };
        let starts_at = time("/starts_at", &self.starts_at);
        let sales_start = self.sales_start.and_then(|text| time("/sales_start", &text));
        let sales_end = self.sales_end.and_then(|text| time("/sales_end", &text));
        let backwards = sales_start.zip(sales_end).is_some_and(|(start, end)| end <= start);
        checks.require(!backwards, "/sales_end", "must be after `sales_start`");
        checks.finish()?;

        Ok(Show {
            id: current.map_or_else(|| random.id("show"), |show| show.id.clone()),
            etag: current.map_or(ETag::from(1), |show| show.etag),
            currency_fixed: current.is_some_and(|show| show.currency_fixed),
            status: self.status,
            title: self.title,
            description: self.description,
            venue: self.venue,
            starts_at: starts_at.unwrap_or_default(),
            time_zone: zone.iana_name().unwrap_or_default().to_owned(),
            currency,
            prices: self.prices,
            tax_basis_points: self.tax_basis_points,
            ticket_fee: self.ticket_fee,
            hold_seconds: self.hold_seconds,
            payment_seconds: self.payment_seconds,
            max_seats_per_cart: self.max_seats_per_cart,
            max_seats_per_buyer: self.max_seats_per_buyer,
            max_unpaid_per_address: self.max_unpaid_per_address,
            no_single_seats: self.no_single_seats,
            queue_per_minute: self.queue_per_minute,
            queue_turn_seconds: self.queue_turn_seconds,
            queue_entries_per_address: self.queue_entries_per_address,
            waiting_list: self.waiting_list,
            offer_seconds: self.offer_seconds,
            sales_start,
            sales_end,
            production_id: self.production_id,
            metadata: self.metadata,
        })
    }

    fn check_on_sale(&self, checks: &mut Checks) {
        let numbers = [
            ("/max_seats_per_buyer", self.max_seats_per_buyer, 1..=20_000),
            (
                "/max_unpaid_per_address",
                self.max_unpaid_per_address,
                self.max_seats_per_cart..=20_000,
            ),
            ("/queue_per_minute", self.queue_per_minute, 0..=1_000_000),
            ("/queue_turn_seconds", Some(self.queue_turn_seconds), 1..=3600),
            ("/queue_entries_per_address", Some(self.queue_entries_per_address), 1..=1_000_000),
            ("/offer_seconds", Some(self.offer_seconds), 1..=7 * DAY_SECONDS),
        ];
        for (pointer, number, range) in numbers {
            number.into_iter().for_each(|number| checks.number(pointer, number, range.clone()));
        }
    }
}

fn check_status(checks: &mut Checks, from: ShowStatus, to: ShowStatus) {
    use ShowStatus::{Cancelled, Closed, Draft, OnSale};
    let refusal = match (from, to) {
        _ if from == to => return,
        (Draft | Closed, OnSale) | (OnSale, Closed) => return,
        (Cancelled, _) => "a cancelled show stays cancelled; copy it to a new date",
        (_, Cancelled) => "cancel a show with POST /v1/shows/{id}/cancel",
        (Draft, _) => "a draft can only become `on_sale`",
        _ => "a show cannot become a draft again; make it `closed`",
    };
    checks.fail("/status", refusal);
}

/// RFC 3339, or the same without an offset for local time in `zone`.
pub fn parse_time(text: &str, zone: &TimeZone) -> Result<Time, &'static str> {
    let malformed = "must be a date and time from 1980 to 2999, such as 2031-03-27T19:30:00";
    let timestamp = match (text.parse::<jiff::Timestamp>(), text.parse::<DateTime>()) {
        (Ok(timestamp), _) => timestamp,
        // The parser would take a bare date as midnight, and drop a zone named in brackets.
        (_, Ok(local)) if text.contains(':') && !text.contains('[') => {
            let local = zone.to_ambiguous_timestamp(local);
            match local.offset() {
                AmbiguousOffset::Gap { .. } => {
                    return Err("is skipped in this time zone when the clocks go forward");
                }
                AmbiguousOffset::Fold { .. } => {
                    return Err(
                        "happens twice in this time zone when the clocks go back; add the offset",
                    );
                }
                AmbiguousOffset::Unambiguous { .. } => local.unambiguous().or(Err(malformed))?,
            }
        }
        _ => return Err(malformed),
    };
    let year = timestamp.to_zoned_datetime(TimeZone::UTC).year();
    (1980..=2999).contains(&year).then(|| timestamp.into()).ok_or(malformed)
}
