//! Connections that swallow what is sent and never fail, as after a failover or a NAT timeout.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use boxoffice::clock::Clock;
use tokio::io::{copy, copy_bidirectional, sink};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::support::*;

struct Proxy {
    flag: String,
    accepted: Arc<AtomicUsize>,
    /// Connections are numbered, and those below this are silent.
    silent_below: watch::Sender<usize>,
    /// It hangs up on new ones below this.
    turned_away_below: Arc<AtomicUsize>,
}

impl Proxy {
    async fn before(database: &Database) -> Proxy {
        let (listener, url, target) = database.detour().await;
        let (accepted, (silent_below, watcher)) =
            (Arc::<AtomicUsize>::default(), watch::channel(0));
        let turned_away_below = Arc::<AtomicUsize>::default();
        let (counter, first_let_in) = (accepted.clone(), turned_away_below.clone());
        tokio::spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let (number, mut watcher) = (counter.fetch_add(1, SeqCst), watcher.clone());
                if number < first_let_in.load(SeqCst) {
                    continue;
                }
                let mut server = TcpStream::connect(&target[..]).await.unwrap();
                tokio::spawn(async move {
                    tokio::select! { biased;
                        _ = watcher.wait_for(|&limit| number < limit) => {}
                        _ = copy_bidirectional(&mut client, &mut server) => return,
                    }
                    let _ = copy(&mut client, &mut sink()).await;
                });
            }
        });
        Proxy { flag: format!("--database-url={url}"), accepted, silent_below, turned_away_below }
    }
}

async fn server_with_a_full_pool(database: &Database) -> (Process, Proxy, String) {
    let proxy = Proxy::before(database).await;
    let flags = [&proxy.flag, "--test-payments", "--database-connections=8"];
    let server = Process::serve(database, &flags).await;
    let show = server.show().await;
    futures_util::future::join_all((1..=20).map(async |seat| server.order(&show, &[seat]).await))
        .await;
    (server, proxy, show)
}

#[tokio::test]
async fn when_the_open_connections_go_silent_requests_get_503_and_then_sales_go_on() {
    let Some(database) = Database::postgres().await else { return };
    let (server, proxy, show) = server_with_a_full_pool(&database).await;
    let cart = server.cart(&show).await;
    proxy.silent_below.send_replace(proxy.accepted.load(SeqCst));

    let calls = || {
        let open_cart = server.post("/v1/carts", json!({ "show_id": show }));
        [open_cart, cart.hold(&[21]), server.get("/v1/shows"), server.get("/readyz")]
    };
    let all_pass = async || {
        let answers = at_once(calls()).await;
        assert!(answers.iter().all(|answer| answer.status < 300 || answer.status == 503));
        answers.iter().all(|answer| answer.status < 300)
    };
    eventually("recovered", all_pass).await;
    server.paid_order(&show, &[22]).await;
    database.audit(Clock::system()).await;
}

#[tokio::test]
async fn while_all_is_silent_the_server_says_so_and_can_be_stopped() {
    let Some(database) = Database::postgres().await else { return };
    let (mut server, proxy, _) = server_with_a_full_pool(&database).await;
    proxy.silent_below.send_replace(usize::MAX);
    eventually("unready", async || server.get("/readyz").await.status == 503).await;

    let id = server.child.id().unwrap().to_string();
    assert!(std::process::Command::new("kill").args(["-TERM", &id]).status().unwrap().success());
    assert!(timeout(PATIENCE, server.child.wait()).await.unwrap().unwrap().success());
}

#[tokio::test]
async fn a_trip_that_never_ends_holds_up_no_other_shows_batch() {
    let app = TestApp::start().await;
    let batch = app.ctx.db.batch(|_, show: String, questions: Vec<()>| async move {
        if show == "stuck" {
            std::future::pending::<()>().await;
        }
        Ok(questions.into_iter().map(Ok).collect())
    });
    tokio::select! { biased;
        _ = batch.ask("stuck", ()) => unreachable!(),
        answer = timeout(PATIENCE, batch.ask("other", ())) => answer.unwrap().unwrap(),
    }
}

#[tokio::test]
async fn a_request_outwaits_a_proxy_that_hangs_up_during_a_failover() {
    let Some(database) = Database::postgres().await else { return };
    let proxy = Proxy::before(&database).await;
    let app = TestApp::on(database.into(), vec![proxy.flag], Clock::stopped_at(START)).await;
    // Until the pool has none to spare.
    let (opened, mut in_use) = (proxy.accepted.load(SeqCst), Vec::new());
    while proxy.accepted.load(SeqCst) == opened {
        in_use.push(app.ctx.db.read().await.unwrap());
    }
    proxy.turned_away_below.store(proxy.accepted.load(SeqCst) + 3, SeqCst);
    app.get("/v1/productions").await.is(200);
    assert!(proxy.accepted.load(SeqCst) > proxy.turned_away_below.load(SeqCst));
}
