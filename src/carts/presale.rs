//! Access codes, which open sales early. Like a promo code's, their uses are only taken at checkout.

use std::collections::BTreeSet;

use super::access_code::Access;
use super::cart::Cart;
use super::client::Client;
use super::item::Item;
use crate::auth::Caller;
use crate::clock::Time;
use crate::db::Conn;
use crate::problem::{Code, Problem, Result};
use crate::shows::Terms;
use crate::{quota_remaining, text};

#[derive(sqlx::FromRow)]
struct Listed {
    #[sqlx(flatten)]
    access: Access,
    starts_at: Time,
    uses_left: i64,
}

impl Access {
    /// Those of this name that `will_do`: of packages with the show, and then the show's own.
    pub(super) async fn find(
        conn: &mut Conn,
        code: &str,
        show_id: &str,
        will_do: impl Fn(&Access) -> bool,
        guesser: Option<&Client>,
    ) -> Result<Vec<Access>> {
        let now = conn.now;
        let query = conn.sql(concat!(
            "SELECT quotas.id, show_id, package_id, starts_at, ",
            quota_remaining!(),
            " AS uses_left FROM access_codes JOIN quotas USING (id)
             WHERE code = $2 AND (show_id = $3 OR package_id IN (SELECT packages.id FROM packages
               WHERE $3 IN (SELECT value FROM jsonb_array_elements_text(show_ids) AS value)))
             ORDER BY package_id IS NULL"
        ));
        let mut listed: Vec<Listed> =
            query.bind(now).bind(text::fold(code)).bind(show_id).all().await?;
        listed.retain(|it| will_do(&it.access));
        let faults = |it: &Listed| (it.uses_left == 0, now < it.starts_at);
        let best = listed.iter().min_by_key(|it| faults(it));
        guesser.map_or(Ok(()), |client| client.admit_guess(best.is_none(), now))?;
        let refusal = match best {
            None => Problem::refused("/access_code", "unknown", "this show has no such code"),
            Some(Listed { uses_left: 0, .. }) => {
                Problem::refused("/access_code", "used_up", "this code has been used up")
            }
            Some(&Listed { starts_at, .. }) if now < starts_at => {
                let advice = "This code's presale has not started. Come back at `opens_at`.";
                let mut refusal = Code::NotOnSale.because(advice);
                refusal.document.opens_at = Some(starts_at);
                refusal
            }
            Some(_) => {
                listed.retain(|it| faults(it) == (false, false));
                return Ok(listed.into_iter().map(|it| it.access).collect());
            }
        };
        Err(refusal.about_show(show_id))
    }
}

/// Somebody's attempt at the presale of some dates: one show, or a package.
pub struct Presenting<'r> {
    pub code: Option<&'r str>,
    pub package_id: Option<&'r str>,
    pub caller: &'r Caller,
    pub guesser: Option<&'r Client>,
}

impl Presenting<'_> {
    /// Adds to `known` what opens each date, which takes over the `items` that an earlier code let in.
    /// A code that is not needed is not looked at, so an old link still sells.
    pub async fn to(
        &self,
        conn: &mut Conn,
        dates: &[Terms],
        known: &mut Vec<Access>,
        items: &mut [Item],
    ) -> Result<()> {
        let (Some(code), now) = (self.code, conn.now) else { return Ok(()) };
        for terms in dates.iter().filter(|terms| terms.is_presale_for(self.caller, now)) {
            let opens = |access: &Access| access.opens(&terms.show_id, self.package_id);
            let access =
                Access::find(conn, code, &terms.show_id, opens, self.guesser).await?.remove(0);
            let opens_all = access.package_id.is_some();
            for item in items.iter_mut().filter(|item| item.access_code_id.is_some()) {
                let is_alike = item.package_id.as_deref() == self.package_id;
                if is_alike && access.opens(&item.show_id, self.package_id) {
                    item.access_code_id = Some(access.id.clone());
                }
            }
            // The newest comes first, as an earlier one may have been used up.
            known.retain(|other| other.id != access.id);
            known.insert(0, access);
            if opens_all {
                break;
            }
        }
        Ok(())
    }
}

impl Cart {
    /// The id of the code by which `caller` can hold places of this show before its sales start.
    pub(super) fn access_to(
        &self,
        terms: &Terms,
        package_id: Option<&str>,
        caller: &Caller,
        now: Time,
    ) -> Option<String> {
        let access = self.access.iter().find(|it| it.opens(&terms.show_id, package_id))?;
        terms.is_presale_for(caller, now).then(|| access.id.clone())
    }

    /// Of the codes that its places were held by, in lock order.
    pub fn access_code_ids(&self) -> Vec<String> {
        let ids = self.items.iter().filter_map(|item| item.access_code_id.clone());
        Vec::from_iter(BTreeSet::from_iter(ids))
    }
}
