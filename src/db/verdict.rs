//! What becomes of each request when several share one transaction.
//!
//! The work is written once, for a list of members, and a lone request is a list of one. Whatever a
//! shared transaction cannot settle is tried again alone, so nobody's answer is a neighbour's fault.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::conn::Tx;
use super::metrics::Metrics;
use crate::problem::{Code, Problem, Result};

/// A request that can share a transaction with others of its type.
pub trait BatchedWrite: Sized + Send + Sync + 'static {
    /// For the metrics.
    const NAME: &str;
    type Answer: Send + Sync;

    /// Gives each member a verdict. After an error they all go alone, to find out whose it was.
    fn write_all(tx: &mut Tx, batch: &[Member<Self>]) -> impl Future<Output = Result<()>> + Send;
}

/// A request in a batch. Its first verdict stands.
pub struct Member<Q: BatchedWrite> {
    request: Arc<Q>,
    is_shared: bool,
    verdict: OnceLock<Verdict<Q::Answer>>,
}

enum Verdict<A> {
    Answered(A),
    Refused(Problem),
    /// Refused, and some of what the transaction has written was for it.
    Undone(Problem),
    SentAlone,
}

pub(super) enum Next<A> {
    Answer(A),
    /// In another batch, as this one was rolled back for somebody else.
    Again,
    Alone,
}

impl<Q: BatchedWrite> Member<Q> {
    pub fn answer(&self, answer: Q::Answer) {
        _ = self.verdict.set(Verdict::Answered(answer));
    }

    /// For a step before anything has been written for it. Its neighbours go on.
    pub fn or_refuse<T>(&self, step: Result<T>) -> Option<T> {
        match step {
            // A statement that fails takes the whole transaction with it.
            Err(fault) if fault.code.status().is_server_error() => self.or_undo(Err(fault)),
            step => step.map_err(|refusal| self.verdict.set(Verdict::Refused(refusal))).ok(),
        }
    }

    /// For a step after that. The batch is rolled back, and goes again without this member.
    pub fn or_undo<T>(&self, step: Result<T>) -> Option<T> {
        step.map_err(|refusal| self.verdict.set(Verdict::Undone(refusal))).ok()
    }

    /// A shared transaction passes over a row that is locked, so only a lone one knows that it is missing.
    pub fn or_not_found<T>(&self, row: Option<T>, what: &str) -> Option<T> {
        if row.is_none() && self.is_shared {
            self.send_alone();
        }
        self.or_refuse(row.ok_or_else(|| Problem::not_found(what)))
    }

    /// Only from a shared transaction, and before anything has been written for it.
    pub fn send_alone(&self) {
        _ = self.verdict.set(Verdict::SentAlone);
    }

    /// For what is nobody's fault in particular, before anything has been written.
    pub fn refuse_all(batch: &[Self], refusal: Problem) -> Result<()> {
        batch.iter().for_each(|member| _ = member.or_refuse::<()>(Err(refusal.clone())));
        Ok(())
    }

    pub fn undecided(batch: &[Self]) -> Vec<&Self> {
        batch.iter().filter(|member| member.is_undecided()).collect()
    }

    pub fn is_undecided(&self) -> bool {
        self.verdict.get().is_none()
    }

    pub fn answered(&self) -> Option<&Q::Answer> {
        if let Some(Verdict::Answered(answer)) = self.verdict.get() { Some(answer) } else { None }
    }
}

impl<Q: BatchedWrite> Deref for Member<Q> {
    type Target = Q;

    fn deref(&self) -> &Q {
        &self.request
    }
}

/// Runs the work, and marks `tx` as discarded unless it is to be committed.
pub(super) async fn decide<Q: BatchedWrite>(
    tx: &mut Tx,
    requests: Vec<Arc<Q>>,
    metrics: &Metrics,
) -> Result<Vec<Result<Next<Q::Answer>>>> {
    let is_shared = requests.len() > 1;
    let member = |request| Member { request, is_shared, verdict: OnceLock::new() };
    let batch = Vec::from_iter(requests.into_iter().map(member));
    tx.is_shared = is_shared;
    let outcome = Problem::for_panic(Q::write_all(tx, &batch)).await;
    let verdict = |member: Member<Q>| member.verdict.into_inner().unwrap_or(Verdict::SentAlone);
    let verdicts = Vec::from_iter(batch.into_iter().map(verdict));

    match (&verdicts[..], &outcome) {
        // Alone it is any other write, which an error rolls back.
        ([Verdict::Refused(error) | Verdict::Undone(error)], _) | ([_], Err(error)) => {
            return Err(error.clone());
        }
        (_, Err(outage)) if outage.code == Code::DatabaseUnavailable => return Err(outage.clone()),
        _ => {}
    }
    let has_culprit = verdicts.iter().any(|verdict| matches!(verdict, Verdict::Undone(_)));
    let is_undone = has_culprit || outcome.is_err();
    if is_undone {
        metrics.count_undone_batch(Q::NAME);
    }
    tx.is_discarded = is_undone || !verdicts.iter().any(|it| matches!(it, Verdict::Answered(_)));
    let next = |verdict| match verdict {
        Verdict::Answered(answer) if !is_undone => Ok(Next::Answer(answer)),
        Verdict::Refused(refusal) if !is_undone => Err(refusal),
        Verdict::Answered(_) | Verdict::Refused(_) if has_culprit => Ok(Next::Again),
        // Even a culprit, whose refusal may rest on what its neighbours had written.
        _ => Ok(Next::Alone),
    };
    Ok(verdicts.into_iter().map(next).collect())
}
