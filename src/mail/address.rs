//! Email addresses.

use lettre::Address;
use lettre::message::Mailbox;

pub fn is_address(text: &str) -> bool {
    // The parser of headers is stricter than the parser of addresses.
    let address = text.parse::<Address>().ok();
    address.is_some() && text.parse::<Mailbox>().ok().map(|mailbox| mailbox.email) == address
}

/// The same for every letter case of one address, and for no other address. A plain change of case
/// would let whoever has `mıke@` or `\u{212a}im@` ask for the tickets of `mike@` or `kim@`.
pub fn address_key(address: &str) -> String {
    let lower = |letter: char| match letter.to_lowercase().next() {
        Some(lower) if lower.is_ascii() == letter.is_ascii() => lower,
        _ => letter,
    };
    in_ascii(address.trim()).chars().map(lower).collect()
}

/// With the domain as DNS spells it, which every server takes. What is before the `@` has no such
/// spelling, and stays.
pub fn in_ascii(address: &str) -> String {
    let spelt = address.rsplit_once('@').filter(|(_, domain)| !domain.is_ascii());
    let spelt = spelt.and_then(|(user, domain)| Some((user, url::Host::parse(domain).ok()?)));
    spelt.map_or_else(|| address.to_owned(), |(user, domain)| format!("{user}@{domain}"))
}
