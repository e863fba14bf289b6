//! Choosing who shares a batch.

use std::future::IntoFuture;

use futures_util::future::join_all;
use tokio::task::JoinHandle;

use super::{Answer, Call, TestApp, eventually};

impl TestApp {
    /// Calls of one kind, for one show and from buyers alone, make one batch in this order.
    pub async fn send_together(
        &self,
        calls: impl IntoIterator<Item = Call>,
    ) -> Vec<JoinHandle<Answer>> {
        let (gathering, mut answers) = (self.ctx.db.gather().await, Vec::new());
        for call in calls {
            answers.push(tokio::spawn(call.into_future()));
            eventually("joined the batch", async || gathering.size() == answers.len()).await;
        }
        answers
    }

    pub async fn together(&self, calls: impl IntoIterator<Item = Call>) -> Vec<Answer> {
        join_all(self.send_together(calls).await).await.into_iter().map(Result::unwrap).collect()
    }
}

pub fn each_status(answers: &[Answer]) -> Vec<u16> {
    answers.iter().map(|answer| answer.status).collect()
}
