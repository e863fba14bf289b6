//! Whoever holds places has a small allowance of their own, for when their neighbours have spent the
//! address's. The cap on unpaid places bounds how many of these one address can have for nothing.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use moka::sync::Cache;

use super::allowance::Allowance;
use super::bucket::Bucket;
use crate::db::{Db, Lane};
use crate::problem::{Problem, Result};

const REQUESTS_PER_SECOND: NonZeroU32 = NonZeroU32::new(4).unwrap();
const MAX_HOLDERS: u64 = 20_000;

/// `$1` is a cart, an order or a payment. An order's places can outlast it while it is being paid.
const HOLDS_PLACES: &str = "
    SELECT id FROM carts WHERE id = $1 AND order_id IS NULL AND places > 0 AND expires_at > $2
    UNION ALL SELECT id FROM orders
    WHERE id = COALESCE(
        (SELECT order_id FROM carts WHERE id = $1), (SELECT order_id FROM payments WHERE id = $1), $1)
      AND (status = 'paid' OR status = 'pending' AND expires_at > $2
        OR EXISTS (SELECT 1 FROM payments WHERE order_id = orders.id AND payments.status = 'pending'))";

pub struct Holders(Cache<String, Arc<Bucket>>);

impl Holders {
    pub fn new() -> Holders {
        let cache = Cache::builder().max_capacity(MAX_HOLDERS);
        Holders(cache.time_to_idle(Duration::from_secs(60)).build())
    }

    /// Overrules the address's `refusal` if `id` holds places and has not spent its own allowance.
    pub async fn excuse(
        &self,
        db: &Db,
        id: &str,
        address: &Allowance,
        refusal: Problem,
    ) -> Result<()> {
        let new_bucket = || Arc::new(Bucket::new(REQUESTS_PER_SECOND, &db.clock));
        self.0.get_with_by_ref(id, new_bucket).take()?;
        let _alone = address.one_look_up_at_a_time.lock().await;
        let mut conn = Lane::Paying.carry(db.read()).await?;
        let now = conn.now;
        let found: Option<String> = conn.sql(HOLDS_PLACES).bind(id).bind(now).value().await?;
        found.map(drop).ok_or(refusal)
    }
}
