//! Finding a promo code for a cart.

use super::cart::Cart;
use super::client::Client;
use crate::clock::Time;
use crate::db::Conn;
use crate::pricing::PromoTerms;
use crate::problem::{Problem, Result};
use crate::{quota_remaining, text};

#[derive(sqlx::FromRow)]
struct Listed {
    #[sqlx(flatten)]
    terms: PromoTerms,
    starts_at: Option<Time>,
    ends_at: Option<Time>,
}

impl Listed {
    fn fault(&self, now: Time) -> Option<(&'static str, &'static str)> {
        if self.starts_at.is_some_and(|start| now < start) {
            Some(("not_started", "this code is not valid yet"))
        } else if self.ends_at.is_some_and(|end| end <= now) {
            Some(("ended", "this code is no longer valid"))
        } else {
            (self.terms.uses_left == 0).then_some(("used_up", "this code has been used up"))
        }
    }
}

impl Cart {
    /// A show's own code comes before one for every show, and the earlier item's show before the later's.
    pub(super) async fn find_promo(
        &self,
        conn: &mut Conn,
        code: &str,
        guesser: Option<&Client>,
    ) -> Result<PromoTerms> {
        let now = conn.now;
        let query = conn.sql(concat!(
            "SELECT promo_codes.*, ",
            quota_remaining!(),
            " AS uses_left FROM promo_codes JOIN quotas USING (id) WHERE code = $2"
        ));
        let listed: Vec<Listed> = query.bind(now).bind(text::fold(code)).all().await?;
        let singles = self.items.iter().filter(|item| item.package_id.is_none());
        let is_for = |show_id| listed.iter().find(move |it| it.terms.show_id.as_ref() == show_id);
        let mut scopes = singles.map(|item| Some(&item.show_id)).chain([Some(&self.show_id), None]);
        let promo = scopes.find_map(is_for);
        guesser.map_or(Ok(()), |client| client.admit_guess(promo.is_none(), now))?;
        let refused = |(reason, detail)| Problem::refused("/promo_code", reason, detail);
        let promo = promo.ok_or_else(|| refused(("unknown", "this show has no such code")))?;
        promo.fault(now).map_or_else(|| Ok(promo.terms.clone()), |fault| Err(refused(fault)))
    }

    /// A code for one show discounts only that show, and none discounts a package.
    pub(super) fn apply_promo(&mut self) {
        self.items.iter_mut().for_each(|item| item.cost = item.cost.with_discount(0));
        let Some(promo) = &self.promo else { return };
        let covered = self.items.iter_mut().filter(|item| {
            item.package_id.is_none() && promo.show_id.as_ref().is_none_or(|id| *id == item.show_id)
        });
        promo.apply(covered.map(|item| &mut item.cost));
    }

    /// How many uses of its promo code the cart needs.
    pub fn promo_uses(&self) -> i64 {
        self.items.iter().filter(|item| item.cost.discount > 0).count() as i64
    }
}
