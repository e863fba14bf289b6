//! The requests of one round, and what the buyers were told.
//!
//! Everyone books in the same hall until half of it is gone, and then the next hall opens. Nobody
//! asks for a seat that is known to be sold. So contention stays level, every refusal is a race
//! that was lost, and no time goes on a sold-out hall.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::client::{PARTY, Seats};

const SEATS_PER_ROUND: usize = 8192;

pub struct Crowd {
    hall_size: usize,
    hall: usize,
    sold_in_hall: usize,
    /// Seeded by the hall's number, so that every strategy meets the same requests there.
    requests: Xoshiro256PlusPlus,
    /// For each seat, how many buyers were told that it is theirs.
    promises: Vec<u32>,
}

impl Crowd {
    pub fn new(hall_size: usize) -> Crowd {
        let promises = vec![0; (SEATS_PER_ROUND / hall_size).max(1) * hall_size];
        let requests = Xoshiro256PlusPlus::seed_from_u64(0);
        Crowd { hall_size, hall: 0, sold_in_hall: 0, requests, promises }
    }

    /// In all the halls together. Their ids start at 0.
    pub fn seats(&self) -> usize {
        self.promises.len()
    }

    /// `None` once every hall has been used.
    pub fn next_request(&mut self) -> Option<Seats> {
        let open = self.hall * self.hall_size;
        let hall = self.promises.get(open..open + self.hall_size)?;
        let is_free = |seats: &[u32]| seats.iter().all(|&promises| promises == 0);
        // A small hall can be left with gaps that are all too short.
        if self.sold_in_hall * 2 >= self.hall_size || !hall.windows(PARTY).any(is_free) {
            self.hall += 1;
            self.sold_in_hall = 0;
            self.requests = Xoshiro256PlusPlus::seed_from_u64(self.hall as u64);
            return self.next_request();
        }
        loop {
            let first = self.requests.random_range(0..=self.hall_size - PARTY);
            if is_free(&hall[first..first + PARTY]) {
                return Some(std::array::from_fn(|offset| (open + first + offset) as i64));
            }
        }
    }

    pub fn promise(&mut self, seats: &Seats) {
        for seat in seats.map(|seat| seat as usize) {
            if self.promises[seat] == 0 && seat / self.hall_size == self.hall {
                self.sold_in_hall += 1;
            }
            self.promises[seat] += 1;
        }
    }

    pub fn sold(&self) -> Vec<i64> {
        (0..).zip(&self.promises).filter(|(_, told)| **told > 0).map(|(seat, _)| seat).collect()
    }

    /// Promises beyond the first for a seat. The table cannot show them: it keeps the last writer.
    pub fn oversold(&self) -> u64 {
        self.promises.iter().map(|told| u64::from(told.saturating_sub(1))).sum()
    }
}

#[test]
fn requests_repeat_and_never_name_a_sold_seat() {
    for hall_size in [4, 5, 9, 10, 32, 10_000] {
        let (mut crowd, mut twin) = (Crowd::new(hall_size), Crowd::new(hall_size));
        while let Some(seats) = crowd.next_request() {
            assert_eq!(twin.next_request(), Some(seats));
            crowd.promise(&seats);
            twin.promise(&seats);
        }
        assert_eq!(crowd.oversold(), 0);
        assert!(crowd.sold().len() * 3 > crowd.seats());
    }
}
