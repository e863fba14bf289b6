//! `boxoffice serve`, from its greeting to its shutdown.

#![cfg(unix)]

use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::{Child, ChildStdout, Command};

use super::column;
use crate::support::*;

/// A server set up by environment variables alone, whose output is kept.
struct Server {
    api: Api,
    child: Child,
    stdout: BufReader<ChildStdout>,
    log: tempfile::NamedTempFile,
}

impl Server {
    async fn start(database: &Database, settings: &[(&str, &str)]) -> Server {
        let (mut command, log) = (boxoffice(database), tempfile::NamedTempFile::new().unwrap());
        command.arg("serve").env("BOXOFFICE_LISTEN", "127.0.0.1:0");
        command.envs(settings.iter().map(|(name, value)| (format!("BOXOFFICE_{name}"), value)));
        let mut child =
            command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let (mut stdout, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut line).await.unwrap();
        let url = line.split_whitespace().last().expect("the server did not start");
        Server { api: Api::at(url.trim_end_matches('/').to_owned()), child, stdout, log }
    }

    async fn printed_key(&mut self) -> String {
        let mut lines = (&mut self.stdout).lines();
        loop {
            let line = lines.next_line().await.unwrap().unwrap();
            assert!(!line.starts_with("API:"), "no key was printed");
            if let Some((_, key)) = line.split_once("/staff#key=") {
                return key.to_owned();
            }
        }
    }

    async fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.child.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
    }

    /// The rest of standard output, and the log.
    async fn ended(mut self) -> (String, String) {
        let mut stdout = String::new();
        self.stdout.read_to_string(&mut stdout).await.unwrap();
        assert!(self.child.wait().await.unwrap().success());
        (stdout, std::fs::read_to_string(self.log.path()).unwrap())
    }

    async fn stop(self) -> (String, String) {
        self.terminate().await;
        self.ended().await
    }
}

#[tokio::test]
async fn only_the_first_start_prints_an_admin_key() {
    let database = Database::new().await;
    let mut first = Server::start(&database, &[]).await;
    let key = first.printed_key().await;
    let (greeting, log) = first.stop().await;
    assert!(greeting.contains("No mail will be sent") && !log.contains(&key));

    let second = Server::start(&database, &[]).await;
    assert_eq!(second.api.get("/v1/me").by(&key).await["role"], "admin");
    assert!(!second.stop().await.0.contains("bo_"));
}

#[tokio::test]
async fn the_log_has_a_line_for_each_request_and_no_secrets() {
    let database = Database::new().await;
    let settings = [
        ("ADMIN_KEY", ADMIN_KEY),
        ("TEST_PAYMENTS", "true"),
        ("LOG_LEVEL", "trace"),
        ("LOG_FORMAT", "json"),
    ];
    let server = Server::start(&database, &settings).await;
    let api = &server.api;
    let seller = api.staff_key("seller").await;
    let order = api.paid_order(&api.show().await, &[1]).await;
    let link = api.get(format!("{}/link", order.path)).by(&seller).await.is(200);
    let paid = api.get(&order.path).by(link.str("token")).await.is(200);
    api.get("/v1/orders?q=ada@example.org")
        .by("a-mistyped-key")
        .header("x-request-id", "r-1")
        .await
        .is(401);

    let (greeting, log) = server.stop().await;
    let code = paid["tickets"][0]["code"].as_str().unwrap();
    for secret in
        [ADMIN_KEY, &seller, &order.token, link.str("token"), code, "a-mistyped-key", "ada@"]
    {
        assert!(!log.contains(secret) && !greeting.contains(secret), "{secret}");
    }
    assert!(!greeting.contains("bo_"), "a server that is given an admin key makes none");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let refused = lines.iter().find(|line| line["status"] == 401).unwrap();
    assert_eq!(refused["route"], "/v1/orders");
    assert!(refused.to_string().contains("r-1"));
}

#[tokio::test]
async fn sigterm_ends_streams_and_answers_the_request_in_flight() {
    let database = Database::new().await;
    let server = Server::start(&database, &[("ADMIN_KEY", ADMIN_KEY)]).await;
    let show = server.api.show().await;
    let stream =
        server.api.get(format!("/v1/shows/{show}/availability/stream")).0.send().await.unwrap();
    let body = json!({ "show_id": show }).to_string();
    let head = format!(
        "POST /v1/carts HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\n\
         Expect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let address = server.api.url.trim_start_matches("http://");
    let (mut client, mut answer) =
        (BufReader::new(TcpStream::connect(address).await.unwrap()), String::new());
    client.write_all(head.as_bytes()).await.unwrap();
    client.read_line(&mut answer).await.unwrap();
    assert!(answer.contains("100 Continue"));

    server.terminate().await;
    // The stream's clean end shows that the shutdown has begun.
    stream.text().await.unwrap();
    client.write_all(body.as_bytes()).await.unwrap();
    client.read_to_string(&mut answer).await.unwrap();
    assert!(answer.contains("201 Created"), "{answer}");
    server.ended().await;
}

#[tokio::test]
async fn a_second_demo_start_keeps_the_shows_and_their_sales() {
    let database = Database::new().await;
    let first = Server::start(&database, &[("DEMO", "true")]).await;
    let shows = column(&first.api.get("/v1/shows").await, "id");
    let show = shows[0].as_str().unwrap();
    assert!(shows.len() >= 3);
    first.api.paid_order(show, &[5]).await;
    first.stop().await;

    let mut second = Server::start(&database, &[("DEMO", "true")]).await;
    let key = second.printed_key().await;
    assert_eq!(column(&second.api.get("/v1/shows").by(&key).await.is(200), "id"), shows);
    let seats = second.api.get(format!("/v1/shows/{show}/availability")).await;
    assert!(seats["sold"] == 1 && seats["available"].as_i64().unwrap() > 300);
}

#[tokio::test]
async fn the_demo_has_shows_ahead_years_later() {
    let app = TestApp::start().await;
    boxoffice::demo::stock(&app.ctx).await.unwrap();
    let season = column(&app.get("/v1/shows").await, "title");
    app.advance_seconds(3 * 365 * 86_400);
    boxoffice::demo::stock(&app.ctx).await.unwrap();
    let ahead = app.get(format!("/v1/shows?from={}", app.ctx.db.clock.now().timestamp())).await;
    assert_eq!(column(&ahead, "title"), season);
    app.paid_order(ahead["items"][0]["id"].as_str().unwrap(), &[5]).await;
}
