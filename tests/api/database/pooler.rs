//! Behind the PgBouncer whose program is named in `TEST_PGBOUNCER`.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Stdio;

use tokio::process::{Child, Command};

use crate::support::*;

/// Listens on a socket in the database's folder. Returns the flag that leads there.
async fn pgbouncer(database: &Database, mode: &str) -> Option<(Child, String)> {
    let Ok(program) = std::env::var("TEST_PGBOUNCER") else {
        skipped("it needs TEST_PGBOUNCER");
        return None;
    };
    let (url, folder) = (url::Url::parse(&database.url).unwrap(), database.folder.path());
    let schema = url.query_pairs().find(|(name, _)| name == "application_name").unwrap().1;
    let (host, port) = (url.host_str().unwrap(), url.port().unwrap_or(5432));
    let password = url.password().map_or(String::new(), |password| format!("password={password}"));
    let (name, user, path) = (&url.path()[1..], url.username(), folder.display());
    let settings = format!(
        "[databases]
         pooled = host={host} port={port} dbname={name} user={user} {password} \
           connect_query='SET search_path = {schema}'
         [pgbouncer]
         unix_socket_dir = {path}
         auth_type = any
         ; The default would forget the schema.
         server_reset_query = DEALLOCATE ALL
         pool_mode = {mode}"
    );
    std::fs::write(folder.join("pgbouncer.ini"), settings).unwrap();
    std::fs::set_permissions(folder, Permissions::from_mode(0o777)).unwrap();
    let mut command = Command::new(program);
    // It refuses to run as root.
    command.args((folder.metadata().unwrap().uid() == 0).then_some("--user=nobody"));
    command.arg(folder.join("pgbouncer.ini")).stderr(Stdio::null()).kill_on_drop(true);
    let child = command.spawn().unwrap();
    eventually("listened", async || folder.join(".s.PGSQL.6432").exists()).await;
    Some((child, format!("--database-url=postgres://{user}@localhost:6432/pooled?host={path}")))
}

#[tokio::test]
async fn session_mode_sells() {
    let Some(database) = Database::postgres().await else { return };
    let Some((_pooler, flag)) = pgbouncer(&database, "session").await else { return };
    let server = Process::serve(&database, &[&flag, "--test-payments"]).await;
    let order = server.paid_order(&server.show().await, &[1]).await;
    assert_eq!(order.read().await["status"], "paid");
}

#[tokio::test]
async fn transaction_mode_is_refused_with_one_line_of_advice() {
    let Some(database) = Database::postgres().await else { return };
    let Some((_pooler, flag)) = pgbouncer(&database, "transaction").await else { return };
    let serve = boxoffice(&database).args(["serve", "--listen=127.0.0.1:0", &flag]).output();
    let output = tokio::time::timeout(PATIENCE, serve).await.unwrap().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), said.lines().count()), (Some(2), 1), "{said}");
    assert!(said.contains("pool_mode to session"), "{said}");
}
