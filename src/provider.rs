//! The seam to whoever takes payments online. It knows nothing of orders, and its amounts are ours.

use std::ops::RangeInclusive;
use std::sync::Arc;

use futures_util::future::BoxFuture;

use crate::clock::Time;
use crate::problem::{Code, Problem};

pub type Call<'a, T> = BoxFuture<'a, Result<T, Failure>>;

/// A `key_round` is part of the call's idempotency key, and rises when that key is spoilt.
pub trait Provider: Send + Sync {
    fn name(&self) -> &'static str;

    /// For calls that no buyer is waiting for. However many there are, they leave buyers room.
    fn unhurried(&self) -> Arc<dyn Provider>;

    fn can_charge(&self, amount: i64, currency: &str) -> bool;

    fn can_refund(&self, amount: i64, currency: &str) -> bool;

    fn open<'a>(&'a self, new: &'a NewSession<'a>, key_round: i64) -> Call<'a, Session>;

    fn look<'a>(&'a self, by: Lookup<'a>) -> Call<'a, Option<Session>>;

    /// Returns the session as it then is: the buyer may have paid a moment before.
    fn close<'a>(&'a self, session_id: &'a str) -> Call<'a, Session>;

    fn refund<'a>(&'a self, new: NewRefund<'a>, key_round: i64) -> Call<'a, RefundReport>;

    fn refunds<'a>(&'a self, charge_id: &'a str) -> Call<'a, Vec<RefundReport>>;
}

/// Every retry under one key must send exactly this again.
pub struct NewSession<'a> {
    pub our_id: &'a str,
    pub reference: &'a str,
    pub description: &'a str,
    pub currency: &'a str,
    pub amount: i64,
    pub email: Option<&'a str>,
    /// The site that the buyer comes back to.
    pub public_url: &'a str,
    pub expires_at: Time,
}

pub enum Lookup<'a> {
    Session(&'a str),
    Charge(&'a str),
    /// A session whose id we never heard, and that was asked for within `asked`.
    Unheard {
        our_id: &'a str,
        asked: RangeInclusive<Time>,
    },
}

/// The provider's page on which a buyer can pay once.
#[derive(Clone)]
pub struct Session {
    pub id: String,
    pub our_id: Option<String>,
    pub url: Option<String>,
    pub is_open: bool,
    pub is_expired: bool,
    pub paid: Option<Charge>,
}

#[derive(Clone)]
pub struct Charge {
    pub id: Option<String>,
    /// What was received, if the provider says.
    pub amount: Option<i64>,
}

pub struct NewRefund<'a> {
    pub our_id: &'a str,
    pub charge_id: &'a str,
    pub currency: &'a str,
    pub amount: i64,
}

#[derive(Clone)]
pub struct RefundReport {
    pub id: String,
    /// `None` for a refund made in the provider's dashboard.
    pub our_id: Option<String>,
    pub amount: i64,
    pub outcome: RefundOutcome,
}

/// With the provider's code for why.
#[derive(Clone)]
pub enum RefundOutcome {
    Pending(Option<String>),
    Succeeded,
    Failed(Option<String>),
}

/// What a call that did not succeed means for the next attempt.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The provider said no, and would again.
    Refused(String),
    /// The secret key is wrong or lacks a permission. Once that is mended, send it again.
    Unauthorized(String),
    /// It may or may not have happened. Send it again under the same key.
    Unknown(String),
    /// The provider is still working on an earlier call under this key.
    KeyInUse(String),
    /// It may or may not have happened, and the provider will replay this failure for the key. Look
    /// for the object, and only then send it again under a new key.
    KeySpoilt(String),
}

impl Failure {
    pub fn reason(&self) -> &str {
        let (Failure::Refused(reason)
        | Failure::Unauthorized(reason)
        | Failure::Unknown(reason)
        | Failure::KeyInUse(reason)
        | Failure::KeySpoilt(reason)) = self;
        reason
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Problem {
        Code::ProviderUnavailable
            .because("The payment provider cannot be reached. Send the same request again.")
            .caused_by(format!("the provider: {}", failure.reason()))
    }
}
