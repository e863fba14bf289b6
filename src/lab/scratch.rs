//! Where an experiment runs: one table and one key prefix, under a name that nothing else has.

use secrecy::{ExposeSecret, SecretString};
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use super::redis::{Redis, Servers};
use crate::db::Session;
use crate::problem::{Code, Problem, Result};
use crate::random::Random;

pub struct Lab {
    /// Asks the experiment to end early. Dropping it halfway could leave a write in flight, to
    /// land after the cleaning up.
    pub stop: CancellationToken,
    name: String,
    database_url: SecretString,
    servers: Servers,
    /// Kept for cleaning up, when the server may have no connection left to give.
    cleaner: Session,
    folder: Option<TempDir>,
}

impl Lab {
    /// Without a database it uses a temporary SQLite file.
    pub async fn open(
        database_url: Option<SecretString>,
        redis_urls: &[SecretString],
    ) -> Result<Lab> {
        let name = Random::system().id("boxoffice_lab");
        let servers = Servers::new(redis_urls)?;
        servers.connect(&name).await?;
        let (database_url, folder) = match database_url {
            Some(url) => (url, None),
            None => {
                let folder = TempDir::new().map_err(Problem::internal)?;
                let url = format!("sqlite://{}", folder.path().join("lab.db").display());
                (url.into(), Some(folder))
            }
        };
        let cleaner = Session::open(database_url.expose_secret(), &name).await?;
        Ok(Lab { stop: CancellationToken::new(), name, database_url, servers, cleaner, folder })
    }

    pub fn is_postgres(&self) -> bool {
        self.cleaner.is_postgres()
    }

    pub fn has_redis(&self) -> bool {
        self.servers.count() > 0
    }

    pub fn describe(&self) -> String {
        let database = match self.folder {
            Some(_) => "a temporary SQLite file",
            None if self.is_postgres() => "PostgreSQL",
            None => "SQLite",
        };
        match self.servers.count() {
            0 => database.to_owned(),
            1 => format!("{database} and Redis"),
            count => format!("{database} and {count} Redis servers"),
        }
    }

    pub(super) async fn session(&self) -> Result<Session> {
        Session::open(self.database_url.expose_secret(), &self.name).await
    }

    pub(super) async fn redis(&self) -> Result<Redis> {
        self.servers.connect(&self.name).await
    }

    /// Removes what the last experiment left, and runs `statements` to set up the next.
    pub(super) async fn reset(&self, statements: &[&'static str]) -> Result<Session> {
        self.redis().await?.clear().await?;
        let mut session = self.session().await?;
        drop_table(&mut session).await?;
        for statement in statements {
            session.sql(statement).run().await?;
        }
        Ok(session)
    }

    pub async fn clean_up(mut self) -> Result<()> {
        let mut table = drop_table(&mut self.cleaner).await;
        if table.is_err() {
            table = async { drop_table(&mut self.session().await?).await }.await;
        }
        let keys = self.servers.clear_each(&self.name).await;
        let left = match (table, keys) {
            (Ok(()), Ok(())) => return Ok(()),
            (Err(cause), _) => format!("drop the table {} if it is there: {cause}", self.name),
            (_, Err(cause)) => format!("the keys {}:* will expire: {cause}", self.name),
        };
        Err(Code::DatabaseUnavailable.because(format!("could not clean up; {left}")))
    }
}

async fn drop_table(session: &mut Session) -> Result<()> {
    session.sql("DROP TABLE IF EXISTS {table}").run().await.map(drop)
}
