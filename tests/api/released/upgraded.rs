use std::ops::Deref;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection};

use super::fixture;
use super::recording::Recording;
use crate::support::smtp::Inbox;
use crate::support::stripe::Stripe;
use crate::support::*;

/// Today's server, started on a release's database at the moment when the release left it.
pub struct Upgraded {
    app: TestApp,
    pub stripe: Stripe,
    pub inbox: Inbox,
    pub released: Recording,
}

impl Upgraded {
    pub async fn from_format(format: i64) -> Upgraded {
        Upgraded::after(format, "").await
    }

    /// `statement` first does to the old database what the release could have done.
    pub async fn after(format: i64, statement: &str) -> Upgraded {
        let database = Database::new().await;
        let kind = if database.is_postgres() { "postgres" } else { "sqlite" };
        load(&database, format, fixture(format, &format!("{kind}.sql")) + statement).await;
        let released: Recording =
            serde_json::from_str(&fixture(format, &format!("{kind}.json"))).unwrap();

        let (app, stripe, inbox) = TestApp::with_providers_at(database, released.now).await;
        stripe.restore(&released.stripe);
        Upgraded { app, stripe, inbox, released }
    }

    /// With the token from the link that the release gave its buyer.
    pub fn order(&self, name: &str) -> Order {
        let [id, token] = ["id", "token"].map(|it| text(&self.released.orders[name][it]));
        Order { api: Api::clone(self), path: format!("/v1/orders/{id}"), id, token }
    }

    pub fn open_cart(&self) -> Cart {
        let [id, token] = ["id", "token"].map(|it| text(&self.released.open_cart[it]));
        Cart { api: Api::clone(self), path: format!("/v1/carts/{id}"), token }
    }
}

impl Deref for Upgraded {
    type Target = TestApp;

    fn deref(&self) -> &TestApp {
        &self.app
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

/// `rows` brings the released checksums, so the server refuses a migration that was since edited.
async fn load(database: &Database, format: i64, rows: String) {
    let rows = sqlx::raw_sql(AssertSqlSafe(rows));
    if database.is_postgres() {
        let mut conn = PgConnection::connect(&database.url).await.unwrap();
        sqlx::migrate!("migrations/postgres").run_to(format, &mut conn).await.unwrap();
        rows.execute(&mut conn).await.unwrap();
    } else {
        let options: SqliteConnectOptions = database.url.parse().unwrap();
        let mut conn = options.create_if_missing(true).connect().await.unwrap();
        sqlx::migrate!("migrations/sqlite").run_to(format, &mut conn).await.unwrap();
        rows.execute(&mut conn).await.unwrap();
        conn.close().await.unwrap();
    }
}
