//! What every sale stands on: conventions, access, edits, holds, checkout and the commands.

mod access;
mod bad_input;
mod carts;
mod commands;
mod conventions;
mod edits;
mod idempotency;
mod last_admin;
mod manual;
mod model;
mod orders;
mod sale_races;
mod scene;
mod serving;
mod shows;

use crate::support::*;

fn count(answers: &[Answer], status: u16) -> usize {
    answers.iter().filter(|answer| answer.status == status).count()
}

fn ids(list: &Value) -> Vec<i64> {
    serde_json::from_value(list.clone()).unwrap()
}

/// One member of each of a list's items.
fn column(list: &Answer, member: &str) -> Vec<Value> {
    list["items"].as_array().unwrap().iter().map(|item| item[member].clone()).collect()
}

/// A resource that `PATCH` edits, and a patch that writes some text into it.
struct Editable {
    path: String,
    patch: fn(&str) -> Value,
}

impl Editable {
    async fn one_of_each(app: &TestApp) -> [Editable; 4] {
        let show = app.show().await;
        let buyer = |text: &str| json!({ "buyer": { "name": text } });
        [
            Editable { path: format!("/v1/shows/{show}"), patch: |text| json!({ "title": text }) },
            Editable {
                path: format!("/v1/shows/{show}/seats/1"),
                patch: |text| json!({ "note": text }),
            },
            Editable { path: app.cart(&show).await.path, patch: buyer },
            Editable { path: app.order(&show, &[2]).await.path, patch: buyer },
        ]
    }

    async fn read(&self, app: &TestApp) -> Answer {
        app.get(&self.path).admin().await.is(200)
    }

    fn write(&self, app: &TestApp, text: &str) -> Call {
        app.patch(&self.path, (self.patch)(text)).admin()
    }
}
