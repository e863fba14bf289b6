//! Mail that a stranger can cause is rationed for each address, so that nobody can be flooded with it.

use crate::context::Context;
use crate::db::Tx;
use crate::mail;
use crate::problem::Result;

const MAILS_A_DAY: i64 = 3;
const DAY_SECONDS: i64 = 86_400;

#[derive(Clone, Copy, Debug)]
pub enum Ration {
    LostTickets,
    WaitingList,
}

impl Ration {
    fn pseudonym(self, ctx: &Context, email: &str) -> String {
        let key = mail::address_key(email);
        let (user, domain) = key.rsplit_once('@').unwrap_or_default();
        // `ada+1@` and `ada+2@` nearly always reach one inbox.
        let user = user.split('+').next().unwrap_or_default();
        ctx.tokens.pseudonym(format_args!("{self:?} {user}@{domain}"))
    }

    /// False if the address has had its share. One statement counts and reads, so requests that race
    /// at different replicas cannot pass the limit.
    pub async fn take(
        self,
        tx: &mut Tx,
        ctx: &Context,
        email: &str,
        is_sent: bool,
    ) -> Result<bool> {
        let now = tx.now;
        let count = tx.sql(
            "INSERT INTO recoveries (pseudonym, mails, since) VALUES ($1, $2, $3)
             ON CONFLICT (pseudonym) DO UPDATE SET
               mails = CASE WHEN recoveries.since <= $4 THEN 0 ELSE recoveries.mails END + $2,
               since = CASE WHEN recoveries.since <= $4 THEN $3 ELSE recoveries.since END
             RETURNING mails",
        );
        let count = count.bind(self.pseudonym(ctx, email)).bind(i64::from(is_sent)).bind(now);
        Ok(count.bind(now.plus_seconds(-DAY_SECONDS)).value().await? <= Some(MAILS_A_DAY))
    }

    pub async fn restore(self, tx: &mut Tx, ctx: &Context, email: &str) -> Result<()> {
        let delete = tx.sql("DELETE FROM recoveries WHERE pseudonym = $1");
        delete.bind(self.pseudonym(ctx, email)).run().await.map(drop)
    }

    /// Returns how many rows went.
    pub async fn prune(tx: &mut Tx, most: i64) -> Result<u64> {
        let cutoff = tx.now.plus_seconds(-DAY_SECONDS);
        let delete = tx.sql(
            "DELETE FROM recoveries WHERE pseudonym IN
               (SELECT pseudonym FROM recoveries WHERE since <= $1 LIMIT $2 FOR UPDATE SKIP LOCKED)",
        );
        delete.bind(cutoff).bind(most).run().await
    }
}
