//! Comparing what people type.

pub mod names;
pub mod qr;
pub mod spreadsheet;

/// One letter case for comparison. Upper case also joins ß with ss, and ς with σ.
pub fn fold(text: &str) -> String {
    text.trim().to_uppercase()
}

pub fn same(a: &str, b: &str) -> bool {
    a == b || fold(a) == fold(b)
}

/// A pattern for `LIKE … ESCAPE '!'` that finds `needle` anywhere in folded text.
pub fn like_pattern(needle: &str) -> String {
    format!("%{}%", fold(needle).replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
