//! What every route and job can reach.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use crate::db::Db;
use crate::mail::Mailer;
use crate::problem::{Code, Result};
use crate::providers::stripe::Stripe;
use crate::settings::Settings;
use crate::tokens::Tokens;

pub type Ctx = Arc<Context>;

pub struct Context {
    pub db: Db,
    pub settings: Settings,
    /// Without a final slash.
    pub public_url: String,
    pub tokens: Tokens,
    /// Hashes of the staff keys that have worked here. It sets their priority, never their rights.
    pub seen_keys: moka::sync::Cache<String, ()>,
    pub stripe: Option<Stripe>,
    pub mailer: Option<Mailer>,
    pub shutdown: CancellationToken,
}

impl Context {
    /// For work on a payment that was opened while Stripe was set up.
    pub fn stripe(&self) -> Result<&Stripe> {
        let missing =
            || Code::ProviderUnavailable.because("This server has no --stripe-secret-key.");
        self.stripe.as_ref().ok_or_else(missing)
    }
}
