//! Keeps the README and the docs true.

use boxoffice::problem::Code;

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_error_page_lists_every_code_with_its_status() {
    let page = read("docs/errors.md");
    let rows = page.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let rows = rows.filter(|cells| cells.len() == 6 && cells[1].parse::<u16>().is_ok());
    let mut listed: Vec<_> = rows.map(|cells| format!("{} {}", cells[1], cells[2])).collect();
    let row = |code: &Code| format!("{} `{}`", code.status().as_u16(), code.name());
    let mut known: Vec<_> = Code::ALL.iter().map(row).collect();
    listed.sort();
    known.sort();
    assert_eq!(listed, known);
}

#[cfg(unix)]
#[tokio::test]
async fn the_readmes_tour_prints_what_it_says() {
    use crate::support::{Database, Process, skipped};

    // `cargo test` must need nothing installed. `.ci/run` makes sure of curl.
    if std::process::Command::new("curl").arg("--version").output().is_err() {
        return skipped("curl is not installed");
    }
    let readme = read("README.md");
    let section = readme.split_once("## A tour with curl").unwrap().1;
    let block = |kind: &str| {
        section.split_once(&format!("```{kind}\n")).unwrap().1.split_once("```").unwrap().0
    };
    let database = Database::new().await;
    let server = Process::serve(&database, &["--demo"]).await;
    assert!(block("sh").contains("http://127.0.0.1:8080"));
    let script = block("sh").replace("http://127.0.0.1:8080", &server.url);

    let mut shell = tokio::process::Command::new("sh");
    shell.args(["-ec", &script]).env("no_proxy", "*").current_dir(database.folder.path());
    let output = shell.output().await.unwrap();
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap().replace('\r', "");
    assert_eq!(printed, block("text"));
    for shown in ["207", "412", "idempotent-replayed: true"] {
        assert!(printed.contains(shown));
    }
}
