//! `boxoffice doctor`, on set-ups that are right and wrong.

use boxoffice::clock::Clock;
use boxoffice::context::settings::Settings;
use clap::Parser;

use crate::support::stripe::Op;
use crate::support::*;

async fn doctor(database: &Database, flags: &[String]) -> (i32, Vec<String>) {
    let output = boxoffice(database).arg("doctor").args(flags).output().await.unwrap();
    let lines = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
    (output.status.code().unwrap(), lines)
}

/// The one line that is a fault.
async fn fault(app: &TestApp, changes: &[&str]) -> String {
    let (code, mut lines) = doctor(&app.database, &app.flags_with(changes)).await;
    assert!(!lines.concat().contains("hunter2"), "{lines:#?}");
    lines.retain(|line| line.starts_with("FAULT"));
    assert_eq!((code, lines.len()), (1, 1), "{changes:?}: {lines:#?}");
    lines.remove(0)
}

#[tokio::test]
async fn a_sound_set_up_gets_a_line_each_a_mail_and_an_expired_session() {
    let (app, stripe, inbox) = TestApp::with_providers(Database::new().await).await;
    stripe.turn_on_managed_payments();
    let (code, lines) = doctor(&app.database, &app.flags_with(&["--mail-to=me@example.org"])).await;
    let subjects: Vec<_> = lines.iter().map(|line| line[7..17].trim()).collect();
    assert_eq!(subjects, ["database", "durability", "clock", "public URL", "mail", "Stripe"]);
    assert_eq!(code, 0, "{lines:#?}");
    assert_eq!(inbox.only("Your box office can send mail").to, ["me@example.org"]);
    assert_eq!(Vec::from_iter(stripe.sessions().iter().map(|it| &it["status"])), ["expired"]);
    assert_eq!(stripe.ledger(), (vec![], vec![]));
}

#[tokio::test]
async fn each_mistake_is_one_fault_with_its_remedy() {
    let (app, stripe, inbox) = TestApp::with_providers(Database::new().await).await;
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let closed = socket.local_addr().unwrap();
    for (mistake, remedy) in [
        (format!("--database-url=postgres://box:hunter2@{closed}/box"), "check --database-url"),
        ("--database-url=sqlite:///no/such/folder/box.db".into(), "--database-url"),
        ("--public-url=http://tickets.example.org".into(), "use https://"),
        (format!("--smtp-url=smtp://box:hunter2@{closed}"), "check the host and port"),
        (
            format!("--smtp-url={}", inbox.url.replace("//", "//box:hunter2@")),
            "offers no encrypted login",
        ),
        ("--stripe-secret-key=sk_test_hunter2".into(), "refuses --stripe-secret-key"),
        ("--stripe-webhook-secret=we_hunter2".into(), "its whsec_"),
        (format!("--stripe-api-url=http://{closed}"), "that this machine reaches"),
    ] {
        let line = fault(&app, &[&mistake]).await;
        assert!(line.contains(remedy), "{line}");
    }
    for (op, permission) in [(Op::Open, "Checkout Sessions"), (Op::Refund, "Charges and Refunds")] {
        stripe.forbid(&[op]);
        let line = fault(&app, &[]).await;
        assert!(line.contains(permission) && line.ends_with("key in Stripe's dashboard"), "{line}");
    }
    stripe.forbid(&[]);
    inbox.refuse_with(Some(550));
    assert!(fault(&app, &["--mail-to=me@example.org"]).await.contains("check --mail-to"));
}

#[tokio::test]
async fn a_database_that_is_not_there_yet_is_fine_and_is_not_made() {
    let database = Database::new().await;
    let (code, lines) = doctor(&database, &[]).await;
    assert!(code == 0 && lines[0].contains("to be created"), "{lines:#?}");
    assert_eq!(doctor(&database, &[]).await.1[0], lines[0]);
    assert_eq!(database.folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_clock_that_is_out_and_commits_that_are_not_durable_are_faults() {
    let Some(database) = Database::postgres().await else { return };
    let url = format!("--database-url={}&options[synchronous_commit]=off", database.url);
    let (settings, mut said) = (Settings::parse_from(["doctor", &url]), String::new());
    let behind = Clock::stopped_at(Clock::system().now().plus_seconds(-60));
    assert!(!boxoffice::doctor::run(&settings, None, &behind, |line| said += &line).await);
    assert!(said.contains("synchronous_commit is off"), "{said}");
    assert!(said.contains("behind the database's; run NTP"), "{said}");
}

#[tokio::test]
#[ignore = "calls Stripe, with the test-mode key in TEST_STRIPE_KEY"]
async fn stripes_test_mode_takes_the_calls_of_a_sale() {
    let key = std::env::var("TEST_STRIPE_KEY").expect("TEST_STRIPE_KEY is not set");
    assert!(key.starts_with("sk_test_") || key.starts_with("rk_test_"), "give a test-mode key");
    let database = Database::new().await;
    let mut command = boxoffice(&database);
    command.env("BOXOFFICE_STRIPE_SECRET_KEY", key).args(["doctor", "--public-url", PUBLIC_URL]);
    let said = String::from_utf8(command.output().await.unwrap().stdout).unwrap();
    assert!(said.contains("opened and expired a session in test mode"), "{said}");
}
