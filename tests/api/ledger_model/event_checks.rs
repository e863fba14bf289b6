//! The feed must tell what the orders show.

use super::order::{Money, OrderCopy};
use super::theatre::Theatre;
use crate::support::{Value, texts};

pub async fn tell_of_every_change(theatre: &mut Theatre, earlier: &[OrderCopy]) {
    let new = theatre.app.events_after(&texts(theatre.events.last(), "id").concat(), "").await;
    for (index, order) in theatre.orders.iter().enumerate() {
        // A deadline passes without a write, so its event waits for the leader.
        let has_only_lapsed =
            |old: &OrderCopy| (&*old.status, &*order.status) == ("pending", "expired");
        let is_same = earlier.get(index).is_some_and(|old| old == order || has_only_lapsed(old));
        assert!(is_same || new.iter().any(|event| event["order_id"] == order.id), "{order:#?}");
    }
    theatre.events.extend(new);

    theatre.orders.iter().for_each(|order| tell_its_story_once(&theatre.events, order));
}

pub fn tell_its_story_once(events: &[Value], order: &OrderCopy) {
    let of_type = |name: &str| -> Vec<&Value> {
        let is_it = |event: &&Value| event["order_id"] == order.id && event["type"] == name;
        events.iter().filter(is_it).map(|event| &event["details"]).collect()
    };
    let counts = ["order.created", "order.paid", "order.cancelled"].map(|it| of_type(it).len());
    let expected = [true, order.paid_at.is_some(), order.status == "cancelled"];
    assert_eq!(counts, expected.map(usize::from), "{order:#?}");
    let told = |name, member| {
        let mut ids = texts(of_type(name), member);
        ids.sort();
        ids
    };
    let succeeded = order.payments.iter().filter(|it| it.has_succeeded());
    assert_eq!(told("payment.succeeded", "payment_id"), ids(succeeded), "{order:#?}");
    assert_eq!(told("order.refunded", "refund_id"), ids(&order.refunds), "{order:#?}");
}

fn ids<'m>(money: impl IntoIterator<Item = &'m Money>) -> Vec<&'m str> {
    money.into_iter().map(|it| &*it.id).collect()
}
