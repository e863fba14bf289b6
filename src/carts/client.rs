//! What one address may do with its carts, so that a script can neither sit on a hall nor try every
//! promo or access code.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;

use super::cart::Cart;
use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Code, Result};
use crate::shows::Terms;

const MAX_WRONG_CODES: usize = 30;
const WRONG_CODE_SECONDS: i64 = 60;

/// Refuses each cart that takes its address past the cap. It counts orders too, so it is passed in.
type UnpaidCap = for<'a> fn(
    &'a mut Tx,
    &'a [(&'a Client, &'a Cart)],
    &'a [Terms],
) -> BoxFuture<'a, Result<Vec<Result<()>>>>;

/// A buyer's address, as the rate limit knows it.
#[derive(Clone)]
pub struct Client {
    pub pseudonym: String,
    pub max_unpaid_places: i64,
    unpaid_cap: UnpaidCap,
    /// When each wrong code stops counting, soonest first.
    wrong_codes: Arc<Mutex<VecDeque<Time>>>,
    /// This request's wrong code has been counted. Its write may run again.
    is_counted: Arc<AtomicBool>,
}

impl Client {
    pub fn new(pseudonym: String, max_unpaid_places: i64, unpaid_cap: UnpaidCap) -> Client {
        let (wrong_codes, is_counted) = Default::default();
        Client { pseudonym, max_unpaid_places, unpaid_cap, wrong_codes, is_counted }
    }

    pub fn for_one_request(&self) -> Client {
        Client { is_counted: Arc::default(), ..self.clone() }
    }

    /// The carts have been saved, with new places on `dates`.
    pub(super) async fn enforce_unpaid_caps(
        tx: &mut Tx,
        carts: &[(&Client, &Cart)],
        dates: &[Terms],
    ) -> Result<Vec<Result<()>>> {
        match carts.first() {
            Some((client, _)) => (client.unpaid_cap)(tx, carts, dates).await,
            None => Ok(Vec::new()),
        }
    }

    /// Says whether the outcome of a guess may be told. Asking after the look-up keeps the count
    /// exact among guesses in flight together.
    pub(super) fn admit_guess(&self, is_wrong: bool, now: Time) -> Result<()> {
        if self.is_counted.load(Relaxed) {
            return Ok(());
        }
        let mut wrong_codes = self.wrong_codes.lock().expect("nothing panics under this lock");
        wrong_codes.retain(|&counts_until| counts_until > now);
        if wrong_codes.len() >= MAX_WRONG_CODES {
            let advice = "Too many wrong codes have come from this address. Wait a minute.";
            return Err(Code::RateLimited.because(advice).retry_after(now.until(wrong_codes[0])));
        }
        wrong_codes.extend(is_wrong.then(|| now.plus_seconds(WRONG_CODE_SECONDS)));
        self.is_counted.store(is_wrong, Relaxed);
        Ok(())
    }
}
