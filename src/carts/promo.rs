//! A promo code as a cart carries it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::client::Client;
use crate::clock::Time;
use crate::db::{Conn, Tx};
use crate::problem::{Code, Fault, Problem, Result};
use crate::seats::quota;
use crate::{money, quota_remaining, text};

/// The code's terms when it was entered. Its uses are only taken at checkout.
#[derive(Clone, Serialize, Deserialize, sqlx::FromRow)]
pub struct Offer {
    pub id: String,
    pub code: String,
    percent: Option<i64>,
    amount: Option<i64>,
    uses_left: i64,
}

impl Offer {
    /// A show's own code comes before one for every show.
    pub async fn find(
        conn: &mut Conn,
        code: &str,
        show_id: &str,
        guesser: Option<&Client>,
    ) -> Result<Offer> {
        let now = conn.now;
        let offer: Option<Offer> = conn
            .sql(concat!(
                "SELECT quotas.id, code, percent, amount, ",
                quota_remaining!(),
                " AS uses_left FROM promo_codes JOIN quotas USING (id)
                 WHERE code = $2 AND COALESCE(show_id, $3) = $3 ORDER BY show_id IS NULL"
            ))
            .bind(now)
            .bind(text::fold(code))
            .bind(show_id)
            .optional()
            .await?;
        guesser.map_or(Ok(()), |client| client.admit_guess(offer.is_none(), now))?;
        let (reason, detail) = match offer {
            Some(offer) if offer.uses_left > 0 => return Ok(offer),
            Some(_) => ("used_up", "this code has been used up"),
            None => ("unknown", "this show has no such code"),
        };
        let fault = Fault { reason: Some(reason), ..Fault::at("/promo_code", detail) };
        Err(Problem::with_faults(Code::ValidationFailed, vec![fault]))
    }

    /// Takes `uses` for an order, all of them or none.
    pub async fn redeem(&self, tx: &mut Tx, order_id: &str, uses: i64, until: Time) -> Result<()> {
        let listed =
            tx.sql("SELECT id FROM promo_codes WHERE id = $1").bind(&self.id).value::<String>();
        if listed.await?.is_some()
            && quota::take(tx, &self.id, order_id, uses..=uses, until).await? > 0
        {
            return Ok(());
        }
        Err(Code::PromoCodeUsedUp.because(
            "The promo code no longer covers these tickets. Remove it from the cart, or enter it \
             again to use what is left.",
        ))
    }

    /// Takes the discount off as many of `prices` as there are uses, the dearest first. Each price
    /// is an amount and the discount that has already been taken off it.
    pub fn apply<'p>(
        offer: Option<&Offer>,
        prices: impl Iterator<Item = (&'p mut i64, &'p mut i64)>,
    ) {
        let mut prices: Vec<_> = prices.collect();
        prices.sort_by_key(|(amount, discount)| Reverse(**amount + **discount));
        for ((amount, discount), rank) in prices.into_iter().zip(0..) {
            let full = *amount + *discount;
            *discount =
                offer.filter(|offer| rank < offer.uses_left).map_or(0, |offer| offer.off(full));
            *amount = full - *discount;
        }
    }

    fn off(&self, price: i64) -> i64 {
        self.amount
            .unwrap_or_else(|| money::percent_of(price, self.percent.unwrap_or(0)))
            .min(price)
    }
}
