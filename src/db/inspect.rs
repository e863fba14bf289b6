//! How a database is set up, found without creating or changing anything in it.

use std::path::{Path, PathBuf};

use sqlx::{ConnectOptions, PgConnection, Row};

use super::conn::Conn;
use super::deadline::{ANSWER, within};
use super::error::{POOLER_ADVICE, cannot_open};
use super::kind::Kind;
use super::link::Link;
use super::schema::Schema;
use super::{postgres, sqlite};
use crate::clock::{Clock, Time};
use crate::problem::{Code, Result};

pub enum Setup {
    Sqlite(SqliteFile),
    Postgres(PostgresServer),
}

pub struct SqliteFile {
    pub path: PathBuf,
    pub medium: Medium,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Disk,
    Memory,
    Network,
}

#[derive(Clone, Default, sqlx::FromRow)]
pub struct PostgresServer {
    pub version: String,
    pub encoding: String,
    pub read_only: bool,
    pub may_create_tables: bool,
    pub max_connections: i64,
    pub fsync: bool,
    pub synchronous_commit: String,
    pub now: Time,
}

pub async fn inspect(url: &str) -> Result<(Setup, Schema)> {
    match Kind::of(url)? {
        Kind::Sqlite => inspect_sqlite(url).await,
        Kind::Postgres => inspect_postgres(url).await,
    }
}

async fn inspect_sqlite(url: &str) -> Result<(Setup, Schema)> {
    let options = sqlite::options(url).map_err(cannot_open)?.create_if_missing(false);
    if url.contains(":memory:") || url.contains("mode=memory") {
        let advice = "a database in memory keeps no sale; name a file in --database-url";
        return Err(Code::DatabaseUnavailable.because(advice));
    }
    let path = std::path::absolute(options.get_filename()).map_err(|it| cannot_open(it.into()))?;
    // SQLite keeps its log beside the file.
    let folder = path.parent().unwrap_or(&path);
    tempfile::tempfile_in(folder).map_err(|error| {
        Code::DatabaseUnavailable.because(format!(
            "cannot write in {} ({error}); create that folder for this user, or change --database-url",
            folder.display()
        ))
    })?;
    let mut schema = Schema::MissingOrOld;
    if path.exists() {
        let link = Link::Sqlite(Box::new(Box::new(options.connect().await.map_err(cannot_open)?)));
        let mut conn = Conn::new(link, Clock::system().now());
        conn.sql("BEGIN IMMEDIATE; ROLLBACK").run().await.map_err(|error| {
            let advice = format!("cannot write to {} ({error}); check its owner", path.display());
            Code::DatabaseUnavailable.because(advice)
        })?;
        schema = Schema::of(&mut conn).await?;
    }
    Ok((Setup::Sqlite(SqliteFile { medium: medium_of(folder), path }), schema))
}

#[cfg(target_os = "linux")]
fn medium_of(folder: &Path) -> Medium {
    use nix::sys::statfs::{NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, TMPFS_MAGIC, statfs};
    match statfs(folder).map(|found| found.filesystem_type()) {
        Ok(TMPFS_MAGIC) => Medium::Memory,
        Ok(NFS_SUPER_MAGIC | SMB_SUPER_MAGIC) => Medium::Network,
        _ => Medium::Disk,
    }
}

#[cfg(not(target_os = "linux"))]
fn medium_of(_: &Path) -> Medium {
    Medium::Disk
}

async fn inspect_postgres(url: &str) -> Result<(Setup, Schema)> {
    let (mut one, mut other) = (postgres::connect(url).await?, postgres::connect(url).await?);
    let first = session_of(&mut one).await?;
    if session_of(&mut other).await? == first || session_of(&mut one).await? != first {
        return Err(Code::DatabaseUnavailable.because(POOLER_ADVICE));
    }
    let mut conn = Conn::new(Link::Postgres(Box::new(one)), Clock::system().now());
    let schema = Schema::of(&mut conn).await?;
    let server = conn.sql(
        "SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
           current_setting('server_encoding') AS encoding,
           current_setting('transaction_read_only')::bool AS read_only,
           COALESCE(has_schema_privilege(current_schema(), 'CREATE'), false) AS may_create_tables,
           current_setting('max_connections')::bigint AS max_connections,
           current_setting('fsync')::bool AS fsync,
           current_setting('synchronous_commit') AS synchronous_commit,
           (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now",
    );
    Ok((Setup::Postgres(server.one().await?), schema))
}

/// Not prepared, since that is what fails where sessions are shared.
async fn session_of(conn: &mut PgConnection) -> Result<i32> {
    let row = within(ANSWER, sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(conn)).await?;
    Ok(row.try_get(0)?)
}
