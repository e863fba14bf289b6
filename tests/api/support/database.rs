use std::net::SocketAddr;

use boxoffice::clock::Clock;
use boxoffice::db::{Db, Open};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;
use tokio::net::TcpListener;

use super::skipped;

/// A test's own SQLite file, or its own schema on PostgreSQL.
pub struct Database {
    pub url: String,
    pub folder: TempDir,
    schema: Option<(String, String)>,
}

impl Database {
    pub async fn new() -> Database {
        let folder = TempDir::new().unwrap();
        let Some(server) = std::env::var("TEST_DATABASE_URL").ok().filter(|url| !url.is_empty())
        else {
            let url = format!("sqlite://{}", folder.path().join("test.db").display());
            return Database { url, folder, schema: None };
        };
        let schema = format!("test_{:016x}", rand::random::<u64>());
        execute(&server, format!("CREATE SCHEMA {schema}")).await;
        let mut url = url::Url::parse(&server).unwrap();
        url.query_pairs_mut().append_pair("options[search_path]", &schema);
        // So that a test can tell its own connections.
        url.query_pairs_mut().append_pair("application_name", &schema);
        Database { url: url.into(), folder, schema: Some((server, schema)) }
    }

    /// For a test that needs it. Says that the test is skipped if there is none.
    pub async fn postgres() -> Option<Database> {
        let database = Database::new().await;
        if !database.is_postgres() {
            skipped("it needs PostgreSQL in TEST_DATABASE_URL");
        }
        database.is_postgres().then_some(database)
    }

    pub fn is_postgres(&self) -> bool {
        self.schema.is_some()
    }

    /// For a proxy: its listener, the URL that leads there, and PostgreSQL's address.
    pub async fn detour(&self) -> (TcpListener, String, Vec<SocketAddr>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut url = url::Url::parse(&self.url).unwrap();
        let server = url.socket_addrs(|| Some(5432)).unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.query_pairs_mut().append_pair("sslmode", "disable");
        (listener, url.into(), server)
    }

    pub async fn run(&self, sql: &str) {
        if self.is_postgres() {
            return execute(&self.url, sql.to_owned()).await;
        }
        let mut conn = sqlx::SqliteConnection::connect(&self.url).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut conn).await.unwrap();
    }

    /// Fails the test if an invariant is broken.
    pub async fn audit(&self, clock: Clock) {
        let db = Db::open(&self.url, Open::Existing, 1, clock).await.unwrap();
        let violations = boxoffice::audit::run(&db).await.unwrap();
        db.close().await;
        assert!(violations.is_empty(), "{violations:#?}");
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let Some((server, schema)) = self.schema.take() else { return };
        let sql = format!("SET lock_timeout = '2s'; DROP SCHEMA {schema} CASCADE");
        let clean_up =
            move || tokio::runtime::Runtime::new().unwrap().block_on(execute(&server, sql));
        // A failed test may have left a lock behind, which is no reason to hide its own message.
        let _ = std::thread::spawn(clean_up).join();
    }
}

async fn execute(server: &str, sql: String) {
    let mut conn = PgConnection::connect(server).await.expect("TEST_DATABASE_URL does not answer");
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut conn).await.unwrap();
}
