//! Where a webhook may lead. Without this, an admin key could make us call our own network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use crate::problem::{Problem, Result};

const MAX_URL_BYTES: usize = 2000;
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(3);

/// Loopback, private, link-local, shared, multicast and reserved networks, and tunnels to IPv4.
static SPECIAL: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    let networks = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 \
        192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 \
        203.0.113.0/24 224.0.0.0/3 \
        ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20";
    networks.split_whitespace().map(|network| network.parse().expect("a test reads it")).collect()
});

/// For the URLs of one scheme.
#[derive(Clone)]
pub struct Guard {
    named: Arc<[IpNet]>,
    is_https: bool,
}

impl Guard {
    /// `named` is `--webhook-network`.
    pub fn new(named: &[IpNet], is_https: bool) -> Guard {
        Guard { named: named.into(), is_https }
    }

    fn admits(&self, address: IpAddr) -> bool {
        let is_in = |networks: &[IpNet]| networks.iter().any(|it| it.contains(&as_ipv4(address)));
        is_in(&self.named) || (self.is_https && !is_in(&SPECIAL))
    }

    /// A host that is an address never reaches the resolver.
    pub fn check_literal(&self, url: &Url) -> Result<(), &'static str> {
        let address = match url.host() {
            Some(Host::Ipv4(address)) => IpAddr::from(address),
            Some(Host::Ipv6(address)) => IpAddr::from(address),
            Some(Host::Domain(_)) | None => return Ok(()),
        };
        self.admits(address).then_some(()).ok_or(self.refusal())
    }

    fn keep_admitted(
        &self,
        found: impl Iterator<Item = SocketAddr>,
    ) -> Result<Vec<SocketAddr>, &'static str> {
        let admitted: Vec<_> = found.filter(|address| self.admits(address.ip())).collect();
        if admitted.is_empty() { Err(self.refusal()) } else { Ok(admitted) }
    }

    fn refusal(&self) -> &'static str {
        if self.is_https {
            "leads to a loopback, private or link-local address, which --webhook-network must name"
        } else {
            "must start with https://, unless it leads to a network that --webhook-network names"
        }
    }
}

/// The client connects to the very addresses that were checked, so a name that answers differently
/// the second time gains nothing.
impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let admitted = guard.keep_admitted(found).map_err(|why| format!("the URL {why}"))?;
            Ok(Box::new(admitted.into_iter()) as Addrs)
        })
    }
}

/// An IPv4 address can be written as IPv6: mapped, or behind NAT64's well-known prefix.
fn as_ipv4(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(v6) if v6.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            Ipv4Addr::from_bits(v6.to_bits() as u32).into()
        }
        _ => address.to_canonical(),
    }
}

/// Tells an admin now what each delivery would find. An `https` name that does not resolve may do so later.
pub async fn check_url(text: &str, named: &[IpNet]) -> Result<String> {
    let invalid = |detail: &str| Problem::invalid("/url", detail);
    let url = parse(text).map_err(invalid)?;
    let guard = Guard::new(named, url.scheme() == "https");
    guard.check_literal(&url).map_err(invalid)?;
    if let Some(name) = url.domain() {
        match tokio::time::timeout(LOOKUP_TIMEOUT, tokio::net::lookup_host((name, 0))).await {
            Ok(Ok(found)) => drop(guard.keep_admitted(found).map_err(invalid)?),
            _ if guard.is_https => {}
            _ => return Err(invalid(guard.refusal())),
        }
    }
    Ok(url.into())
}

fn parse(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    match url.ok_or("must be a URL that starts with https://")? {
        url if url.as_str().len() > MAX_URL_BYTES => Err("must be at most 2000 characters"),
        url if !url.username().is_empty() || url.password().is_some() => {
            Err("must not have a user name or password; the signature says who is calling")
        }
        url => Ok(url),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guard(named: &[&str], is_https: bool) -> Guard {
        Guard::new(&Vec::from_iter(named.iter().map(|it| it.parse().unwrap())), is_https)
    }

    fn admitted(guard: &Guard, addresses: &'static str) -> Vec<&'static str> {
        addresses.split_whitespace().filter(|it| guard.admits(it.parse().unwrap())).collect()
    }

    const PUBLIC: &str = "1.1.1.1 9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 \
        223.255.255.255 2606:4700::1 2001:4860::1 ::ffff:1.1.1.1 64:ff9b::1.1.1.1";
    const NOT_PUBLIC: &str = "0.0.0.0 0.1.2.3 10.1.2.3 100.64.0.1 127.0.0.1 127.255.0.9 169.254.1.1 \
        172.16.0.1 172.31.255.255 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::10.1.2.3 \
        ::ffff:127.0.0.1 ::ffff:169.254.1.1 64:ff9b::10.1.2.3 64:ff9b:1::1 2001::1 2002:7f00:1:: \
        fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";

    #[test]
    fn only_public_addresses_pass_and_only_over_https() {
        assert_eq!(admitted(&guard(&[], true), PUBLIC), Vec::from_iter(PUBLIC.split_whitespace()));
        assert_eq!(admitted(&guard(&[], true), NOT_PUBLIC), [""; 0]);
        assert_eq!(admitted(&guard(&[], false), PUBLIC), [""; 0]);
    }

    #[test]
    fn a_named_network_passes_by_either_scheme_and_opens_no_other() {
        for is_https in [true, false] {
            let guard = guard(&["10.0.0.0/8", "fd00::/8"], is_https);
            assert_eq!(admitted(&guard, NOT_PUBLIC), ["10.1.2.3", "64:ff9b::10.1.2.3", "fd12::1"]);
        }
    }

    #[test]
    fn no_spelling_hides_an_address() {
        let hosts = "2130706433 0x7f.1 0177.0.0.1 127.1 127.0.0.1. １２７.0.0.1 %31%32%37.0.0.1 0 \
            [::1] [::ffff:7f00:1]";
        for host in hosts.split_whitespace() {
            let url = parse(&format!("https://{host}/hook")).unwrap();
            assert!(guard(&[], true).check_literal(&url).is_err(), "{host}");
        }
    }

    #[test]
    fn of_a_names_addresses_only_those_that_pass_are_connected_to() {
        let [private, public] = ["10.0.0.1:0", "1.1.1.1:0"].map(|it| it.parse().unwrap());
        assert_eq!(guard(&[], true).keep_admitted([private, public].into_iter()), Ok(vec![public]));
        assert!(guard(&[], true).keep_admitted([private].into_iter()).is_err());
    }
}
