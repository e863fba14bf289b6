use crate::support::*;

const SMALL: [&str; 5] = ["bench", "--json", "--seconds=1", "--connections=4", "--watchers=5"];

#[tokio::test]
async fn the_rehearsal_runs_on_a_server_of_its_own_and_leaves_nothing() {
    let database = Database::new().await;
    let run = boxoffice(&database)
        .args(SMALL)
        .args(["--seats=2000", "--scenario=purchases,fight,watch,standing"])
        .output()
        .await;
    let run = run.unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    let report: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(report["faults"], json!([]));
    let runs = report["runs"].as_array().unwrap();
    assert_eq!(runs.len(), 4);
    assert!(runs.iter().all(|run| run["count"].as_u64() > Some(0)), "{report}");
    assert_eq!(std::fs::read_dir(database.folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn buyers_can_arrive_at_a_rate() {
    let database = Database::new().await;
    let options = ["--seats=2000", "--scenario=purchases", "--arrivals=10"];
    let run = boxoffice(&database).args(SMALL).args(options).output().await.unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    let report: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(report["faults"], json!([]));
    assert!((1..=10).contains(&report["runs"][0]["count"].as_u64().unwrap()), "{report}");
    assert!(report["runs"][0]["arrived_per_second"].is_number(), "{report}");
}

#[tokio::test]
async fn the_rehearsal_drives_a_running_server_and_says_what_that_needs() {
    let database = Database::new().await;
    let rehearse = async |server: &Process, scenarios: &str| {
        let target = [
            "--url",
            &server.url,
            "--admin-key",
            ADMIN_KEY,
            "--seats=2000",
            "--scenario",
            scenarios,
        ];
        boxoffice(&database).args(SMALL).args(target).output().await.unwrap()
    };
    let server = Process::serve(&database, &[]).await;
    assert!(rehearse(&server, "best,availability").await.status.success());
    assert_eq!(server.get("/v1/shows?status=on_sale").await["items"], json!([]));

    let limited = Process::serve(&database, &["--rate-limit=1"]).await;
    let refused = rehearse(&limited, "holds").await;
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("--rate-limit 0"));
}

#[tokio::test]
async fn a_small_on_sale_sells_out_in_turn_and_on_postgres_outlives_its_leader() {
    let database = Database::new().await;
    let options = ["--seats=200", "--crowd=100", "--scenario=on-sale"];
    let run = boxoffice(&database).args(SMALL).args(options).output().await.unwrap();
    assert!(run.status.success(), "{run:?}");

    let report: Value = serde_json::from_slice(&run.stdout).unwrap();
    let (draw, sale) = (&report["on_sale"]["draw"], &report["on_sale"]["sell_out"]);
    assert_eq!(
        (&report["faults"], &draw["drawn"], &sale["sold"]),
        (&json!([]), &json!(1000), &json!(200))
    );
    assert_eq!(sale["leader_killed"], database.is_postgres());
}
