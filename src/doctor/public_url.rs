//! The form of the public URL. It is not called, since the server need not be running.

use url::{Host, Url};

use super::finding::Finding;

pub fn check(url: Option<&Url>, takes_real_money: bool) -> Finding {
    let only_for_trying: fn(String) -> _ =
        if takes_real_money { Finding::Fault } else { Finding::Warning };
    let remedy =
        "set --public-url to the address that buyers use, such as https://tickets.example.org";
    let Some(url) = url else {
        return only_for_trying(format!(
            "it is not set, so buyers may get links that fail; {remedy}"
        ));
    };
    let site = url.origin().ascii_serialization();
    let is_local = match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => true,
    };
    if url.as_str() != format!("{site}/") {
        Finding::fault(format!("the pages must be at the root of their site; use only {site}"))
    } else if is_local {
        only_for_trying(format!("links to {site} work only on this machine; {remedy}"))
    } else if url.scheme() != "https" {
        Finding::fault(format!(
            "over {site} tickets and staff keys travel in clear, and the door has no camera; \
             put a TLS proxy in front, and use https://"
        ))
    } else {
        Finding::fine(site)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_root_of_an_https_site_is_fine() {
        for (url, when_trying, when_live) in [
            ("https://tickets.example.org", "ok", "ok"),
            ("https://tickets.example.org:8443/", "ok", "ok"),
            ("", "warn", "FAULT"),
            ("http://localhost:8080", "warn", "FAULT"),
            ("https://[::1]", "warn", "FAULT"),
            ("http://tickets.example.org", "FAULT", "FAULT"),
            ("https://example.org/tickets", "FAULT", "FAULT"),
            ("https://example.org/?shop", "FAULT", "FAULT"),
            ("https://user:hidden@example.org", "FAULT", "FAULT"),
        ] {
            for (is_live, verdict) in [(false, when_trying), (true, when_live)] {
                let line = check(url.parse().ok().as_ref(), is_live).line("");
                assert!(line.starts_with(verdict) && !line.contains("hidden"), "{url}: {line}");
            }
        }
    }
}
