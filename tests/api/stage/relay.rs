//! Stands between a replica and PostgreSQL, and hands each statement to the play.

use std::cell::RefCell;

use tokio::sync::oneshot;

use super::wire::{Backend, Frontend, Question};
use crate::support::Database;
use crate::support::stops::stir;

/// One that has not been answered. Dropping it cuts the replica's connection.
pub struct Statement {
    pub actor: usize,
    /// In the order in which its replica opened them.
    pub connection: usize,
    pub question: Question,
    pub backend: Backend,
    pub answer: oneshot::Sender<(Backend, Vec<u8>)>,
}

thread_local! {
    /// Those that the play has yet to see. `None` between plays.
    pub static STATEMENTS: RefCell<Option<Vec<Statement>>> = const { RefCell::new(None) };
}

/// Returns the URL for the replica to use.
pub async fn start(database: &Database, actor: usize) -> String {
    let (listener, url, server) = database.detour().await;
    tokio::spawn(async move {
        for connection in 0.. {
            let frontend = Frontend::new(listener.accept().await.unwrap().0);
            tokio::spawn(relay(frontend, Backend::connect(&server), actor, connection));
        }
    });
    url
}

async fn relay(mut frontend: Frontend, mut backend: Backend, actor: usize, connection: usize) {
    let mut next = frontend.greeting().await;
    while let Ok(question) = next {
        stir();
        let bytes;
        if question.sql.is_some() && STATEMENTS.with_borrow(Option::is_some) {
            let (answer, answered) = oneshot::channel();
            let statement = Statement { actor, connection, question, backend, answer };
            STATEMENTS.with_borrow_mut(|all| all.get_or_insert_default().push(statement));
            let Ok(answer) = answered.await else { return };
            (backend, bytes) = answer;
        } else {
            backend.send(&question);
            bytes = backend.wait_for_reply().bytes;
        }
        _ = frontend.tell(&bytes).await;
        next = frontend.question().await;
    }
    backend.hang_up();
}
