//! Identifiers and secrets.

use rand::seq::IndexedRandom;

/// An id with 80 random bits. The time comes first so that new rows land together in an index and
/// lists sorted by id are in order of creation.
pub fn new_id(kind: &str) -> String {
    let micros = jiff::Timestamp::now().as_microsecond();
    format!("{kind}_{micros:013x}{}", hex::encode(rand::random::<[u8; 10]>()))
}

pub fn new_secret() -> String {
    hex::encode(rand::random::<[u8; 24]>())
}

/// Letters and digits that survive a phone call or a keyboard: no 0/O, 1/I/L or U.
pub fn new_code(length: usize) -> String {
    let alphabet = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
    let mut rng = rand::rng();
    (0..length).filter_map(|_| alphabet.choose(&mut rng)).map(|&byte| char::from(byte)).collect()
}
