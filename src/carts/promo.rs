//! Finding a promo code for a cart, and taking its uses.

use super::cart::Cart;
use super::client::Client;
use crate::clock::Time;
use crate::db::{Conn, Tx};
use crate::pricing::PromoTerms;
use crate::problem::{Code, Fault, Problem, Result};
use crate::seats::quota;
use crate::{quota_remaining, text};

impl PromoTerms {
    /// A show's own code comes before one for every show.
    pub async fn find(
        conn: &mut Conn,
        code: &str,
        show_id: &str,
        guesser: Option<&Client>,
    ) -> Result<PromoTerms> {
        let now = conn.now;
        let promo: Option<PromoTerms> = conn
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
        guesser.map_or(Ok(()), |client| client.admit_guess(promo.is_none(), now))?;
        let (reason, detail) = match promo {
            Some(promo) if promo.uses_left > 0 => return Ok(promo),
            Some(_) => ("used_up", "this code has been used up"),
            None => ("unknown", "this show has no such code"),
        };
        let fault = Fault { reason: Some(reason), ..Fault::at("/promo_code", detail) };
        Err(Problem::with_faults(Code::ValidationFailed, vec![fault]))
    }
}

impl Cart {
    /// Takes the uses that the cart needs for its order, all of them or none.
    pub async fn redeem_promo(&self, tx: &mut Tx, order_id: &str, until: Time) -> Result<()> {
        let uses = self.promo_uses();
        let Some(promo) = self.promo.as_ref().filter(|_| uses > 0) else { return Ok(()) };
        let listed =
            tx.sql("SELECT id FROM promo_codes WHERE id = $1").bind(&promo.id).value::<String>();
        if listed.await?.is_some()
            && quota::take(tx, &promo.id, order_id, uses..=uses, until).await? > 0
        {
            return Ok(());
        }
        Err(Code::PromoCodeUsedUp.because(
            "The promo code no longer covers these tickets. Remove it from the cart, or enter it \
             again to use what is left.",
        ))
    }
}
