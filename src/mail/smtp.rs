//! Handing mail to an SMTP server, over connections that stay open between mails.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::transport::smtp::client::{Tls, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::transport::smtp::response::Category;
use lettre::transport::smtp::{AsyncSmtpTransportBuilder, Error, PoolConfig};
use lettre::{AsyncSmtpTransport, AsyncTransport, Tokio1Executor};
use url::Url;

use super::{Letter, in_ascii};
use crate::problem::{Code, Problem, Result};

/// Long, since a server that we give up on may still deliver.
const SEND_TIMEOUT: Duration = Duration::from_secs(300);
/// Short, so that no firewall forgets a connection that we still count on.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// Eight for each of the two mail workers.
const MAX_IDLE_CONNECTIONS: u32 = 16;

type Transport = AsyncSmtpTransport<Tokio1Executor>;

pub struct Mailer {
    builder: AsyncSmtpTransportBuilder,
    transport: Mutex<Transport>,
    from: Mailbox,
    /// The URL has a password and does not require TLS.
    pub may_expose_password: bool,
    unverified_tls: TlsParameters,
}

impl Mailer {
    pub fn new(url: &str, from: &str, public_url: Option<&Url>) -> Result<Mailer, &'static str> {
        let bad_url = "--smtp-url must look like smtps://USER:PASSWORD@HOST or smtp://HOST:PORT";
        let bad_sender = "--mail-from must look like \"Name <tickets@example.org>\"";
        let mut from: Mailbox = from.parse().or(Err(bad_sender))?;
        from.email = in_ascii(from.email.as_ref()).parse().or(Err(bad_sender))?;

        let pool = PoolConfig::new().max_size(MAX_IDLE_CONNECTIONS).idle_timeout(IDLE_TIMEOUT);
        let mut builder = Transport::from_url(url).or(Err(bad_url))?.pool_config(pool);
        let url = Url::parse(url).or(Err(bad_url))?;
        // A path in the URL is the operator's own choice of name.
        if url.path().len() <= 1 {
            let site = public_url.and_then(Url::domain).filter(|domain| domain.contains('.'));
            let name = site.unwrap_or(from.email.domain());
            builder = builder.hello_name(ClientId::Domain(name.to_owned()));
        }
        // Whoever could present a false certificate could as well hide the offer of STARTTLS, so
        // checking it would only shut out the relays that sign their own (RFC 7435).
        let unverified_tls = TlsParameters::builder(url.host_str().unwrap_or_default().to_owned())
            .dangerous_accept_invalid_certs(true)
            .dangerous_accept_invalid_hostnames(true)
            .build()
            .or(Err(bad_url))?;
        let tls = url.query_pairs().find(|(name, _)| name == "tls").map(|(_, value)| value);
        if url.scheme() == "smtp" && tls.is_none() {
            builder = builder.tls(Tls::Opportunistic(unverified_tls.clone()));
        }
        let requires_tls = url.scheme() == "smtps" || tls.as_deref() == Some("required");
        let may_expose_password = url.password().is_some() && !requires_tls;
        let transport = Mutex::new(builder.clone().build());
        Ok(Mailer { builder, transport, from, may_expose_password, unverified_tls })
    }

    /// A 4xx problem means that the server would refuse this letter again.
    pub async fn send(&self, letter: Letter) -> Result<()> {
        let needs_utf8 = !in_ascii(&letter.to).is_ascii();
        let message = letter.into_message(&self.from).map_err(Problem::internal)?;
        let transport = self.transport().clone();
        let Ok(sent) = tokio::time::timeout(SEND_TIMEOUT, transport.send(message)).await else {
            // The pool would lend the connection again, with its answer still to come.
            *self.transport() = self.builder.clone().build();
            return Err(Code::ProviderUnavailable.because("The mail server did not answer."));
        };
        sent.map(drop).map_err(|error| {
            let is_final = refuses_for_good(&error) || (needs_utf8 && error.is_client());
            let code = if is_final { Code::WrongState } else { Code::ProviderUnavailable };
            code.because(format!("The mail server did not take it: {error}"))
        })
    }

    /// Connects and logs in, but never with a password in clear.
    pub async fn try_connecting(&self) -> Result<(), Error> {
        let mut builder = self.builder.clone();
        if self.may_expose_password {
            builder = builder.tls(Tls::Required(self.unverified_tls.clone()));
        }
        builder.build::<Tokio1Executor>().test_connection().await.map(drop)
    }

    fn transport(&self) -> MutexGuard<'_, Transport> {
        self.transport.lock().expect("nothing panics under this lock")
    }
}

/// A 53x is about our login. Once that is mended, the waiting mail should go by itself.
fn refuses_for_good(error: &Error) -> bool {
    error.is_permanent() && error.status().is_some_and(|it| it.category != Category::Unspecified3)
}
