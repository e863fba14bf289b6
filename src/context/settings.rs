//! The flags of `serve`.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;

use clap::{Args, Parser};
use ipnet::IpNet;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::clock::Clock;
use crate::db::{Db, Open};

/// Generous, since a carrier or a school puts many buyers behind one address.
const RATE_LIMIT: u32 = 50;

#[derive(Args, Clone)]
pub struct DatabaseSettings {
    /// sqlite://FILE or postgres://… [default: sqlite://boxoffice.db]
    #[arg(long, env = "BOXOFFICE_DATABASE_URL", hide_env_values = true, global = true)]
    pub database_url: Option<SecretString>,

    /// The most PostgreSQL connections that this process opens
    #[arg(long, env = "BOXOFFICE_DATABASE_CONNECTIONS", default_value_t = 16, global = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub database_connections: u32,
}

impl DatabaseSettings {
    /// For the commands other than `serve`.
    pub async fn open(&self, open: Open) -> crate::problem::Result<Db> {
        Db::open(self.url(false), open, self.database_connections, Clock::system()).await
    }

    pub fn url(&self, demo: bool) -> &str {
        match &self.database_url {
            Some(url) => url.expose_secret(),
            None if demo => "sqlite://boxoffice-demo.db",
            None => "sqlite://boxoffice.db",
        }
    }
}

#[derive(Parser, Clone)]
pub struct Settings {
    #[command(flatten)]
    pub database: DatabaseSettings,

    /// The address and port to serve on
    #[arg(long, env = "BOXOFFICE_LISTEN", default_value = "127.0.0.1:8080", value_parser = address)]
    pub listen: SocketAddr,

    /// The base of links in mail, QR codes and payment redirects [default: from --listen]
    #[arg(long, env = "BOXOFFICE_PUBLIC_URL", value_parser = web_url)]
    pub public_url: Option<Url>,

    /// An admin key of 16 characters or more
    #[arg(long, env = "BOXOFFICE_ADMIN_KEY", hide_env_values = true)]
    pub admin_key: Option<SecretString>,

    /// Put a sample theatre on sale, with test payments, in boxoffice-demo.db
    #[arg(long, env = "BOXOFFICE_DEMO")]
    pub demo: bool,

    /// Offer the `test` payment method, which moves no money
    #[arg(long, env = "BOXOFFICE_TEST_PAYMENTS")]
    pub test_payments: bool,

    /// Offer card payments through Stripe
    #[arg(long, env = "BOXOFFICE_STRIPE_SECRET_KEY", hide_env_values = true)]
    pub stripe_secret_key: Option<SecretString>,

    /// The signing secret of the Stripe webhook that points at /v1/providers/stripe/events
    #[arg(long, env = "BOXOFFICE_STRIPE_WEBHOOK_SECRET", hide_env_values = true)]
    pub stripe_webhook_secret: Option<SecretString>,

    /// Where Stripe's API is
    #[arg(long, env = "BOXOFFICE_STRIPE_API_URL", value_parser = web_url)]
    #[arg(default_value = "https://api.stripe.com")]
    pub stripe_api_url: Url,

    /// The calls a second that Stripe allows this process to each endpoint. Replicas share 25
    #[arg(long, env = "BOXOFFICE_STRIPE_RATE", default_value = "25")]
    pub stripe_rate: NonZeroU32,

    /// smtps://USER:PASSWORD@HOST, or smtp://…?tls=required for STARTTLS
    #[arg(long, env = "BOXOFFICE_SMTP_URL", hide_env_values = true)]
    pub smtp_url: Option<SecretString>,

    /// The sender of mail, such as "Old Mill <tickets@example.org>"
    #[arg(long, env = "BOXOFFICE_MAIL_FROM")]
    pub mail_from: Option<String>,

    /// Another site whose pages may call the API, embed the shop and receive buyers after a payment; repeatable
    #[arg(long, env = "BOXOFFICE_ALLOW_ORIGIN", value_delimiter = ',', value_parser = web_url)]
    pub allow_origin: Vec<Url>,

    /// Buyers' writes a second from one address. Its reads, streams and places held unpaid are
    /// limited in proportion. 0 turns all of it off
    #[arg(long, env = "BOXOFFICE_RATE_LIMIT", default_value_t = RATE_LIMIT, value_parser = rate)]
    pub rate_limit: u32,

    /// The address or network of a proxy whose X-Forwarded-For is believed; repeatable
    #[arg(long, env = "BOXOFFICE_TRUSTED_PROXY", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,

    /// A private address or network that webhooks may be sent to, also by plain http; repeatable
    #[arg(long, env = "BOXOFFICE_WEBHOOK_NETWORK", value_delimiter = ',', value_parser = network)]
    pub webhook_network: Vec<IpNet>,
}

impl Settings {
    pub fn offers_test_payments(&self) -> bool {
        self.test_payments || self.demo
    }

    pub fn allowed_origins(&self) -> impl Iterator<Item = String> {
        self.allow_origin.iter().map(|url| url.origin().ascii_serialization())
    }

    pub fn is_live(&self) -> bool {
        self.stripe_secret_key.as_ref().is_some_and(|key| key.expose_secret().contains("_live_"))
    }

    /// Without a final slash, for a server that listens on `address`.
    pub fn public_url_at(&self, mut address: SocketAddr) -> String {
        if address.ip().is_unspecified() {
            address.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
        }
        let url = self.public_url.as_ref().map_or(format!("http://{address}"), Url::to_string);
        url.trim_end_matches('/').to_owned()
    }

    /// Finds settings that contradict each other. Secrets are checked here and not by the parser,
    /// whose messages repeat the value.
    pub fn check(&self) -> Result<(), &'static str> {
        let admin_key = self.admin_key.as_ref().map(ExposeSecret::expose_secret);
        if admin_key.is_some_and(|key| key.len() < 16 || !key.bytes().all(|b| b.is_ascii_graphic()))
        {
            Err("--admin-key needs 16 or more ASCII characters, without spaces")
        } else if self.offers_test_payments() && self.is_live() {
            Err(
                "test payments give tickets away; drop --test-payments and --demo beside a live Stripe key",
            )
        } else if self.stripe_webhook_secret.is_some() && self.stripe_secret_key.is_none() {
            Err("--stripe-webhook-secret needs --stripe-secret-key too")
        } else if self.smtp_url.is_some() != self.mail_from.is_some() {
            Err("mail needs both --smtp-url and --mail-from")
        } else {
            Ok(())
        }
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = std::net::ToSocketAddrs::to_socket_addrs(text).ok().and_then(|mut all| all.next());
    found.ok_or("give an address and a port, such as 127.0.0.1:8080")
}

fn rate(text: &str) -> Result<u32, &'static str> {
    match text {
        "on" | "true" => Ok(RATE_LIMIT),
        "off" | "false" => Ok(0),
        _ => text
            .parse()
            .ok()
            .filter(|&rate| rate <= 1_000_000)
            .ok_or("give a number from 0 to 1000000"),
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.or(Err("give an address or a network, such as 127.0.0.1 or 10.0.0.0/8"))
}

fn web_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("give a URL that starts with https:// or http://")
}
