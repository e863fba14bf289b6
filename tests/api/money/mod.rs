//! Payments, refunds and mail, judged by the ledger of a stand-in for Stripe.

mod amounts;
mod cancelling;
mod crashes;
mod desk;
mod events;
mod jobs;
mod late;
mod mail;
mod opening;
mod refunds;
mod shop;
mod stripe_refunds;
