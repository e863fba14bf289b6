//! One poll for each show, whose events are encoded once for all its watchers.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use axum::body::Bytes;
use futures_util::Stream;
use serde::Serialize;
use serde_json::json;
use tokio::sync::watch;

use super::{HallCache, View};
use crate::problem::Code;

const POLL: Duration = Duration::from_millis(160);
/// Shorter than the idle timeouts of common proxies.
const HEARTBEAT: Duration = Duration::from_secs(15);

#[derive(Clone, Default)]
pub struct Feeds(Arc<Mutex<HashMap<String, watch::Sender<Arc<Update>>>>>);

/// A watcher sees only the latest update, so a slow one holds up nobody and queues nothing.
struct Update {
    sequence: u64,
    view: Arc<View>,
    /// From the update before, if a change can express it.
    change: Option<Bytes>,
    snapshot: OnceLock<Bytes>,
}

impl Update {
    fn event_after(&self, sent: Option<u64>) -> Bytes {
        let change = self.change.as_ref().filter(|_| sent.is_some_and(|n| n + 1 == self.sequence));
        let snapshot = || self.snapshot.get_or_init(|| event("snapshot", &self.view.availability));
        change.unwrap_or_else(snapshot).clone()
    }
}

impl Feeds {
    pub fn watch(
        &self,
        halls: Arc<HallCache>,
        view: Arc<View>,
    ) -> impl Stream<Item = Result<Bytes, Infallible>> + use<> {
        let mut updates = (self.lock().entry(view.show_id.clone()))
            .or_insert_with(|| {
                let first = Update { sequence: 0, view, change: None, snapshot: OnceLock::new() };
                let sender = watch::Sender::new(Arc::new(first));
                tokio::spawn(self.clone().poll(halls, sender.clone()));
                sender
            })
            .subscribe();
        updates.mark_changed();
        futures_util::stream::unfold((updates, None), async |(mut updates, sent)| {
            let Ok(changed) = tokio::time::timeout(HEARTBEAT, updates.changed()).await else {
                return Some((Ok(Bytes::from_static(b":\n\n")), (updates, sent)));
            };
            changed.ok()?;
            let update = updates.borrow_and_update().clone();
            Some((Ok(update.event_after(sent)), (updates, Some(update.sequence))))
        })
    }

    async fn poll(self, halls: Arc<HallCache>, sender: watch::Sender<Arc<Update>>) {
        loop {
            tokio::time::sleep(POLL).await;
            let last = sender.borrow().clone();
            let show_id = &last.view.show_id;
            let loaded = halls.recent(show_id).await;
            let deleted = loaded.as_ref().is_err_and(|problem| problem.code == Code::NotFound);
            // Under the lock, so that nobody subscribes to a feed that is ending.
            let mut feeds = self.lock();
            if deleted || sender.is_closed() {
                feeds.remove(show_id);
                return;
            }
            drop(feeds);
            let Ok(view) = loaded else { continue };
            let same_layout = view.layout_version == last.view.layout_version;
            if !same_layout || view.availability != last.view.availability {
                let change = same_layout.then(|| change(&last.view, &view)).flatten();
                let sequence = last.sequence + 1;
                sender.send_replace(Arc::new(Update {
                    sequence,
                    view,
                    change,
                    snapshot: OnceLock::new(),
                }));
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<Arc<Update>>>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

/// `None` where a snapshot would be shorter.
fn change(before: &View, after: &View) -> Option<Bytes> {
    let pairs = before.states().iter().zip(after.states()).zip(1_u32..);
    let changed = pairs.filter(|((before, after), _)| before != after);
    if changed.clone().count() > 100 + after.states().len() / 20 {
        return None;
    }
    let seat = |((_, &state), id)| json!({ "id": id, "state": char::from(state) });
    let now = &after.availability;
    let change = json!({
        "seats": changed.map(seat).collect::<Vec<_>>(),
        "available": now.available, "held": now.held, "sold": now.sold, "blocked": now.blocked,
        "areas": now.areas,
    });
    Some(event("change", &change))
}

fn event(name: &str, data: &impl Serialize) -> Bytes {
    let data = serde_json::to_string(data).expect("plain data serializes");
    format!("event: {name}\ndata: {data}\n\n").into()
}
