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
use crate::provider::Provider;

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
    pub provider: Option<Arc<dyn Provider>>,
    pub mailer: Option<Mailer>,
    pub shutdown: CancellationToken,
}

impl Settings {
    pub(crate) fn mailer(&self) -> Result<Option<Mailer>, &'static str> {
        let mail = self.smtp_url.as_ref().zip(self.mail_from.as_ref());
        mail.map(|(url, from)| Mailer::new(url.expose_secret(), from, self.public_url.as_ref()))
            .transpose()
    }
}

impl Context {
    /// Without a provider or mail.
    pub(crate) async fn new(db: Db, settings: Settings, public_url: String) -> Result<Context> {
        Ok(Context {
            tokens: Tokens::load(&db).await?,
            listed_keys: Recent::lasting(Duration::from_secs(1)),
            db,
            settings,
            public_url,
            provider: None,
            mailer: None,
            shutdown: CancellationToken::new(),
        })
    }

    /// For work on a payment that was opened while a provider was set up.
    pub fn provider(&self) -> Result<&dyn Provider> {
        let missing =
            || Code::ProviderUnavailable.because("This server has no --stripe-secret-key.");
        self.provider.as_deref().ok_or_else(missing)
    }
}
