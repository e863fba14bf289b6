//! Where calls wait while a play is on this thread's [stage](crate::stage). Otherwise they pass.

use std::cell::{Cell, RefCell};

use tokio::sync::oneshot;

/// What becomes of a call on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Answered,
    Lost,
    /// It has its effect, and then the connection breaks.
    Unanswered,
}

pub struct Call {
    pub what: String,
    pub go: oneshot::Sender<Fate>,
}

thread_local! {
    /// Those that the play has yet to see. `None` between plays.
    pub static CALLS: RefCell<Option<Vec<Call>>> = const { RefCell::new(None) };
    pub static IS_STIRRING: Cell<bool> = const { Cell::new(false) };
}

/// Tells the play that a conversation is under way, whose end it must wait for.
pub fn stir() {
    IS_STIRRING.set(true);
}

pub async fn wait_for_turn(what: String) -> Fate {
    let (go, fate) = oneshot::channel();
    CALLS.with_borrow_mut(|calls| calls.as_mut().map(|calls| calls.push(Call { what, go })));
    stir();
    fate.await.unwrap_or(Fate::Answered)
}

/// `None` if the connection is to be cut.
pub async fn in_turn<T>(what: String, effect: impl Future<Output = T>) -> Option<T> {
    match wait_for_turn(what).await {
        Fate::Lost => None,
        fate => Some(effect.await).filter(|_| fate == Fate::Answered),
    }
}
