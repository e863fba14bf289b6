//! Reads large JSON without building a tree of it.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::problem::decode::decode;
use crate::problem::{Code, Problem, Result};

/// serde quotes the offending value, which may be most of the file.
const MAX_MESSAGE_CHARS: usize = 300;

/// Checks the syntax first, so that broken JSON is a 400 wherever the break is.
pub fn well_formed(bytes: &[u8]) -> Result<&str> {
    let broken = |cause: &dyn fmt::Display| {
        Code::BadRequest.because(format!("The body is not valid JSON: {cause}."))
    };
    let text = str::from_utf8(bytes).map_err(|error| broken(&error))?;
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| broken(&error))?;
    Ok(text)
}

/// Whether `text` is an object that fits `T` and passes `test`. serde would take a list for one too.
pub fn is_object<'a, T: Deserialize<'a>>(text: &'a str, test: fn(T) -> bool) -> bool {
    text.trim_start().starts_with('{') && serde_json::from_str(text).is_ok_and(test)
}

/// Decodes `text`, which is the part of the body at `pointer`.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str, pointer: &str) -> Result<T> {
    decode(&mut serde_json::Deserializer::from_str(text)).map_err(|problem| {
        let fault = problem.document.errors.into_iter().flatten().next().unwrap_or_default();
        let detail = fault.detail.rsplit_once(" at line ").map_or(&*fault.detail, |split| split.0);
        let shorten = |text: &str| text.chars().take(MAX_MESSAGE_CHARS).collect::<String>();
        Problem::invalid(
            format!("{pointer}{}", shorten(&fault.pointer)),
            shorten(detail).replace("f64", "a number"),
        )
    })
}

/// A list that is refused at its first item past `MAX`.
pub struct Capped<T, const MAX: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for Capped<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_seq(CappedVisitor(PhantomData))
    }
}

struct CappedVisitor<T, const MAX: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for CappedVisitor<T, MAX> {
    type Value = Capped<T, MAX>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element()? {
            if items.len() == MAX {
                return Err(A::Error::custom(format!("must have at most {MAX} items")));
            }
            items.push(item);
        }
        Ok(Capped(items))
    }
}
