//! Comparing what people type.

pub mod markdown;
pub mod names;
pub mod qr;
pub mod spreadsheet;

pub const PHONE_ADVICE: &str = "must be a phone number, such as +44 20 7946 0000";

/// One letter case for comparison. Upper case also joins ß with ss, and ς with σ.
pub fn fold(text: &str) -> String {
    text.trim().to_uppercase()
}

pub fn same(a: &str, b: &str) -> bool {
    a == b || fold(a) == fold(b)
}

/// Trimmed.
pub fn unless_blank(text: Option<String>) -> Option<String> {
    Some(text?.trim().to_owned()).filter(|text| !text.is_empty())
}

/// People write them in many ways, and only people read them.
pub fn is_phone_number(text: &str) -> bool {
    text.chars().filter(|it| it.is_numeric()).count() >= 3 && !text.contains(char::is_control)
}

/// A pattern for `LIKE … ESCAPE '!'` that finds `needle` anywhere in folded text.
pub fn like_pattern(needle: &str) -> String {
    format!("%{}%", fold(needle).replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
