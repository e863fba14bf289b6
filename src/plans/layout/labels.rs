//! Finds the block, row and number in a label that holds them all. They are for grouping, not for
//! showing.

use icu_properties::CodePointMapData;
use icu_properties::props::Script;

use crate::plans::names::is_digit;

/// A seat's row and its number within it. Without a row, both are taken from a label such as `A1`,
/// `A-12`, `Row B Seat 3`, `12C` or `A列12番`.
pub fn row_of<'a>(row: &'a str, number: &'a str) -> (&'a str, &'a str) {
    if !row.is_empty() {
        return (row, number);
    }
    let stem = number.strip_suffix(has_case).unwrap_or_else(|| without_counter(number));
    let prefix = stem.trim_end_matches(is_digit);
    let (row, seat) = match (prefix.len(), stem.len()) {
        (digits_start, digits_end) if digits_start == digits_end => {
            number.rsplit_once([' ', '-']).unwrap_or(("", number))
        }
        (0, digits_end) if number.ends_with(char::is_uppercase) => number.split_at(digits_end),
        (digits_start, _) => number.split_at(digits_start),
    };
    (row.trim_end_matches(|c: char| !c.is_alphanumeric()), seat)
}

/// Japanese, Chinese and Korean put the word for seat after the number.
fn without_counter(label: &str) -> &str {
    label.trim_end_matches(|c: char| c.is_alphabetic() && !has_case(c)).trim_end()
}

fn has_case(c: char) -> bool {
    c.is_uppercase() || c.is_lowercase()
}

/// What comes before the row's own name: `東ブロック` in `東ブロック3列`, and `Circle-` in `Circle-B`.
pub fn block_of(row: &str) -> &str {
    let names_a_row = |piece: &str| match piece.chars().count() {
        _ if piece.starts_with(is_digit) => true,
        ..=2 if piece.chars().all(char::is_uppercase) => true,
        1 => piece.starts_with(|c| matches!(script(c), Script::Hiragana | Script::Katakana)),
        _ => false,
    };
    let pieces = pieces(row);
    let name = pieces.iter().rposition(|piece| names_a_row(piece)).unwrap_or(0);
    &row[..pieces[..name].concat().len()]
}

/// Runs of digits, of one script's letters, and of anything else. A label need not have spaces.
pub fn pieces(mut label: &str) -> Vec<&str> {
    let kind = |c: char| (is_digit(c), c.is_alphanumeric().then(|| script(c)));
    let mut pieces = Vec::new();
    while let Some(first) = label.chars().next().map(kind) {
        let (piece, rest) = label.split_at(label.find(|c| kind(c) != first).unwrap_or(label.len()));
        pieces.push(piece);
        label = rest;
    }
    pieces
}

fn script(c: char) -> Script {
    CodePointMapData::<Script>::new().get(c)
}
