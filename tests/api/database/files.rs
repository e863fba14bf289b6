use boxoffice::clock::Clock;
use boxoffice::db::{Db, Open, Tx};
use tempfile::TempDir;
use tokio::process::Command;

use crate::support::*;

#[tokio::test]
async fn sqlite_asks_the_drive_to_empty_its_cache() {
    let folder = TempDir::new().unwrap();
    let url = format!("sqlite://{}/test.db", folder.path().display());
    let db = Db::open(&url, Open::AndMigrate, 1, Clock::system()).await.unwrap();
    let ask = async |tx: &mut Tx| tx.sql("PRAGMA fullfsync").value::<i64>().await;
    assert_eq!(db.write("test", ask).await.unwrap(), Some(1));
}

#[tokio::test]
async fn a_checkout_for_windows_leaves_the_migrations_as_they_are() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    if !root.join(".git").exists() {
        return skipped("it needs a git checkout");
    }
    let mut git = Command::new("git");
    git.args(["-c", "core.autocrlf=true", "cat-file", "--filters", "--path=migrations/any.sql"]);
    let output = git.arg("HEAD:Cargo.toml").current_dir(root).output().await.unwrap();
    assert!(output.stdout.contains(&b'\n') && !output.stdout.contains(&b'\r'), "{output:?}");
}
