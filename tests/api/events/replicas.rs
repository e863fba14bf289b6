//! A reader follows the feed across three replicas, while they are killed and a payment commits late.

use std::cell::{Cell, RefCell};
use std::future::IntoFuture;

use futures_util::future::join_all;
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

use crate::support::*;

struct Cluster {
    servers: RefCell<Vec<Api>>,
    /// Each event that the reader has been given.
    seen: RefCell<Vec<Value>>,
    paid: RefCell<Vec<String>>,
    is_over: Cell<bool>,
}

impl Cluster {
    /// Asks any replica until one answers.
    async fn insist(&self, request: impl Fn(&Api) -> Call) -> Answer {
        loop {
            let call = request(&self.servers.borrow()[rand::random_range(0..3)]);
            match call.attempt().await {
                Ok(answer) if answer.status != 503 => return answer,
                _ => tokio::task::yield_now().await,
            }
        }
    }

    async fn read_on(&self) {
        let after = texts(self.seen.borrow().last(), "id").concat();
        let page = self.insist(|api| api.get(format!("/v1/events?limit=7&after={after}")).admin());
        let page = page.await.is(200);
        self.seen.borrow_mut().extend(page["items"].as_array().unwrap().iter().cloned());
    }

    fn payments_seen(&self) -> Vec<String> {
        let seen = self.seen.borrow();
        let payments = seen.iter().filter(|event| event["type"] == "payment.succeeded");
        let ids = texts(payments.map(|event| &event["details"]), "payment_id");
        ids.into_iter().map(String::from).collect()
    }

    /// Returns once the reader has seen them.
    async fn pay_all(&self, orders: &[Order]) {
        let pay = async |order: &Order| {
            let call =
                |api: &Api| Order { api: api.clone(), ..order.clone() }.pay("test").key("pay");
            self.insist(call).await.is(201).str("id").to_owned()
        };
        let ids = join_all(orders.iter().map(pay)).await;
        eventually("seen", async || ids.iter().all(|id| self.payments_seen().contains(id))).await;
        self.paid.borrow_mut().extend(ids);
    }
}

/// Holds open the transaction that records this order's payment, after its event has drawn a serial.
async fn hold_open(database: &Database, order: &Order) -> PgConnection {
    let mut conn = PgConnection::connect(&database.url).await.unwrap();
    let trap = format!(
        "CREATE TABLE turnstile ();
         CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
           AS 'BEGIN LOCK turnstile; RETURN NULL; END';
         CREATE TRIGGER wait AFTER INSERT ON new_events FOR EACH ROW
           WHEN (NEW.order_id = '{}') EXECUTE FUNCTION wait()",
        order.id
    );
    conn.execute(AssertSqlSafe(trap)).await.unwrap();
    conn.execute("BEGIN; LOCK turnstile").await.unwrap();
    conn
}

async fn is_waited_for(conn: &mut PgConnection) -> bool {
    let waiting =
        "SELECT count(*) > 0 FROM pg_locks WHERE relation = 'turnstile'::regclass AND NOT granted";
    sqlx::query_scalar(waiting).fetch_one(conn).await.unwrap()
}

#[tokio::test]
async fn a_reader_sees_each_payment_once_through_kills_and_a_late_commit() {
    let Some(database) = Database::postgres().await else { return };
    let serve = || Process::serve(&database, &["--test-payments", "--database-connections=8"]);
    let mut servers = join_all([serve(), serve(), serve()]).await;
    let show = servers[0].show().await;
    let orders = join_all((1..=41).map(async |seat| servers[0].order(&show, &[seat]).await)).await;
    let (late, others) = orders.split_first().unwrap();
    let (seen, paid, is_over) = Default::default();
    let apis = RefCell::new(servers.iter().map(|server| Api::clone(server)).collect());
    let cluster = Cluster { servers: apis, seen, paid, is_over };

    let reader = async {
        while !cluster.is_over.get() {
            cluster.read_on().await;
        }
    };
    let mut replace = async |index: usize| {
        servers[index].child.kill().await.unwrap();
        servers[index] = serve().await;
        cluster.servers.borrow_mut()[index] = Api::clone(&servers[index]);
    };
    let story = async {
        let mut turnstile = hold_open(&database, late).await;
        let payment = tokio::spawn(late.pay("test").key("pay").into_future());
        eventually("held open", async || is_waited_for(&mut turnstile).await).await;
        // The reader gets well past the late payment's serial.
        tokio::join!(cluster.pay_all(&others[..4]), replace(1));
        assert!(!payment.is_finished());
        turnstile.execute("COMMIT").await.unwrap();
        let payment = payment.await.unwrap().is(201);
        cluster.paid.borrow_mut().push(payment.str("id").to_owned());

        for (index, orders) in others[4..].chunks(12).enumerate() {
            let kill_among_them = async {
                let before = cluster.payments_seen().len();
                eventually("began", async || cluster.payments_seen().len() > before).await;
                replace(index).await;
            };
            tokio::join!(cluster.pay_all(orders), kill_among_them);
        }
        cluster.is_over.set(true);
    };
    tokio::join!(reader, story);

    let (mut seen, mut paid) = (cluster.payments_seen(), cluster.paid.take());
    seen.sort();
    paid.sort();
    assert_eq!((seen.len(), seen), (orders.len(), paid));
    let all = cluster.servers.take()[0].events("").await;
    assert!(all.starts_with(&cluster.seen.borrow()), "the order of the log has changed");
}
