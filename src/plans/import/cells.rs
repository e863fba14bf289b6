//! A spreadsheet's lines, and the ways people spell values in them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::collect::trim;
use crate::plans::names::plain;
use crate::problem::{Code, Fault, Problem};
use crate::text::spreadsheet;

/// As many as Excel has.
pub const MAX_COLUMNS: usize = 16_384;
/// Well past the longest note, in any script.
const MAX_CELL_BYTES: usize = 8_192;

pub const DATE: &str = "holds a date, which Excel makes of numbers such as 8-9. Format the column \
                        as Text and type the value again";
pub const FORMULA_ERROR: &str = "holds a formula that ends in an error";

/// Text, or why there is none to be had.
pub type Cell = Result<String, &'static str>;

/// A line that is not blank.
pub struct Line {
    /// From 1, as an editor shows it.
    pub number: u64,
    /// The cells that hold something, with their columns from 0.
    pub cells: Vec<(usize, Cell)>,
    /// In delimited text: how many cells there are, blank ones included.
    pub width: Option<usize>,
}

impl Line {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.iter().find(|(at, _)| *at == column).map(|(_, cell)| cell)
    }
}

pub fn text_cell(raw: &str) -> Option<Cell> {
    if raw.len() > MAX_CELL_BYTES {
        return Some(Err("is far too long"));
    }
    let unescaped = spreadsheet::unescape(trim(raw));
    let text = trim(&unescaped);
    (!text.is_empty()).then(|| Ok(text.into()))
}

/// Undoes what other programs do to text unseen: split accents, hard spaces, and `1.0` or `1E+00` for 1.
pub fn normalize(text: &mut String, is_count: bool) {
    if text.contains(|c| c == '\u{a0}' || is_combining_mark(c)) {
        *text = text.replace('\u{a0}', " ").nfc().collect();
    }
    if is_count && text.strip_suffix(".0").is_some_and(|whole| whole.parse::<u64>().is_ok()) {
        text.truncate(text.len() - ".0".len());
    }
    if is_count
        && text.contains("E+")
        && let Ok(number) = text.parse::<f64>()
    {
        *text = number.to_string();
    }
}

pub fn line_fault(line: u64, detail: impl Into<String>) -> Fault {
    Fault { line: Some(line), ..Fault::at("", detail) }
}

pub fn line_problem(line: u64, detail: impl Into<String>) -> Problem {
    Problem::with_faults(Code::ValidationFailed, vec![line_fault(line, detail)])
}

/// A column as spreadsheets name it: A to Z, then AA.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}

pub fn yes_or_no(text: &str) -> Result<bool, String> {
    match plain(text).to_lowercase().as_str() {
        "yes" | "y" | "true" | "t" | "1" | "x" | "✓" | "✔" | "ja" | "j" | "wahr" | "oui"
        | "vrai" | "si" | "sí" | "sì" | "verdadero" | "○" | "〇" | "はい" => Ok(true),
        "" | "no" | "n" | "false" | "f" | "0" | "-" | "nein" | "nee" | "falsch" | "non"
        | "faux" | "falso" | "×" | "いいえ" => Ok(false),
        _ => Err(format!("must be yes or no, not \"{text}\"")),
    }
}

/// `comma_is_decimal` settles `1,250`, the one spelling with a comma that can be read two ways.
pub fn decimal(text: &str, comma_is_decimal: bool) -> Result<f64, String> {
    let mut plain = plain(text).replace('−', "-").replace(char::is_whitespace, "");
    match (plain.rfind(','), plain.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => plain = plain.replace(',', ""),
        (Some(_), Some(_)) => plain = plain.replace('.', ""),
        (Some(_), None) if !comma_is_decimal => ensure_no_thousands(&plain, ',')?,
        _ => {}
    }
    let value = plain.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| format!("must be a number, not \"{text}\""))
}

/// Refuses a number such as `1,250`, whose `mark` may stand for thousands or for decimals.
pub fn ensure_no_thousands(text: &str, mark: char) -> Result<(), String> {
    let Some((whole, part)) = text.trim_start_matches('-').split_once(mark) else { return Ok(()) };
    if part.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0') {
        return Ok(());
    }
    let other_mark = if mark == ',' { "." } else { "," };
    let (large, small) = (text.replace(mark, ""), text.replace(mark, other_mark));
    Err(format!("\"{text}\" can be read two ways: write {large} or {small}"))
}

/// How a formula's error is saved as text.
pub fn is_formula_error(text: &str) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"].contains(&text)
}

/// An apostrophe in front says that a row or seat such as `9-Aug` really has that name.
pub fn mark_as_name(name: &str) -> String {
    let mark = if looks_like_date(name.trim_start_matches('\'')) { "'" } else { "" };
    format!("{mark}{name}")
}

pub fn unmarked(text: &str) -> &str {
    let name = text.strip_prefix('\'');
    name.filter(|name| looks_like_date(name.trim_start_matches('\''))).unwrap_or(text)
}

/// How a cell that Excel took for a date is saved as text: `9-Aug`, `09. Aug` or `8/9/2031`.
pub fn looks_like_date(text: &str) -> bool {
    const MONTHS: [&str; 17] = [
        "Jan", "Feb", "Mar", "Mrz", "Mär", "Apr", "May", "Mai", "Jun", "Jul", "Aug", "Sep", "Oct",
        "Okt", "Nov", "Dec", "Dez",
    ];
    let short = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok();
    let year = |part: &str| part.parse().is_ok_and(|year: u16| (1990..2100).contains(&year));
    match text.split(['-', '/', '.']).map(str::trim).take(4).collect::<Vec<_>>()[..] {
        [a, b] => (short(a) && MONTHS.contains(&b)) || (MONTHS.contains(&a) && short(b)),
        [a, b, c] => short(b) && ((short(a) && year(c)) || (year(a) && short(c))),
        _ => false,
    }
}
