//! The commands that end by themselves, through the real binary.

use std::cell::Cell;
use std::time::Duration;

use boxoffice::clock::Clock;
use boxoffice::db::{Db, Open, Tx};
use tokio::net::TcpSocket;

use super::column;
use crate::support::*;

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

async fn run(database: &Database, args: &[&str]) -> Ran {
    let mut command = boxoffice(database);
    let output = command.env("BOXOFFICE_LISTEN", "127.0.0.1:0").args(args).output();
    let output = tokio::time::timeout(Duration::from_secs(60), output).await;
    let output = output.unwrap_or_else(|_| panic!("{args:?} did not end")).unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

impl Ran {
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails_with(self, cause: &str) {
        let Ran { code, stdout, stderr } = self;
        assert_eq!((code, &*stdout, stderr.lines().count()), (2, "", 1), "{stderr}");
        assert!(stderr.contains(cause) && !stderr.contains("hunter2"), "{stderr}");
    }
}

async fn execute(db: &Db, sql: &'static str) {
    db.write("tamper", async move |tx: &mut Tx| tx.sql(sql).run().await).await.unwrap();
}

#[tokio::test]
async fn keys_are_created_listed_and_revoked() {
    let database = Database::new().await;
    run(&database, &["keys", "list"]).await.fails_with("--database-url");
    let create = ["keys", "create", "--name", "Front desk", "--role", "seller"];
    let printed = run(&database, &create).await.succeeds();
    let key = printed.strip_suffix('\n').unwrap();
    let server = Process::serve(&database, &[]).await;
    let me = server.get("/v1/me").by(key).await.is(200);
    assert_eq!([&me["name"], &me["role"]], ["Front desk", "seller"]);

    let listed = run(&database, &["keys", "list"]).await.succeeds();
    assert!(listed.contains(me.str("id")) && listed.contains("active") && !listed.contains(key));
    run(&database, &create).await.succeeds();
    run(&database, &["keys", "revoke", "Front desk"]).await.fails_with("2 keys match");
    run(&database, &["keys", "revoke", me.str("id")]).await.succeeds();
    server.get("/v1/me").by(key).await.is(401);
    run(&database, &["keys", "revoke", "Front desk"]).await.succeeds();
    assert!(!run(&database, &["keys", "list"]).await.succeeds().contains("active"));
}

#[tokio::test]
async fn audit_exits_with_1_for_a_broken_invariant_and_only_notes_a_debt() {
    let app = TestApp::start().await;
    let order = app.paid_order(&app.show().await, &[1]).await;
    let checked = format!("{} invariants checked", boxoffice::audit::invariants().count());
    assert_eq!(run(&app.database, &["audit"]).await.succeeds(), format!("{checked}, 0 broken\n"));

    order.post("refunds", json!({ "amount": 500 })).admin().await.is(201);
    for failure in [
        "UPDATE refunds SET method = 'stripe', status = 'failed', succeeded_at = NULL",
        "UPDATE allocations SET method = 'stripe', counted_at = NULL WHERE kind = 'refund'",
        "UPDATE orders SET balance = -500",
    ] {
        execute(&app.ctx.db, failure).await;
    }
    let note = format!("NOTE: {} is still owed 5.00 EUR after a failed refund", order.id);
    let printed = run(&app.database, &["audit"]).await.succeeds();
    assert_eq!(printed, format!("{note}\n{checked}, 0 broken\n"));

    execute(&app.ctx.db, "UPDATE orders SET promo_uses = 1").await;
    let broken = format!(
        "BROKEN: a paid order has the promo uses that it was given (1 rows)\n  {}",
        order.id
    );
    let Ran { code, stdout, .. } = run(&app.database, &["audit"]).await;
    assert_eq!((code, stdout), (1, format!("{broken}\n{note}\n{checked}, 1 broken\n")));
}

#[tokio::test]
async fn a_backup_made_during_sales_has_all_that_came_before_and_passes_the_audit() {
    let app = TestApp::start().await;
    if app.database.is_postgres() {
        skipped("a backup needs SQLite, so only the refusal is tested");
        return run(&app.database, &["backup", "copy.db"]).await.fails_with("pg_dump");
    }
    let show = app.show().await;
    let earlier = app.paid_order(&show, &[1]).await;
    let copied = Cell::new(false);
    let sell = async |seat| {
        while !copied.get() {
            let order = app.paid_order(&show, &[seat]).await;
            order.post("refunds", json!({ "all": true })).admin().await.is(201);
        }
    };
    let back_up = async {
        run(&app.database, &["backup", "copy.db"]).await.succeeds();
        copied.set(true);
    };
    tokio::join!(sell(2), sell(3), back_up);
    run(&app.database, &["backup", "copy.db"]).await.fails_with("copy.db");

    let copy = ["--database-url", "sqlite://copy.db"];
    run(&app.database, &["audit", copy[0], copy[1]]).await.succeeds();
    let restored = Process::serve(&app.database, &copy).await;
    assert_eq!(
        restored.get(&earlier.path).by(&earlier.token).await.json,
        earlier.read().await.json
    );
    assert_eq!(column(&restored.get("/v1/shows").await, "id"), [show]);
}

#[tokio::test]
async fn a_database_from_before_the_last_migration_opens_with_its_sales() {
    let before = TestApp::start().await;
    let show = before.show().await;
    let (order, cart) = (before.paid_order(&show, &[1]).await, before.cart(&show).await);
    cart.hold(&[2]).await.is(200);
    let sold = order.read().await.json;
    for undo in [
        "DROP INDEX seats_by_freeing",
        "ALTER TABLE seats DROP COLUMN freed_at",
        "DELETE FROM _sqlx_migrations WHERE version = 5",
    ] {
        execute(&before.ctx.db, undo).await;
    }

    let after = before.replica().await;
    assert_eq!(after.get(&order.path).admin().await.json, sold);
    assert!(after.states(&show).await.starts_with("sha"));
    after.delete(&cart.path).by(&cart.token).if_match("*").await.is(204);
    assert!(after.states(&show).await.starts_with("saa"));
    after.audit().await;
}

#[tokio::test]
async fn every_command_refuses_a_newer_database_and_leaves_it_alone() {
    let database = Database::new().await;
    let create = ["keys", "create", "--name", "Door", "--role", "door"];
    run(&database, &create).await.succeeds();
    let db = Db::open(&database.url, Open::Existing, 1, Clock::system()).await.unwrap();
    let from_the_future =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         SELECT 9999, 'newer', success, checksum, 0 FROM _sqlx_migrations LIMIT 1";
    execute(&db, from_the_future).await;
    let commands: [&[&str]; 7] = [
        &["serve"],
        &["serve", "--demo"],
        &create,
        &["keys", "list"],
        &["keys", "revoke", "Door"],
        &["audit"],
        &["backup", "copy.db"],
    ];
    for command in commands {
        run(&database, command).await.fails_with("a newer boxoffice");
    }
    let rows = "SELECT name FROM staff_keys WHERE revoked_at IS NULL
                UNION ALL SELECT name FROM secrets UNION ALL SELECT title FROM shows";
    assert_eq!(db.read().await.unwrap().sql(rows).column::<String>().await.unwrap(), ["Door"]);
    assert!(!database.folder.path().join("copy.db").exists());
}

#[tokio::test]
async fn a_wrong_setting_gives_one_line_with_no_secret_in_it() {
    let database = Database::new().await;
    // A port that is ours, and on which nothing listens.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let dead = socket.local_addr().unwrap();
    let faults = [
        (format!("--database-url postgres://box:hunter2@{dead}/box"), "cannot open the database"),
        ("--database-url postgres://box:hunter2@[/box".into(), "--database-url"),
        (format!("--database-url mysql://box:hunter2@{dead}/box"), "sqlite:// or postgres://"),
        ("--database-url sqlite://no/such/folder.db".into(), "--database-url"),
        ("--admin-key hunter2".into(), "16"),
        (format!("--listen {dead}"), "--listen"),
        ("--listen 8080".into(), "--listen"),
        ("--public-url tickets.example".into(), "--public-url"),
        ("--log-format xml".into(), "json"),
        (format!("--smtp-url smtp://box:hunter2@{dead}"), "--mail-from"),
        (format!("--smtp-url ftp://box:hunter2@{dead} --mail-from a@example.org"), "--smtp-url"),
        (
            format!(
                "--test-payments --stripe-secret-key sk_live_hunter2 --stripe-api-url http://{dead}"
            ),
            "live",
        ),
    ];
    for (flags, cause) in faults {
        let args: Vec<_> = ["serve"].into_iter().chain(flags.split(' ')).collect();
        run(&database, &args).await.fails_with(cause);
    }
}

#[tokio::test]
async fn every_flag_is_an_environment_variable_whose_secret_the_help_hides() {
    let database = Database::new().await;
    for args in [&["serve"][..], &["keys", "create"], &["audit"], &["backup"]] {
        let mut command = boxoffice(&database);
        for name in
            ["DATABASE_URL", "ADMIN_KEY", "STRIPE_SECRET_KEY", "STRIPE_WEBHOOK_SECRET", "SMTP_URL"]
        {
            command.env(format!("BOXOFFICE_{name}"), "hunter2");
        }
        let help =
            String::from_utf8(command.args(args).arg("-h").output().await.unwrap().stdout).unwrap();
        assert!(help.contains("--database-url") && !help.contains("hunter2"), "{help}");
        for line in help.lines().filter_map(|line| line.trim().strip_prefix("--")) {
            let flag = line.split(' ').next().unwrap().replace('-', "_").to_uppercase();
            assert!(help.contains(&format!("BOXOFFICE_{flag}")), "{flag}");
        }
    }
}
