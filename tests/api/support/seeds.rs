use std::ops::Range;

/// Those that this environment variable names, if it is set.
pub fn seeds_in(variable: &str) -> Option<Range<u64>> {
    let range = std::env::var(variable).ok()?;
    let (first, end) = range.split_once("..").expect("seeds are a range, such as 0..100");
    Some(first.parse().unwrap()..end.parse().unwrap())
}
