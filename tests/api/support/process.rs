use std::net::SocketAddr;
use std::ops::Deref;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::{ADMIN_KEY, Api, Database, Value, eventually};

/// The real binary, with no settings but the database.
pub fn boxoffice(database: &Database) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boxoffice"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("BOXOFFICE_")) {
        command.env_remove(name);
    }
    command.env("BOXOFFICE_DATABASE_URL", &database.url).current_dir(database.folder.path());
    command.kill_on_drop(true);
    command
}

/// `boxoffice serve` as a process that can be killed, on the real clock.
pub struct Process {
    api: Api,
    pub child: Child,
    log: Arc<Mutex<Vec<String>>>,
}

impl Process {
    pub async fn serve(database: &Database, flags: &[&str]) -> Process {
        let mut command = boxoffice(database);
        command.env("BOXOFFICE_LISTEN", "127.0.0.1:0").env("BOXOFFICE_RATE_LIMIT", "0");
        command.args(["serve", "--log-format=json", "--admin-key", ADMIN_KEY]).args(flags);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut early = Vec::new();
        // From the log, because the greeting names `--public-url`, which may be anywhere.
        let address: SocketAddr = loop {
            let line = lines.next_line().await.unwrap().expect("the server did not start");
            let entry: Value = serde_json::from_str(&line).expect(&line);
            early.push(line);
            if entry["message"] == "listening" {
                break entry["address"].as_str().unwrap().parse().unwrap();
            }
        };
        let log = Arc::new(Mutex::new(early));
        let later = log.clone();
        tokio::spawn(async move {
            while let Ok(Some(line)) = lines.next_line().await {
                later.lock().unwrap().push(line);
            }
        });
        Process { api: Api::at(format!("http://{address}")), child, log }
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().join("\n")
    }

    /// Waits for a line that has `text`.
    pub async fn logged(&self, text: &str) -> Value {
        eventually(&format!("logged {text}"), async || self.log().contains(text)).await;
        serde_json::from_str(self.log().lines().find(|line| line.contains(text)).unwrap()).unwrap()
    }
}

impl Deref for Process {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}
