//! One reader's language, with their region's way of writing dates and numbers.

use fixed_decimal::Decimal;
use fluent_bundle::FluentArgs;
use icu_datetime::FixedCalendarDateTimeFormatter;
use icu_datetime::fieldsets::{MDT, YMDET};
use icu_datetime::input::{Date, DateTime, Time};
use icu_datetime::options::TimePrecision::Minute;
use icu_decimal::DecimalFormatter;
use icu_list::ListFormatter;
use icu_locale_core::LanguageIdentifier;
use jiff::ZonedDateTime;

use super::catalogue::{Language, languages};
use crate::money;
use crate::problem::{Problem, Result};

const HAS_DATA: &str = "ICU falls back to its root locale";

/// `say!(voice, "mail-hello", name = "Ada")`. Write each id out whole, so that a test can tell which
/// are used.
macro_rules! say {
    ($voice:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $voice.format($id, &FromIterator::<(&str, fluent_bundle::FluentValue)>::from_iter([
            $((stringify!($name), $value.into())),*
        ]))
    };
}
pub(crate) use say;

/// A language tag in its usual spelling. We need not speak it, as a later release may.
pub fn checked_locale(text: &str) -> Result<String> {
    let tag = text.trim().replace('_', "-").parse::<icu_locale_core::Locale>().ok();
    let tag = tag.map(|locale| locale.id.to_string()).filter(|tag| tag.len() <= 35);
    tag.ok_or_else(|| Problem::invalid("/locale", "must be a language tag, such as de or de-AT"))
}

pub struct Voice {
    language: &'static Language,
    formats: LanguageIdentifier,
}

impl Voice {
    /// The first of these locales whose language we speak, or else English.
    pub fn first_of<'l>(wanted: impl IntoIterator<Item = &'l str>) -> Voice {
        let spoken = |tag: &str| {
            let locale = tag.parse::<LanguageIdentifier>().ok()?;
            let language = languages().iter().find(|it| it.tag == locale.language.as_str())?;
            Some(Voice { language, formats: locale })
        };
        let mut voice = wanted.into_iter().chain(["en"]).find_map(spoken).expect("we have en.ftl");
        if voice.formats.region.is_none() {
            voice.formats = say!(voice, "language.formats").parse().unwrap_or(voice.formats);
        }
        voice
    }

    pub fn speaks(locale: &str) -> bool {
        locale.split('-').next() == Some(Voice::first_of([locale]).tag())
    }

    pub fn tag(&self) -> &'static str {
        &self.language.tag
    }

    /// In English if the language lacks it.
    pub fn format(&self, id: &str, values: &FluentArgs) -> String {
        let text = self.language.format(id, values).or_else(|| languages()[0].format(id, values));
        debug_assert!(text.is_some(), "no message {id}");
        text.unwrap_or_else(|| id.to_owned())
    }

    /// "Thursday, 27 March 2031 at 19:30"
    pub fn day_and_time(&self, at: &ZonedDateTime) -> String {
        let fields = YMDET::long().with_time_precision(Minute);
        let formatter = FixedCalendarDateTimeFormatter::try_new((&self.formats).into(), fields);
        formatter.expect(HAS_DATA).format(&for_icu(at)).to_string()
    }

    /// "27 March at 19:30"
    pub fn short_day_and_time(&self, at: &ZonedDateTime) -> String {
        let fields = MDT::long().with_time_precision(Minute);
        let formatter = FixedCalendarDateTimeFormatter::try_new((&self.formats).into(), fields);
        formatter.expect(HAS_DATA).format(&for_icu(at)).to_string()
    }

    /// "1,026.50"
    pub fn decimal(&self, amount: i64, currency: &str) -> String {
        let digits = money::decimals(currency).unwrap_or(0) as i16;
        let mut units = Decimal::from(amount);
        units.multiply_pow10(-digits);
        units.pad_end(-digits);
        let formatter = DecimalFormatter::try_new((&self.formats).into(), Default::default());
        formatter.expect(HAS_DATA).format(&units).to_string()
    }

    /// "1,026.50 EUR"
    pub fn money(&self, amount: i64, currency: &str) -> String {
        say!(self, "language.money", amount = self.decimal(amount, currency), currency = currency)
    }

    /// "A, B and C"
    pub fn list(&self, parts: &[String]) -> String {
        let formatter = ListFormatter::try_new_and((&self.formats).into(), Default::default());
        formatter.expect(HAS_DATA).format(parts.iter()).to_string()
    }
}

fn for_icu(at: &ZonedDateTime) -> DateTime<icu_calendar::Gregorian> {
    let date = Date::try_new_gregorian(at.year().into(), at.month() as u8, at.day() as u8);
    let time = Time::try_new(at.hour() as u8, at.minute() as u8, 0, 0);
    DateTime { date: date.expect("jiff's dates exist"), time: time.expect("and so do its times") }
}
