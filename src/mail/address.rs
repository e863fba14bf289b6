//! Email addresses.

use lettre::Address;
use lettre::message::Mailbox;

pub fn is_address(text: &str) -> bool {
    // The parser of headers is stricter than the parser of addresses.
    let address = text.parse::<Address>().ok();
    address.is_some() && text.parse::<Mailbox>().ok().map(|mailbox| mailbox.email) == address
}

/// With the domain as DNS spells it, which every server takes. What is before the `@` has no such
/// spelling, and stays.
pub fn in_ascii(address: &str) -> String {
    let spelt = address.rsplit_once('@').filter(|(_, domain)| !domain.is_ascii());
    let spelt = spelt.and_then(|(user, domain)| Some((user, url::Host::parse(domain).ok()?)));
    spelt.map_or_else(|| address.to_owned(), |(user, domain)| format!("{user}@{domain}"))
}
