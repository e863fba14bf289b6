//! Ids, secrets and dice, passed in like the clock so that a test can replay them from a seed.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

/// The system's generator, or one that always draws the same.
#[derive(Clone, Default)]
pub struct Random(Option<Arc<Mutex<Seeded>>>);

struct Seeded {
    generator: StdRng,
    ids_made: i64,
}

impl Random {
    pub fn system() -> Random {
        Random(None)
    }

    /// For tests only: whoever knows the seed knows every secret.
    pub fn seeded(seed: u64) -> Random {
        let generator = StdRng::seed_from_u64(seed);
        Random(Some(Arc::new(Mutex::new(Seeded { generator, ids_made: 0 }))))
    }

    /// Makes a seeded generator start afresh. Its ids then sort after those of any lower `seed`.
    pub fn reseed(&self, seed: u16) {
        let (generator, ids_made) = (StdRng::seed_from_u64(seed.into()), i64::from(seed) << 32);
        self.with_seeded(|seeded| *seeded = Seeded { generator, ids_made });
    }

    /// An id with 80 random bits. The time, or with a seed a count, comes first so that new rows
    /// land together in an index and lists sorted by id are in order of creation.
    pub fn id(&self, kind: &str) -> String {
        let rank = self.with_seeded(|seeded| {
            seeded.ids_made += 1;
            seeded.ids_made
        });
        let rank = rank.unwrap_or_else(|| jiff::Timestamp::now().as_microsecond());
        format!("{kind}_{rank:013x}{}", hex::encode(self.draw(|rng| rng.random::<[u8; 10]>())))
    }

    pub fn secret(&self) -> String {
        hex::encode(self.draw(|rng| rng.random::<[u8; 24]>()))
    }

    /// Letters and digits that survive a phone call or a keyboard: no 0/O, 1/I/L or U.
    pub fn code(&self, length: usize) -> String {
        let alphabet = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
        self.draw(|rng| {
            (0..length).filter_map(|_| alphabet.choose(rng)).map(|&byte| char::from(byte)).collect()
        })
    }

    pub fn within(&self, range: RangeInclusive<i64>) -> i64 {
        self.draw(|rng| rng.random_range(range.clone()))
    }

    /// Up to twice as long, so that those who failed together do not try again together.
    pub fn jittered(&self, delay: Duration) -> Duration {
        self.draw(|rng| rng.random_range(delay..=delay * 2))
    }

    fn draw<T>(&self, from: impl Fn(&mut dyn Rng) -> T) -> T {
        self.with_seeded(|seeded| from(&mut seeded.generator))
            .unwrap_or_else(|| from(&mut rand::rng()))
    }

    fn with_seeded<T>(&self, work: impl FnOnce(&mut Seeded) -> T) -> Option<T> {
        Some(work(&mut self.0.as_ref()?.lock().expect("nothing panics under this lock")))
    }
}
