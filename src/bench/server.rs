//! A server of the rehearsal's own: this binary, as a process, on an empty database.

use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::api::{Api, failed};
use crate::audit;
use crate::clock::Clock;
use crate::context::settings::DatabaseSettings;
use crate::db::{Db, Open, Scratch};
use crate::problem::{Problem, Result};

pub struct OwnServer {
    database: Scratch,
    admin_key: String,
    connections: u32,
    /// Oldest first.
    processes: Vec<Child>,
}

impl OwnServer {
    pub async fn create(beside: &DatabaseSettings) -> Result<OwnServer> {
        Ok(OwnServer {
            database: Scratch::beside(beside.url(false)).await?,
            admin_key: crate::random::Random::system().secret(),
            connections: beside.database_connections,
            processes: Vec::new(),
        })
    }

    pub async fn start(&mut self) -> Result<Api> {
        Api::new(&self.start_another().await?, &self.admin_key)
    }

    pub fn can_have_replicas(&self) -> bool {
        self.database.url.starts_with("postgres")
    }

    /// Without warning. It is the leader, as it had the lease before any other had started.
    pub async fn kill_first(&mut self) -> Result<()> {
        self.processes.remove(0).kill().await.map_err(Problem::internal)
    }

    /// Returns its URL.
    pub async fn start_another(&mut self) -> Result<String> {
        let mut command = Command::new(std::env::current_exe().map_err(Problem::internal)?);
        // The operator's own settings could name a real mail server or Stripe account.
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("BOXOFFICE_") {
                command.env_remove(name);
            }
        }
        command
            .args([
                "serve",
                "--listen=127.0.0.1:0",
                "--test-payments",
                "--rate-limit=0",
                "--log-level=warn",
            ])
            .arg(format!("--database-connections={}", self.connections))
            .env("BOXOFFICE_DATABASE_URL", &self.database.url)
            .env("BOXOFFICE_ADMIN_KEY", &self.admin_key)
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        let mut process = command.spawn().map_err(Problem::internal)?;
        let stdout = process.stdout.as_mut().ok_or_else(|| Problem::internal("no output"))?;
        let greeting =
            BufReader::new(stdout).lines().next_line().await.map_err(Problem::internal)?;
        let url = greeting.as_deref().and_then(|line| line.rsplit(' ').next());
        self.processes.push(process);
        url.map(String::from).ok_or_else(|| failed("the server did not start"))
    }

    /// Only Linux says.
    pub fn peak_megabytes(&self) -> Option<u64> {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.processes.first()?.id()?))
                .ok()?;
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
        Some(kibibytes.trim().parse::<u64>().ok()? * 1024 / 1_000_000)
    }

    pub async fn audit(&self) -> Result<Vec<String>> {
        let db = Db::open(&self.database.url, Open::Existing, 1, Clock::system()).await?;
        let violations = audit::run(&db).await;
        db.close().await;
        Ok(violations?.iter().map(ToString::to_string).collect())
    }

    pub async fn remove(self) -> Result<()> {
        for mut process in self.processes {
            process.kill().await.map_err(Problem::internal)?;
        }
        self.database.remove().await
    }
}
