//! One side of a race: a request, some background work, or the one and then the other.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;

use super::play::TICK;
use crate::support::*;

pub struct Act {
    pub(super) name: Option<String>,
    /// How far its clock is ahead of the stage's.
    pub(super) lead: Duration,
    pub(super) start: Box<dyn Fn(Arc<TestApp>) -> LocalBoxFuture<'static, Answer>>,
}

impl Act {
    /// Background work, whose answer is empty.
    pub fn doing(work: impl AsyncFn(&TestApp) + Copy + 'static) -> Act {
        Act::answered(|_| async { Answer::default() }.boxed_local()).and_then(work)
    }

    fn answered(start: impl Fn(Arc<TestApp>) -> LocalBoxFuture<'static, Answer> + 'static) -> Act {
        Act { name: None, lead: Duration::ZERO, start: Box::new(start) }
    }

    /// For the story. Otherwise the first is A and the second B.
    pub fn named(self, name: &str) -> Act {
        Act { name: Some(name.to_owned()), ..self }
    }

    /// On a replica whose clock is that far ahead.
    pub fn ahead(self, seconds: u64) -> Act {
        Act { lead: Duration::from_secs(seconds), ..self }
    }

    /// Then some background work, on the same replica.
    pub fn and_then(self, work: impl AsyncFn(&TestApp) + Copy + 'static) -> Act {
        let Act { name, lead, start } = self;
        let start = Box::new(move |replica: Arc<TestApp>| {
            let answer = start(replica.clone());
            async move { (answer.await, work(&replica).await).0 }.boxed_local()
        });
        Act { name, lead, start }
    }
}

impl Call {
    /// It is sent again if it is told to wait for another payment.
    pub fn act(self) -> Act {
        Act::answered(move |replica| {
            let [first, second] = [(); 2].map(|()| self.copy_for(&replica));
            Box::pin(async {
                let answer = first.await;
                if answer["code"] != "payment_in_progress" {
                    return answer;
                }
                // It wakes only when nobody else can go on.
                tokio::time::sleep(TICK).await;
                second.await
            })
        })
    }
}

impl From<Call> for Act {
    fn from(call: Call) -> Act {
        call.act()
    }
}
