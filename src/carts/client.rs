//! What one address may do with its carts, so that a script can neither sit on a hall nor try every
//! promo code.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::clock::Time;
use crate::db::Tx;
use crate::problem::{Code, Result};
use crate::shows::Terms;

const MAX_WRONG_CODES: usize = 30;
const WRONG_CODE_SECONDS: i64 = 60;

/// A buyer's address, as the rate limit knows it.
#[derive(Clone)]
pub struct Client {
    pub pseudonym: String,
    max_unpaid_places: i64,
    /// When each wrong code stops counting, soonest first.
    wrong_codes: Arc<Mutex<VecDeque<Time>>>,
}

impl Client {
    pub fn new(pseudonym: String, max_unpaid_places: i64) -> Client {
        Client { pseudonym, max_unpaid_places, wrong_codes: Arc::default() }
    }

    /// Counts in the database, so every replica agrees and a lapsed hold stops counting by itself.
    /// It takes no lock: holds in flight together can pass the cap by their own size.
    pub(super) async fn enforce_unpaid_cap(
        &self,
        tx: &mut Tx,
        cart_id: &str,
        places: usize,
        terms: &Terms,
    ) -> Result<()> {
        let now = tx.now;
        let cap = self.max_unpaid_places.max(terms.max_seats_per_cart);
        let enough_lapse_at: Option<Time> = tx
            .sql(
                "WITH others AS (
                   SELECT places, CASE WHEN order_id IS NULL THEN expires_at ELSE
                     (SELECT expires_at FROM orders WHERE id = order_id AND status = 'pending') END AS deadline
                   FROM carts WHERE client = $1 AND id <> $2 AND expires_at > $4),
                 unpaid AS (
                   SELECT deadline, sum(places) OVER (ORDER BY deadline DESC) AS lasting
                   FROM others WHERE deadline > $3)
                 SELECT deadline FROM unpaid WHERE lasting > $5 ORDER BY deadline DESC LIMIT 1",
            )
            .bind(&self.pseudonym)
            .bind(cart_id)
            .bind(now)
            .bind(now.plus_seconds(-terms.payment_seconds))
            .bind(cap - places as i64)
            .value()
            .await?;
        let Some(at) = enough_lapse_at else { return Ok(()) };
        let advice = format!(
            "Buyers at this address may hold {cap} places unpaid. There is room again as soon as \
             some are paid for or released."
        );
        Err(Code::RateLimited.because(advice).retry_after(now.until(at)))
    }

    /// Says whether the outcome of a guess may be told. Asking after the look-up keeps the count
    /// exact among guesses in flight together.
    pub(super) fn admit_guess(&self, is_wrong: bool, now: Time) -> Result<()> {
        let mut wrong_codes = self.wrong_codes.lock().expect("nothing panics under this lock");
        wrong_codes.retain(|&counts_until| counts_until > now);
        if wrong_codes.len() >= MAX_WRONG_CODES {
            let advice = "Too many wrong codes have come from this address. Wait a minute.";
            return Err(Code::RateLimited.because(advice).retry_after(now.until(wrong_codes[0])));
        }
        wrong_codes.extend(is_wrong.then(|| now.plus_seconds(WRONG_CODE_SECONDS)));
        Ok(())
    }
}
