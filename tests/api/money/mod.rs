//! Payments, refunds and mail, judged by the ledger of a stand-in for Stripe.

mod amounts;
mod cancelling;
mod crashes;
mod deleted_shows;
mod deposits;
mod desk;
mod email_changes;
mod events;
mod fees;
mod jobs;
mod late;
mod mail;
mod mail_amounts;
mod mail_servers;
mod opening;
mod refunds;
mod reopening;
mod repricing;
mod rescheduling;
pub mod shop;
mod stale_views;
mod stripe_refunds;
mod stripe_refusals;
