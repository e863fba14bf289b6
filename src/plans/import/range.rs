//! Seats given as a first number, a last number and a step.

use super::roman;
use crate::plans::names::plain;
use crate::text;

pub struct Range {
    first: u64,
    last: u64,
    step: u64,
    spelling: Spelling,
}

enum Spelling {
    Digits { prefix: String, width: usize, suffix: String },
    Roman { lower_case: bool },
    Letter,
}

impl Range {
    /// `1` to `20`, `20` to `1`, `A01` to `A20`, `1番` to `20番`, `I` to `XII` or `A` to `F`. One
    /// such as `１` to `１２` is counted in ordinary characters.
    pub fn new(from: &str, to: &str, step: u64) -> Option<Range> {
        Range::as_written(from, to, step)
            .or_else(|| Range::as_written(&plain(from), &plain(to), step))
    }

    fn as_written(from: &str, to: &str, step: u64) -> Option<Range> {
        let range = |first, last, spelling| Some(Range { first, last, step, spelling });
        let ([prefix, first, suffix], [last_prefix, last, last_suffix]) =
            (around_digits(from), around_digits(to));
        let same_prefix = last_prefix.is_empty() || text::same(prefix, last_prefix);
        if !first.is_empty() && same_prefix && text::same(suffix, last_suffix) {
            let padded = [first, last].into_iter().find(|digits| digits.starts_with('0'));
            let width = padded.map_or(0, str::len);
            let spelling = Spelling::Digits { prefix: prefix.into(), width, suffix: suffix.into() };
            return range(first.parse().ok()?, last.parse().ok()?, spelling);
        }
        let letters = match (from.as_bytes(), to.as_bytes()) {
            (&[a @ b'A'..=b'Z'], &[b @ b'A'..=b'Z']) | (&[a @ b'a'..=b'z'], &[b @ b'a'..=b'z']) => {
                Some((a, b))
            }
            _ => None,
        };
        // Alone, C and L are more likely letters than 100 and 50.
        let small = |value| letters.is_none() || value <= 10;
        match (roman::parse(from), roman::parse(to)) {
            (Some(first), Some(last)) if small(first) && small(last) => {
                let lower_case = from.starts_with(char::is_lowercase);
                range(first, last, Spelling::Roman { lower_case })
            }
            _ => letters.and_then(|(a, b)| range(a.into(), b.into(), Spelling::Letter)),
        }
    }

    pub fn count(&self) -> u64 {
        (self.first.abs_diff(self.last) / self.step).saturating_add(1)
    }

    pub fn numbers(&self) -> impl Iterator<Item = String> {
        (0..self.count()).map(|index| {
            let by = index * self.step;
            let value = if self.first <= self.last { self.first + by } else { self.first - by };
            match &self.spelling {
                Spelling::Digits { prefix, width, suffix } => {
                    format!("{prefix}{value:0width$}{suffix}")
                }
                Spelling::Roman { lower_case: true } => roman::write(value).to_lowercase(),
                Spelling::Roman { lower_case: false } => roman::write(value),
                Spelling::Letter => char::from(value as u8).into(),
            }
        })
    }
}

/// What comes before the last number, that number, and what follows it.
fn around_digits(text: &str) -> [&str; 3] {
    let end = text.trim_end_matches(|c: char| !c.is_ascii_digit()).len();
    let start = text[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    [&text[..start], &text[start..end], &text[end..]]
}
