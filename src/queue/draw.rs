//! The draw. Anybody who has the seed can repeat it, as `docs/on-sale.md` shows.

use sha2::{Digest, Sha256};

pub fn seed_hash(seed: &str) -> String {
    hex::encode(Sha256::digest(seed))
}

/// The position of each entry, at the index of its number less one.
pub fn positions(seed: &str, drawn: u32) -> Vec<u32> {
    let start = Sha256::new_with_prefix(format!("{seed}:{drawn}:"));
    let lot = |number: u32| -> [u8; 32] {
        start.clone().chain_update(number.to_string()).finalize().into()
    };
    // Whole hashes would take 36 bytes an entry, and four of them decide all but a few places.
    let short = |number| u32::from_be_bytes(*lot(number).first_chunk().expect("a hash is longer"));
    let mut lots = Vec::from_iter((1..=drawn).map(|number| (short(number), number)));
    lots.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| lot(a.1).cmp(&lot(b.1))));
    let mut positions = vec![0; lots.len()];
    for ((_, number), position) in lots.into_iter().zip(1..) {
        positions[number as usize - 1] = position;
    }
    positions
}

#[test]
fn lots_that_begin_alike_are_ranked_by_the_rest() {
    let drawn = 150_000;
    let mut plain =
        Vec::from_iter((1..=drawn).map(|it| (Sha256::digest(format!("seed:{drawn}:{it}")), it)));
    plain.sort_unstable();
    assert!(plain.windows(2).any(|pair| pair[0].0[..4] == pair[1].0[..4]));
    let positions = positions("seed", drawn);
    assert!(plain.iter().zip(1..).all(|((_, number), at)| positions[*number as usize - 1] == at));
}
