//! What every route and job can reach.

pub mod settings;
pub mod tokens;

use std::sync::Arc;
use std::time::Duration;

use secrecy::ExposeSecret;
use tokio_util::sync::CancellationToken;

use crate::context::settings::Settings;
use crate::context::tokens::Tokens;
use crate::db::{Db, Recent};
use crate::mail::Mailer;
use crate::problem::{Code, Result};
use crate::providers::stripe::Stripe;

pub type Ctx = Arc<Context>;

pub struct Context {
    pub db: Db,
    pub settings: Settings,
    /// Without a final slash.
    pub public_url: String,
    pub tokens: Tokens,
    /// Hashes of the staff keys that worked a moment ago. Being listed sets a key's priority and
    /// spares it the limits, and gives it no rights.
    pub listed_keys: Recent<Arc<[String]>>,
    pub stripe: Option<Stripe>,
    pub mailer: Option<Mailer>,
    pub shutdown: CancellationToken,
}

impl Settings {
    pub(crate) fn stripe(&self) -> Result<Option<Stripe>> {
        let key = self.stripe_secret_key.clone();
        key.map(|key| Stripe::new(&self.stripe_api_url, key, self.stripe_rate)).transpose()
    }

    pub(crate) fn mailer(&self) -> Result<Option<Mailer>, &'static str> {
        let mail = self.smtp_url.as_ref().zip(self.mail_from.as_ref());
        mail.map(|(url, from)| Mailer::new(url.expose_secret(), from, self.public_url.as_ref()))
            .transpose()
    }
}

impl Context {
    /// Without Stripe or mail.
    pub(crate) async fn new(db: Db, settings: Settings, public_url: String) -> Result<Context> {
        Ok(Context {
            tokens: Tokens::load(&db).await?,
            listed_keys: Recent::lasting(Duration::from_secs(1)),
            db,
            settings,
            public_url,
            stripe: None,
            mailer: None,
            shutdown: CancellationToken::new(),
        })
    }

    /// For work on a payment that was opened while Stripe was set up.
    pub fn stripe(&self) -> Result<&Stripe> {
        let missing =
            || Code::ProviderUnavailable.because("This server has no --stripe-secret-key.");
        self.stripe.as_ref().ok_or_else(missing)
    }
}
