//! The programs that talk to the box office for as long as it is open.

use super::person::Person;
use crate::support::*;

impl Person {
    /// Late, in any order, and some of them twice.
    pub async fn deliver_events(mut self) {
        let (stripe, mut events) = (self.world.stripe.clone(), Vec::new());
        while !self.world.closing.is_cancelled() {
            events.extend(stripe.take_events());
            if events.is_empty() || self.one_in(3) {
                self.linger().await;
                continue;
            }
            let index = self.up_to(events.len() as i64) as usize - 1;
            let event = stripe.send(&self.api, &events[index]);
            if self.try_to("hear an event", event).await.is_some() && !self.one_in(4) {
                events.remove(index);
            }
        }
        stripe.put_events_back(events);
    }

    pub async fn follow_the_feed(mut self) {
        while !self.world.closing.is_cancelled() {
            let last = texts(self.world.events.lock().unwrap().last(), "id").concat();
            let read = self.api.get(format!("/v1/events?after={last}")).admin();
            let page = self.send("read the feed", read).await.is(200);
            self.world.events.lock().unwrap().extend_from_slice(page["items"].as_array().unwrap());
            self.linger().await;
        }
    }
}
