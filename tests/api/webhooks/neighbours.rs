//! A slow receiver, beside the real background work.

use super::*;
use crate::money::shop::{Shop, refund};

#[tokio::test]
async fn a_receiver_that_hangs_delays_no_other_and_no_mail_or_refund() {
    let shop = Shop::open().await;
    let (order, _) = shop.bought(&[1]).await;
    let server = shop.as_process(&[ALLOW_LOOPBACK, "--log-level=debug"]).await;
    let [stuck, half_stuck, healthy] = [(); 3].map(|()| Hook::add(&server, Value::Null));
    let (stuck, half_stuck, healthy) = tokio::join!(stuck, half_stuck, healthy);
    let mut gates = Vec::from_iter((0..16).map(|_| stuck.receiver.hold()));
    gates.push(half_stuck.receiver.hold());
    cause_events(&server, &shop.show, 40).await;
    for gate in &mut gates {
        gate.reached().await;
    }

    refund(&order, json!({ "all": true })).await.is(201);
    eventually("refunded", async || shop.stripe.ledger().1 == [2500]).await;
    eventually("mailed", async || shop.inbox.count() == 1).await;
    for hook in [&healthy, &half_stuck] {
        eventually("sent", async || hook.receiver.count() == 42).await;
    }
    // So it all happened before any of the hanging requests had timed out.
    assert_eq!(stuck.receiver.count(), 16);
    gates.into_iter().for_each(|gate| gate.open());
    eventually("caught up", async || stuck.deliveries("succeeded").await.len() == 42).await;
    assert!(!server.log().contains(&stuck.secret["whsec_".len()..]));
}
