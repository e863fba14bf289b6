//! Roman numerals, as rows and boxes are often numbered.

const SYMBOLS: [(&str, u64); 9] = [
    ("C", 100),
    ("XC", 90),
    ("L", 50),
    ("XL", 40),
    ("X", 10),
    ("IX", 9),
    ("V", 5),
    ("IV", 4),
    ("I", 1),
];

/// Only the usual spelling counts, and only below 200: `CC` and `D` are lettered rows.
pub fn parse(text: &str) -> Option<u64> {
    let upper = text.to_ascii_uppercase();
    let (mut rest, mut value) = (upper.as_str(), 0);
    for (symbol, worth) in SYMBOLS {
        while let Some(after) = rest.strip_prefix(symbol) {
            (rest, value) = (after, value + worth);
        }
    }
    ((1..200).contains(&value) && write(value) == upper).then_some(value)
}

pub fn write(mut value: u64) -> String {
    let mut text = String::new();
    for (symbol, worth) in SYMBOLS {
        text += &symbol.repeat((value / worth) as usize);
        value %= worth;
    }
    text
}
