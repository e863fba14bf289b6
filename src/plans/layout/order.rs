//! The order of rows in a section, and of seats in a row.

use std::collections::HashMap;

use super::labels::pieces;
use crate::plans::import::roman;
use crate::plans::names::plain;

/// A piece of a label. Compared in sequence, these put 2 before 10 and Z before AA.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    Number(u64),
    Letters(usize, String),
    /// Words such as Front and Back have no order but the file's.
    Word(usize),
}

fn sort_keys(labels: &[&str]) -> Vec<Vec<Token>> {
    // I, V and X alone are as likely to be letters, and sort the same either way.
    let is_roman = labels.iter().any(|label| label.len() > 1)
        && labels.iter().all(|label| roman::parse(label).is_some());
    let mut words = HashMap::new();
    let mut token = |piece: &str| {
        let text = piece.to_lowercase();
        match text.parse().ok().or_else(|| roman::parse(&text).filter(|_| is_roman)) {
            Some(number) => Token::Number(number),
            None if piece.len() <= 3 && text.is_ascii() => Token::Letters(piece.len(), text),
            None => {
                let next = words.len();
                Token::Word(*words.entry(text).or_insert(next))
            }
        }
    };
    let keys = labels.iter().map(|label| {
        let label = plain(label);
        let pieces = pieces(&label).into_iter();
        pieces.filter(|piece| piece.starts_with(char::is_alphanumeric)).map(&mut token).collect()
    });
    keys.collect()
}

/// Indexes into `labels`, from the stage backwards.
pub fn rows(labels: &[&str]) -> Vec<usize> {
    let keys = sort_keys(labels);
    let kind = |key: &Vec<Token>| match key.first() {
        Some(Token::Number(_)) => 0,
        Some(Token::Letters(length, _)) => *length,
        _ => usize::MAX,
    };
    // Rows of another kind that the file lists first, such as AA and BB before A, are in front.
    let leading = keys.iter().take_while(|key| kind(key) == kind(&keys[0])).count();
    let (first, rest) = keys.split_at(leading);
    let in_front = first.is_sorted()
        && rest.first() <= rest.last()
        && rest.iter().all(|key| kind(key) != kind(&keys[0]));
    let mut order: Vec<_> = (0..labels.len()).collect();
    order[if in_front { leading } else { 0 }..].sort_by_key(|index| &keys[*index]);
    order
}

/// The number in each label of a row.
pub fn values(labels: &[&str]) -> Vec<Option<u64>> {
    sort_keys(labels).iter().map(|key| value(key)).collect()
}

fn value(key: &[Token]) -> Option<u64> {
    key.iter().rev().find_map(|token| if let Token::Number(n) = token { Some(*n) } else { None })
}

/// Indexes into `labels` from left to right, with `None` for each aisle.
pub fn seats(labels: &[&str]) -> Vec<Option<usize>> {
    let keys = sort_keys(labels);
    let values: Vec<_> = keys.iter().map(|key| value(key)).collect();
    let run = |mut indexes: Vec<usize>| {
        indexes.sort_by_key(|index| &keys[*index]);
        with_aisles(&indexes, &values)
    };
    let all: Vec<_> = (0..labels.len()).collect();
    // Some houses number the centre block from 101, between an odd and an even side.
    let (sides, centre): (Vec<_>, Vec<_>) = all.iter().partition(|at| values[**at] < Some(100));
    let split = odd_and_even(&all, &values).map(|sides| (sides, Vec::new()));
    let Some(([odd, even], centre)) =
        split.or_else(|| Some((odd_and_even(&sides, &values)?, centre)))
    else {
        return run(all);
    };
    let mut blocks = vec![run(odd), run(centre), run(even)];
    blocks[0].reverse();
    blocks.retain(|block| !block.is_empty());
    blocks.join(&None)
}

/// The two sides of a row that lists all its odd numbers before its even ones, or the reverse.
fn odd_and_even(indexes: &[usize], values: &[Option<u64>]) -> Option<[Vec<usize>; 2]> {
    let parity = |index: &usize| values[*index].map(|value| value % 2);
    let runs: Vec<_> = indexes.chunk_by(|a, b| parity(a) == parity(b)).take(3).collect();
    match runs[..] {
        [a, b] if a.len() > 1 && b.len() > 1 => match (parity(&a[0])?, parity(&b[0])?) {
            (1, _) => Some([a.to_vec(), b.to_vec()]),
            _ => Some([b.to_vec(), a.to_vec()]),
        },
        _ => None,
    }
}

/// Puts an aisle wherever the numbering jumps.
fn with_aisles(sorted: &[usize], values: &[Option<u64>]) -> Vec<Option<usize>> {
    let step = |pair: &[usize]| Some(values[pair[0]]?.abs_diff(values[pair[1]]?));
    let steps: Vec<_> = sorted.windows(2).map(|pair| step(pair).unwrap_or(0)).collect();
    let one_parity = steps.iter().all(|step| step % 2 == 0);
    let mut slots: Vec<_> = sorted.first().map(|first| Some(*first)).into_iter().collect();
    let mut rest = sorted.iter().skip(1);
    for equal in steps.chunk_by(|a, b| a == b) {
        let counts_in_twos = equal[0] == 2 && (one_parity || equal.len() > 2);
        for index in rest.by_ref().take(equal.len()) {
            if equal[0] > 1 && !counts_in_twos {
                slots.push(None);
            }
            slots.push(Some(*index));
        }
    }
    slots
}
