//! Finding and sorting people's names. `web/door/names.js` finds them in the same way, offline.
//!
//! Keys are stored with the orders. A change to them needs a migration that sets those to null.

use any_ascii::{any_ascii, any_ascii_char};
use icu_collator::Collator;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::problem::{Problem, Result};
use crate::text;

const APOSTROPHES: [char; 4] = ['\'', '`', 'ʻ', 'ʼ'];
const PASSPORT_SPELLINGS: [(char, &str); 5] =
    [('Ä', "AE"), ('Ö', "OE"), ('Ü', "UE"), ('Ø', "OE"), ('Å', "AA")];

/// Each way in which somebody might type this name: `Müller` has `MULLER` and `MUELLER`, and `王` has `WANG`.
pub fn search_key(name: &str) -> String {
    let name: String = name.to_uppercase().nfc().collect();
    let in_passport =
        (PASSPORT_SPELLINGS.iter()).fold(name.clone(), |name, (from, to)| name.replace(*from, to));
    let mut spellings = Vec::from([&name, &in_passport, &any_ascii(&name)].map(|it| simplify(it)));
    // As in `delacruz`, and as Japanese names are usually typed.
    spellings.push(
        spellings[0].replace(|letter: char| letter.is_whitespace() || "-.".contains(letter), ""),
    );
    spellings.dedup();
    spellings.join(" ")
}

/// A `LIKE` pattern for each word of a query. A match has them all, in any order.
pub fn word_patterns(query: &str) -> Vec<String> {
    let query = simplify(query);
    // An email address is one word.
    let parts = |chunk| {
        let is_address = str::contains(chunk, '@');
        str::split(chunk, move |letter| letter == ',' || !is_address && "-.#".contains(letter))
    };
    let mut words: Vec<_> =
        query.split_whitespace().flat_map(parts).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        words.push(&query);
    }
    words.into_iter().map(text::like_pattern).collect()
}

/// Drops case, accents and apostrophes, and spells alphabets such as Greek in ASCII. Scripts without
/// case stay, or a search for 李 would find every Oliver.
fn simplify(text: &str) -> String {
    let mut simple = String::new();
    for letter in text.to_uppercase().nfkd().filter(|&letter| !is_combining_mark(letter)) {
        if letter.is_alphabetic() && !letter.is_uppercase() && !letter.is_lowercase() {
            simple.push(as_katakana(letter));
        } else {
            simple += &any_ascii_char(letter).to_uppercase();
        }
    }
    simple.replace(APOSTROPHES, "")
}

fn as_katakana(letter: char) -> char {
    const HIRAGANA_TO_KATAKANA: u32 = 0x60;
    let katakana = char::from_u32(u32::from(letter) + HIRAGANA_TO_KATAKANA);
    katakana.filter(|_| ('ぁ'..='ゖ').contains(&letter)).unwrap_or(letter)
}

/// In Unicode's order for no language in particular, which puts Ö with O and each script in its own
/// alphabet's order. Equal names keep theirs.
pub fn sort<T>(people: &mut [T], name: impl Fn(&T) -> &str) -> Result<()> {
    let collator =
        Collator::try_new(Default::default(), Default::default()).map_err(Problem::internal)?;
    people.sort_by(|a, b| collator.compare(name(a), name(b)));
    Ok(())
}
