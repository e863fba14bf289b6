//! What a batch costs does not grow with its size.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy};
use tokio::net::TcpStream;

use super::*;

/// A server whose connections go through a proxy, which counts the statements that it runs.
async fn counting(app: &TestApp) -> (TestApp, Arc<AtomicUsize>) {
    let (listener, url, target) = app.database.detour().await;
    let count = Arc::<AtomicUsize>::default();
    let counter = count.clone();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let server = TcpStream::connect(&target[..]).await.unwrap();
            tokio::spawn(relay(client, server, counter.clone()));
        }
    });
    let flags = [format!("--database-url={url}"), "--test-payments".to_owned()];
    (TestApp::on(app.database.clone(), flags.into(), app.ctx.db.clock.clone()).await, count)
}

async fn relay(mut client: TcpStream, mut server: TcpStream, count: Arc<AtomicUsize>) {
    _ = (client.set_nodelay(true), server.set_nodelay(true));
    let ((mut questions, mut to_client), (mut answers, mut to_server)) =
        (client.split(), server.split());
    let forward = async {
        // The first message has no type.
        let mut kind = Vec::new();
        while let Ok(length) = questions.read_u32().await {
            let mut rest = vec![0; length as usize - 4];
            questions.read_exact(&mut rest).await?;
            // `Execute`. BEGIN and COMMIT are not prepared.
            count.fetch_add(usize::from(kind == b"E"), SeqCst);
            to_server.write_all(&[&kind[..], &length.to_be_bytes(), &rest].concat()).await?;
            kind = vec![questions.read_u8().await?];
        }
        Ok::<_, std::io::Error>(())
    };
    tokio::select! { _ = forward => {}, _ = copy(&mut answers, &mut to_client) => {} }
}

/// For opening, holding seats, holding standing places, checking out with a code, and paying.
async fn statements_for<const N: usize>(app: &TestApp, count: &AtomicUsize) -> Vec<usize> {
    let (show, mut statements) = (app.show_with_floor(99).await, Vec::new());
    let carts: [Cart; N] = app.holding_carts(&show).await;
    let orders: [Order; N] = app.orders(&app.show().await).await;
    for cart in &carts {
        cart.edit(json!({ "promo_code": "FRIENDS" })).await.is(200);
    }
    let steps = [
        Vec::from_iter((0..N).map(|_| app.post("/v1/carts", json!({ "show_id": show })))),
        Vec::from_iter(carts.iter().zip(21..).map(|(cart, seat)| cart.hold(&[seat]).new_key())),
        Vec::from_iter(carts.iter().map(|cart| cart.stand(1, "partial").new_key())),
        Vec::from_iter(carts.iter().map(Cart::check_out)),
        Vec::from_iter(orders.iter().map(|order| order.pay("test"))),
    ];
    for calls in steps {
        let answers = app.send_together(calls).await;
        count.store(0, SeqCst);
        assert!(join_all(answers).await.into_iter().all(|answer| answer.unwrap().status < 300));
        statements.push(count.load(SeqCst));
    }
    statements
}

#[tokio::test]
async fn twenty_buyers_take_as_many_statements_as_two() {
    let Some(app) = on_postgres().await else { return };
    let promo = json!({ "code": "FRIENDS", "percent": 10, "uses": 999 });
    app.post("/v1/promo-codes", promo).admin().await.is(201);
    let (app, count) = counting(&app).await;
    let few = statements_for::<2>(&app, &count).await;
    assert_eq!(statements_for::<20>(&app, &count).await, few);
    assert_eq!(few, [2, 6, 8, 16, 15]);
}
