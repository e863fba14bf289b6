//! What the audience is sent, and what it has agreed to.

mod calendar;
mod consent;
mod letters;
mod lost_tickets;
mod messages;
mod reminders;

use crate::money::shop::*;

fn buyer(email: &str) -> Value {
    json!({ "buyer": { "email": email } })
}

fn recipients(mails: &[Mail]) -> Vec<&str> {
    let mut addresses = Vec::from_iter(mails.iter().map(|mail| &*mail.to[0]));
    addresses.sort();
    addresses
}

fn move_show(shop: &Shop, starts_at: Value) -> Call {
    let path = format!("/v1/shows/{}?tell_buyers=true", shop.show);
    shop.patch(path, json!({ "starts_at": starts_at })).admin().if_match("*")
}
