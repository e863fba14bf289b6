//! An empty database beside a real one, on the same disk or server, for rehearsals.

use std::path::Path;

use sqlx::AssertSqlSafe;
use sqlx::sqlite::SqliteConnectOptions;
use tempfile::TempDir;

use super::deadline::{BULK_ANSWER, within};
use super::error::{cannot_open, unknown_kind};
use super::postgres;
use crate::problem::{Problem, Result};

pub struct Scratch {
    pub url: String,
    place: Place,
}

enum Place {
    Folder(TempDir),
    Schema { server: String, name: String },
}

impl Scratch {
    /// Nothing in the database that `url` names is read or written.
    pub async fn beside(url: &str) -> Result<Scratch> {
        if url.starts_with("sqlite:") {
            let options: SqliteConnectOptions = url.parse().map_err(cannot_open)?;
            let parent = options.get_filename().parent().filter(|path| *path != Path::new(""));
            let folder =
                TempDir::with_prefix_in("boxoffice-scratch-", parent.unwrap_or(Path::new(".")))
                    .map_err(|error| cannot_open(error.into()))?;
            let url = format!("sqlite://{}", folder.path().join("scratch.db").display());
            return Ok(Scratch { url, place: Place::Folder(folder) });
        }
        let mut scratch = url::Url::parse(url).map_err(|_| unknown_kind())?;
        let name = crate::random::Random::system().id("scratch");
        execute(url, format!("CREATE SCHEMA {name}")).await?;
        scratch.query_pairs_mut().append_pair("options[search_path]", &name);
        Ok(Scratch { url: scratch.into(), place: Place::Schema { server: url.to_owned(), name } })
    }

    pub async fn remove(self) -> Result<()> {
        match self.place {
            Place::Folder(folder) => folder.close().map_err(Problem::internal),
            Place::Schema { server, name } => {
                execute(&server, format!("DROP SCHEMA {name} CASCADE")).await
            }
        }
    }
}

async fn execute(server: &str, sql: String) -> Result<()> {
    let mut conn = postgres::connect(server).await?;
    within(BULK_ANSWER, sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut conn)).await?;
    Ok(())
}
