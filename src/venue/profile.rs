//! Who the venue is, as its pages, tickets and mail say.

use serde::{Deserialize, Serialize};
use url::Url;
use utoipa::ToSchema;

use super::Picture;
use super::palette::Colour;
use crate::db::{Conn, Json, Tx};
use crate::http::{ETag, Tagged};
use crate::language::{Voice, checked_locale, languages};
use crate::problem::{Checks, Result};
use crate::{mail, text};

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Profile {
    #[schema(required)]
    pub name: Option<String>,
    #[schema(required)]
    pub colour: Option<String>,
    #[schema(required)]
    pub address: Option<String>,
    #[schema(required)]
    pub contact_email: Option<String>,
    #[schema(required)]
    pub contact_phone: Option<String>,
    #[schema(required)]
    pub website_url: Option<String>,
    #[schema(required)]
    pub terms_url: Option<String>,
    #[schema(required)]
    pub privacy_url: Option<String>,
    /// This and the next two are for invoices. They are null unless staff ask.
    pub legal_name: Option<String>,
    pub tax_number: Option<String>,
    pub payment_details: Option<String>,
    pub locale: String,
    pub send_reminders: bool,
    #[sqlx(json)]
    #[schema(required)]
    pub logo: Option<Picture>,
    #[sqlx(rename = "version", try_from = "i64")]
    pub etag: ETag,
}

impl Tagged for Profile {
    fn etag(&self) -> ETag {
        self.etag
    }
}

/// Blank text counts as null.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProfilePatch {
    #[schema(max_length = 200, example = "Old Mill Theatre")]
    name: Option<String>,
    /// Text in it is made darker or lighter until it can be read.
    #[schema(example = "#1d4e5f")]
    colour: Option<String>,
    /// It may have several lines.
    #[schema(max_length = 500)]
    address: Option<String>,
    /// Replies to our mail go here.
    #[schema(max_length = 254, example = "tickets@example.org")]
    contact_email: Option<String>,
    #[schema(max_length = 40)]
    contact_phone: Option<String>,
    #[schema(max_length = 2000)]
    website_url: Option<String>,
    /// With this, the shop asks buyers to accept the terms.
    #[schema(max_length = 2000)]
    terms_url: Option<String>,
    #[schema(max_length = 2000)]
    privacy_url: Option<String>,
    /// On invoices, in place of `name`.
    #[schema(max_length = 200)]
    legal_name: Option<String>,
    #[schema(max_length = 100)]
    tax_number: Option<String>,
    /// How to pay an invoice, such as a bank account. It may have several lines.
    #[schema(max_length = 1000)]
    payment_details: Option<String>,
    /// For buyers whose own language we do not know or speak. Null is `en`.
    #[schema(example = "de-AT")]
    locale: Option<String>,
    /// Mail each show's ticket holders 24 hours before it starts.
    #[serde(default)]
    send_reminders: bool,
}

impl ProfilePatch {
    pub fn into_profile(self, current: Profile) -> Result<Profile> {
        let mut checks = Checks::default();
        let mut field = |name: &str, value: Option<String>, max_chars, rule: Option<Rule>| {
            let (pointer, value) = (format!("/{name}"), text::unless_blank(value)?);
            checks.text(&pointer, &value, max_chars);
            if let Some((holds, advice)) = rule {
                checks.require(holds(&value), pointer, advice);
            }
            Some(value)
        };
        let mut profile = Profile {
            name: field("name", self.name, 200, None),
            colour: field("colour", self.colour, 200, Some(COLOUR)),
            address: field("address", self.address, 500, None),
            contact_email: field("contact_email", self.contact_email, 254, Some(EMAIL)),
            contact_phone: field("contact_phone", self.contact_phone, 40, Some(PHONE)),
            website_url: field("website_url", self.website_url, 2000, Some(LINK)),
            terms_url: field("terms_url", self.terms_url, 2000, Some(LINK)),
            privacy_url: field("privacy_url", self.privacy_url, 2000, Some(LINK)),
            legal_name: field("legal_name", self.legal_name, 200, None),
            tax_number: field("tax_number", self.tax_number, 100, None),
            payment_details: field("payment_details", self.payment_details, 1000, None),
            send_reminders: self.send_reminders,
            ..current
        };
        match checked_locale(text::unless_blank(self.locale).as_deref().unwrap_or("en")) {
            Ok(locale) if Voice::speaks(&locale) => profile.locale = locale,
            _ => {
                let tags = Vec::from_iter(languages().iter().map(|it| &*it.tag)).join(", ");
                checks.fail("/locale", format!("must be one of {tags}, with or without a region"));
            }
        }
        checks.finish().map(|()| profile)
    }
}

type Rule = (fn(&str) -> bool, &'static str);

const COLOUR: Rule = (|it| Colour::parse(it).is_some(), "must be a colour such as #1d4e5f");
const EMAIL: Rule = (mail::is_address, "must be an email address, such as tickets@example.org");
const PHONE: Rule = (text::is_phone_number, text::PHONE_ADVICE);
const LINK: Rule = (is_web_address, "must be a link that starts with https:// or http://");

/// A browser would take `https:terms` for a path on our own site.
fn is_web_address(text: &str) -> bool {
    let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
        && Url::parse(text).is_ok()
        && !text.contains(char::is_control)
}

impl Profile {
    pub async fn load(conn: &mut Conn) -> Result<Profile> {
        conn.sql("SELECT * FROM profile").one().await
    }

    pub async fn save(&mut self, tx: &mut Tx) -> Result<()> {
        tx.sql(
            "UPDATE profile SET version = version + 1, name = $2, colour = $3, address = $4,
               contact_email = $5, contact_phone = $6, website_url = $7, terms_url = $8,
               privacy_url = $9, locale = $10, send_reminders = $11, logo = $12, legal_name = $13,
               tax_number = $14, payment_details = $15
             WHERE version = $1",
        )
        .bind(self.etag.version)
        .bind(&self.name)
        .bind(&self.colour)
        .bind(&self.address)
        .bind(&self.contact_email)
        .bind(&self.contact_phone)
        .bind(&self.website_url)
        .bind(&self.terms_url)
        .bind(&self.privacy_url)
        .bind(&self.locale)
        .bind(self.send_reminders)
        .bind(Json(&self.logo))
        .bind(&self.legal_name)
        .bind(&self.tax_number)
        .bind(&self.payment_details)
        .swap()
        .await?;
        self.etag.version += 1;
        Ok(())
    }

    /// In the reader's language if we speak it, and otherwise in the venue's.
    pub fn voice(&self, wanted: Option<&str>) -> Voice {
        Voice::first_of(wanted.into_iter().chain([&*self.locale]))
    }

    /// Where a show that names no other venue takes place: a name, and an address on one line.
    pub fn place(&self, venue: &str) -> (Option<String>, Option<String>) {
        let name = text::unless_blank(Some(venue.to_owned())).or_else(|| self.name.clone());
        // "Old Mill Theatre, Studio" is here, and "St Mary's Church" may not be.
        let is_here = (self.name.as_deref().zip(name.as_deref()))
            .is_none_or(|(ours, its)| text::fold(its).contains(&text::fold(ours)));
        let address = self.address.as_deref().filter(|_| is_here).map(|address| {
            let lines = address.lines().map(|line| line.trim().trim_end_matches(','));
            Vec::from_iter(lines.filter(|line| !line.is_empty())).join(", ")
        });
        (name, address)
    }
}
