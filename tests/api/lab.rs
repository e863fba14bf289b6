//! `boxoffice lab`, through the real binary. The Redis parts run when `TEST_REDIS_URL` is set.

use std::process::{Output, Stdio};

use boxoffice::db::Session;
use tokio::process::Command;

use crate::support::{Database, Value, boxoffice, skipped};

/// Keys are told apart only by a random name, so a test that counts them must be alone in Redis.
static REDIS: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

fn redis_url() -> Option<String> {
    std::env::var("TEST_REDIS_URL").ok().filter(|url| !url.is_empty())
}

/// Three databases of one server vote as three servers would.
fn three_voters(url: &str) -> String {
    let url = url::Url::parse(url).unwrap();
    let voters = ["/0", "/1", "/2"].map(|number| url.join(number).unwrap());
    voters.map(|voter| format!("--redis-url {voter}")).join(" ")
}

fn lab(database: &Database, words: &str) -> Command {
    let mut command = boxoffice(database);
    command.arg("lab").args(words.split_whitespace());
    command
}

async fn tables(database: &Database) -> Vec<String> {
    let mut session = Session::open(&database.url, "").await.unwrap();
    let sql = if database.is_postgres() {
        "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()"
    } else {
        "SELECT name FROM sqlite_schema WHERE type = 'table'"
    };
    session.sql(sql).column().await.unwrap()
}

async fn lab_keys(url: &str) -> Vec<String> {
    let client = redis::Client::open(url).unwrap();
    let config =
        redis::AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
    let mut server = client.get_multiplexed_async_connection_with_config(&config).await.unwrap();
    let mut keys: Vec<String> =
        redis::cmd("KEYS").arg("boxoffice_lab_*").query_async(&mut server).await.unwrap();
    keys.sort();
    keys
}

/// Runs an experiment that must succeed and leave no table.
async fn result(database: &Database, words: &str) -> Value {
    let output = lab(database, words).arg("--json").output().await.unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(tables(database).await, [""; 0]);
    serde_json::from_slice(&output.stdout).unwrap()
}

/// One figure from each act.
async fn staged(database: &Database, words: &str, figure: &str) -> Vec<i64> {
    let play = result(database, words).await;
    assert!(play["shown"] == true && play["cured"] == true, "{play:#}");
    let acts = play["acts"].as_array().unwrap();
    acts.iter().map(|act| act["figures"][figure].as_i64().unwrap()).collect()
}

fn refusal(output: Output) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
    message
}

fn assert_only_unguarded_oversells(result: &Value, count: usize) {
    let runs = result["runs"].as_array().unwrap();
    assert_eq!(runs.len(), count);
    for run in runs {
        let fields: Vec<_> = run.as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(
            fields.join(" "),
            "strategy clients seats booked per_second p50_ms p99_ms retries deadlocks oversold"
        );
        assert!(run["booked"].as_u64().unwrap() > 0, "{run}");
        assert_eq!(run["oversold"] != 0, run["strategy"] == "unguarded", "{run}");
        assert_eq!(run["deadlocks"], 0, "{run}");
    }
}

/// In a hall of six, any two requests share some seats, and often not all.
const CROWDED: &str = "seats --clients 8 --seats 6 --seconds 0.3";

#[tokio::test]
async fn only_the_unguarded_strategy_oversells() {
    let database = Database::new().await;
    let result = result(&database, &format!("{CROWDED} --chart chart.svg")).await;
    assert_only_unguarded_oversells(&result, 6);
    let chart = std::fs::read_to_string(database.folder.path().join("chart.svg")).unwrap();
    assert!(chart.starts_with("<svg") && chart.contains(">version-cas-backoff<"), "{chart}");
}

#[tokio::test]
async fn redis_guards_seats_alone_and_by_majority_and_keeps_no_keys() {
    let Some(url) = redis_url() else { return skipped("TEST_REDIS_URL is not set") };
    let (database, _alone) = (Database::new().await, REDIS.lock().await);
    let before = lab_keys(&url).await;
    let one = format!("{CROWDED} --strategy redis-lock,redis-watch --redis-url {url}");
    assert_only_unguarded_oversells(&result(&database, &one).await, 2);
    let three = format!("{CROWDED} --strategy redis-lock {}", three_voters(&url));
    assert_only_unguarded_oversells(&result(&database, &three).await, 1);
    assert_eq!(lab_keys(&url).await, before);
}

#[tokio::test]
async fn without_a_database_it_uses_a_temporary_file_and_says_what_is_missing() {
    let database = Database::new().await;
    let mut command = lab(&database, "seats --seconds 0.01 --seats 4 --clients 2");
    command.env_remove("BOXOFFICE_DATABASE_URL").env("TMPDIR", database.folder.path());
    let text = String::from_utf8(command.output().await.unwrap().stdout).unwrap();
    for words in ["temporary SQLite", "state-cas", "need PostgreSQL", "need Redis"] {
        assert!(text.contains(words), "{text}");
    }
    assert_eq!(database.folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_version_check_saves_the_lost_update() {
    assert_eq!(staged(&Database::new().await, "lost-update", "stored").await, [98, 94]);
}

#[tokio::test]
async fn insert_if_absent_stops_the_phantom() {
    assert_eq!(staged(&Database::new().await, "phantom", "charges").await, [2, 1]);
}

#[tokio::test]
async fn backoff_calms_the_retry_storm() {
    let attempts = staged(&Database::new().await, "retry-storm", "attempts").await;
    assert!(attempts[0] > attempts[1] && attempts[1] > attempts[2], "{attempts:?}");
    assert_eq!(attempts[2], 50);
}

#[tokio::test]
async fn the_hazards_of_overlapping_writers_show_and_are_cured() {
    let database = Database::new().await;
    if !database.is_postgres() {
        skipped("staging these needs PostgreSQL, so only the refusal is tested");
    }
    for (hazard, figure, expected) in [
        ("deadlock", "deadlocks", [1, 0]),
        ("convoy", "queued", [8, 0]),
        ("late-commit", "seen", [1, 2]),
    ] {
        if database.is_postgres() {
            assert_eq!(staged(&database, hazard, figure).await, expected);
        } else {
            let message = refusal(lab(&database, hazard).output().await.unwrap());
            assert!(message.contains("needs PostgreSQL"), "{message}");
        }
    }
}

#[tokio::test]
async fn a_token_fences_off_the_paused_holder() {
    let Some(url) = redis_url() else { return skipped("TEST_REDIS_URL is not set") };
    let (database, _alone) = (Database::new().await, REDIS.lock().await);
    let before = lab_keys(&url).await;
    assert_eq!(staged(&database, &format!("fencing --redis-url {url}"), "promises").await, [2, 1]);
    assert_eq!(lab_keys(&url).await, before);
}

#[tokio::test]
async fn a_refusal_says_what_to_do_and_hides_passwords() {
    let database = Database::new().await;
    // Bound but not listening: the port stays ours, and refuses connections.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let server = format!("ada:hunter2@{}", closed.local_addr().unwrap());
    for (words, advice) in [
        ("fencing".to_owned(), "add --redis-url"),
        ("seats --strategy redis-lock".to_owned(), "add --redis-url"),
        (format!("seats --redis-url redis://{server}"), "check --redis-url"),
        (format!("seats --redis-url {server}"), "must look like redis://"),
        (format!("seats --redis-url redis://{server},redis://{server}"), "given twice"),
        (format!("phantom --database-url postgres://{server}/x"), "check --database-url"),
        (format!("phantom --database-url mysql://{server}/x"), "must start with"),
    ] {
        let message = refusal(lab(&database, &words).output().await.unwrap());
        assert!(message.contains(advice) && !message.contains("hunter2"), "{message}");
    }
}

#[tokio::test]
async fn an_error_leaves_no_table() {
    let database = Database::new().await;
    let words = "seats --strategy version-cas --seconds 0.01 --seats 4 --chart missing/chart.svg";
    let message = refusal(lab(&database, words).output().await.unwrap());
    assert!(message.contains("cannot write missing/chart.svg"), "{message}");
    assert_eq!(tables(&database).await, [""; 0]);
}

#[cfg(unix)]
#[tokio::test]
async fn an_interrupt_leaves_only_the_tables_that_were_there() {
    let database = Database::new().await;
    let mut session = Session::open(&database.url, "seats").await.unwrap();
    session.sql("CREATE TABLE {table} (id BIGINT)").run().await.unwrap();
    let mut command = lab(&database, "seats --seconds 600 --clients 4");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while tables(&database).await.len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
    }
    let interrupt = format!("kill -INT {}", child.id().unwrap());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().await.unwrap().success());
    assert_eq!(child.wait().await.unwrap().code(), Some(130));
    assert_eq!(tables(&database).await, ["seats"]);
}
