//! What places are called, and which spellings a person would take for the same.

use std::borrow::Cow;
use std::collections::HashMap;

use icu_properties::props::{Dash, DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;

use crate::text;

/// Cyrillic and Greek capitals, and the Latin ones that are drawn alike.
const HOMOGLYPHS: (&str, &str) = ("АВЕКМНОРСТХІΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTXIABEZHIKMNOPTYX");

/// What a plan knows a place by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Seat([String; 3]),
    Area(String),
}

impl Name {
    pub fn seat(section: &str, row: &str, number: &str) -> Name {
        Name::Seat([section, row, number].map(String::from))
    }

    pub fn area(name: &str) -> Name {
        Name::Area(text::fold(name))
    }

    /// Equal for names that look alike.
    pub fn key(&self) -> String {
        match self {
            Name::Seat(parts) => parts.each_ref().map(|part| key(part)).join("\n"),
            Name::Area(name) => key(name),
        }
    }
}

/// For each of `stored`, its index in `listed`: by its own spelling, or else by one like it.
pub fn pair_up(stored: &[Name], listed: &[Name]) -> Vec<Option<usize>> {
    let mut unpaired: HashMap<_, _> = listed.iter().zip(0..).collect();
    let exact: Vec<_> = stored.iter().map(|name| unpaired.remove(name)).collect();
    if !exact.contains(&None) {
        return exact;
    }
    let mut by_key: HashMap<_, _> = unpaired.iter().map(|(name, at)| (name.key(), *at)).collect();
    let pairs = stored.iter().zip(exact);
    pairs.map(|(name, at)| at.or_else(|| by_key.remove(&name.key()))).collect()
}

/// A name without its case, width, spacing, joining marks and leading zeros. Accents stay, since
/// row Å is not row A.
pub fn key(name: &str) -> String {
    let mut key = String::new();
    for word in text::fold(&plain(name)).split_whitespace() {
        // Level -1 is not level 1.
        if word.strip_prefix(is_dash).is_some_and(|rest| rest.starts_with(char::is_numeric)) {
            key.push('-');
        }
        let chars: Vec<_> = word.chars().collect();
        for run in chars.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            if run[0].is_ascii_digit() {
                // Each number is closed, so that seat 8-9 is not seat 89.
                key.extend(run.iter().skip_while(|digit| **digit == '0').chain(&[' ']));
            } else {
                key.extend(run.iter().filter_map(|c| as_seen(*c)));
            }
        }
    }
    key
}

fn as_seen(c: char) -> Option<char> {
    match c {
        '.' | '_' | '・' => None,
        '‘' | '’' | 'ʼ' | '′' => Some('\''),
        _ if c.is_ascii_alphabetic() => Some(c),
        _ if is_dash(c) => None,
        _ => {
            let mut pairs = HOMOGLYPHS.0.chars().zip(HOMOGLYPHS.1.chars());
            Some(pairs.find(|pair| pair.0 == c).map_or(c, |pair| pair.1))
        }
    }
}

fn is_dash(c: char) -> bool {
    CodePointSetData::new::<Dash>().contains(c)
}

/// Text with ordinary letters for forms such as `Ａ` and `Ⅻ`, ASCII digits, and nothing invisible.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let visible = text.chars().filter(|c| !invisible.contains(*c));
    visible.nfkc().map(|c| if is_digit(c) { ascii_digit(c) } else { c }).collect()
}

/// In any script.
pub fn is_digit(c: char) -> bool {
    CodePointMapData::<GeneralCategory>::new().get(c) == GeneralCategory::DecimalNumber
}

/// Unicode promises to encode each script's digits together, from 0 to 9.
fn ascii_digit(digit: char) -> char {
    let below = ('\0'..digit).rev().take_while(|c| is_digit(*c)).count();
    char::from(b'0' + (below % 10) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_that_look_alike_share_a_key() {
        for alike in [
            &["A1", "a1", "A 1", "A-1", "A – 1", "A01", "Ａ１", "А1", "A\u{200d}1", "A١"][..],
            &["Café", "CAFE\u{301}", "Ca\u{ad}fé"],
            &["St. Mary’s Box", "st  mary's\u{a0}box"],
            &["ボックス", "ﾎﾞｯｸｽ"],
            &["XII", "Ⅻ", "xii"],
            &["0", "00"],
        ] {
            assert!(alike.iter().all(|name| key(name) == key(alike[0])), "{alike:?}");
        }
    }

    #[test]
    fn other_names_stay_apart() {
        let names = "|0|1|10|I|L|O|-1|11|1-1|A|Å|AA|A+|A'|1A|A1|Б|は|ば|ハ|Level 1|Level -1";
        let keys: std::collections::HashSet<_> = names.split('|').map(key).collect();
        assert_eq!(keys.len(), names.split('|').count());
    }
}
