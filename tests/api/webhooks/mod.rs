//! Webhooks, judged by receivers on loopback.

mod failures;
mod neighbours;
mod sending;
mod setting_up;

use crate::support::*;

/// A webhook and its receiver.
pub struct Hook {
    api: Api,
    path: String,
    secret: String,
    receiver: Receiver,
}

async fn app() -> TestApp {
    TestApp::with_flags(&["--test-payments", ALLOW_LOOPBACK]).await
}

impl Hook {
    async fn add(api: &Api, types: Value) -> Hook {
        let receiver = Receiver::start().await;
        let new = json!({ "url": receiver.url, "types": types });
        let created = api.post("/v1/webhooks", new).admin().await.is(201);
        let (path, secret) =
            (created.header("location").unwrap().into(), created.str("secret").into());
        Hook { api: api.clone(), path, secret, receiver }
    }

    async fn read(&self) -> Answer {
        self.api.get(&self.path).admin().await.is(200)
    }

    fn post(&self, action: &str, body: Value) -> Call {
        self.api.post(format!("{}/{action}", self.path), body).admin()
    }

    fn edit(&self, patch: Value) -> Call {
        self.api.patch(&self.path, patch).admin().if_match("*")
    }

    /// Newest first.
    async fn deliveries(&self, status: &str) -> Vec<Value> {
        let path = format!("{}/deliveries?limit=1000&status={status}", self.path);
        self.api.get(path).admin().await.is(200)["items"].as_array().unwrap().clone()
    }
}

/// Makes one `show.created`, and sends whatever is due.
async fn cause_event(app: &TestApp) {
    app.draft(json!({})).await;
    app.run_jobs().await;
}

/// Makes that many `show.created` in one transaction.
async fn cause_events(api: &Api, show: &str, count: i32) {
    let dates = Value::from_iter((0..count).map(|year| format!("{}-01-01", 2100 + year)));
    api.post(format!("/v1/shows/{show}/copies"), json!({ "dates": dates })).admin().await.is(201);
}
