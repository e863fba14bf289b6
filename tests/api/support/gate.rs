use tokio::sync::oneshot;

use super::PATIENCE;

/// Holds one call at a stand-in. Dropping it cuts that call's connection.
pub struct Gate {
    arrived: oneshot::Receiver<()>,
    go_on: oneshot::Sender<()>,
}

/// The stand-in's end of a gate.
pub struct Stop {
    arrive: oneshot::Sender<()>,
    wait: oneshot::Receiver<()>,
}

impl Gate {
    pub fn new() -> (Gate, Stop) {
        let ((arrive, arrived), (go_on, wait)) = (oneshot::channel(), oneshot::channel());
        (Gate { arrived, go_on }, Stop { arrive, wait })
    }

    pub async fn reached(&mut self) {
        let arrival = tokio::time::timeout(PATIENCE, &mut self.arrived);
        arrival.await.expect("the call never came").unwrap();
    }

    pub fn open(self) {
        self.go_on.send(()).unwrap();
    }
}

impl Stop {
    /// False if the connection is to be cut.
    pub async fn pass(self) -> bool {
        let _ = self.arrive.send(());
        self.wait.await.is_ok()
    }
}
