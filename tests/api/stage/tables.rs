//! The test's tables: what is in them, putting that back, and which refer to which.

use sqlx::{AssertSqlSafe, PgConnection};

/// Every row of each table, as one text.
pub type Contents = Vec<String>;

pub struct Tables {
    pub names: Vec<String>,
    /// A table, and one that its foreign keys lead to.
    pub references: Vec<(String, String)>,
}

pub async fn execute(conn: &mut PgConnection, sql: String) {
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(conn).await.unwrap();
}

impl Tables {
    /// `conn` then heeds no foreign key, which takes a superuser.
    pub async fn take_over(conn: &mut PgConnection) -> Tables {
        let names = sqlx::query_scalar(
            "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema ORDER BY 1",
        );
        let references = sqlx::query_as(
            "SELECT conrelid::regclass::text, confrelid::regclass::text FROM pg_constraint
             WHERE contype = 'f' AND connamespace = current_schema::text::regnamespace",
        );
        let names: Vec<String> = names.fetch_all(&mut *conn).await.unwrap();
        let references = references.fetch_all(&mut *conn).await.unwrap();
        // A vacuum comes when it likes, and its statistics change plans and so the order of rows.
        let alter = |name| format!("ALTER TABLE {name} SET (autovacuum_enabled = false);");
        let session =
            "SET session_replication_role = replica; SET synchronous_commit = off; SET jit = off";
        execute(conn, String::from_iter(names.iter().map(alter)) + session).await;
        Tables { names, references }
    }

    pub async fn contents(&self, conn: &mut PgConnection) -> Contents {
        let rows = |name| format!("ARRAY(SELECT it::text FROM {name} AS it ORDER BY 1)::text");
        let all =
            format!("SELECT ARRAY[{}]", Vec::from_iter(self.names.iter().map(rows)).join(","));
        sqlx::query_scalar(AssertSqlSafe(all)).fetch_one(conn).await.unwrap()
    }

    pub async fn restore(&self, conn: &mut PgConnection, now: &Contents, then: &Contents) {
        let mut sql = String::new();
        for ((name, now), then) in self.names.iter().zip(now).zip(then) {
            if now != then {
                sql += &format!(
                    "DELETE FROM {name}; INSERT INTO {name} OVERRIDING SYSTEM VALUE
                     SELECT * FROM unnest($rows${then}$rows$::{name}[]);"
                );
            }
        }
        sql += "SELECT setval('new_events_serial_seq', COALESCE(max(serial), 1)) FROM new_events";
        execute(conn, sql).await;
    }
}
