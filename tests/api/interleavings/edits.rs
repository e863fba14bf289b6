//! Two editors of one thing.

use crate::halls::replace_plan;
use crate::stage::{Stage, on_stage};
use crate::support::*;

/// Writes an editor's name somewhere.
type Patch = fn(&str) -> Value;

/// Both have seen what is at `path` now. The loser is shown the winner's work, unless that is a plan.
async fn one_wins(stage: &Stage, path: &str, edit: impl Fn(&str) -> Call) {
    let read = async || stage.get(path).admin().await.is(200).json;
    let seen = read().await["etag"].as_str().unwrap().to_owned();
    let ending = async |answers: [Answer; 2]| {
        let stored = read().await;
        for answer in &answers {
            match answer.status {
                412 if path.ends_with("/plan") => {}
                412 => assert_eq!(answer["current"], stored, "{path}"),
                _ => assert_eq!(answer["etag"], stored["etag"], "{path}"),
            }
        }
        format!("{:?}", each_status(&answers))
    };
    let acts = ["Ada", "Ben"].map(|name| edit(name).admin().if_match(&seen).act());
    stage.race(acts, ending).await.ends_in(&["[200, 412]", "[412, 200]"]);
}

#[test]
fn of_two_edits_with_one_tag_one_wins() {
    on_stage(async |stage| {
        let (show, other) = (&stage.show, stage.show().await);
        let production = stage.production(json!({ "title": "The Tempest" })).await;
        let patches: [(String, Patch); 7] = [
            (format!("/v1/shows/{show}"), |name| json!({ "title": name })),
            (format!("/v1/shows/{show}/seats/1"), |name| json!({ "note": name })),
            (stage.cart(show).await.path, |name| json!({ "buyer": { "name": name } })),
            (stage.unpaid(&[2]).await.path, |name| json!({ "buyer": { "name": name } })),
            (format!("/v1/productions/{production}"), |name| json!({ "title": name })),
            (
                format!("/v1/packages/{}", stage.package(&[show, &other], 4000).await),
                |name| json!({ "title": name }),
            ),
            ("/v1/shop/profile".to_owned(), |name| json!({ "name": name })),
        ];
        for (path, patch) in patches {
            one_wins(&stage, &path, |name| stage.patch(&path, patch(name))).await;
        }
    });
}

#[test]
fn of_two_uploads_of_a_plan_one_wins() {
    on_stage(async |stage| {
        let with_note = |name: &str| {
            let mut plan = grid(1, 6);
            plan["seats"][0]["note"] = json!(name);
            plan
        };
        let path = format!("/v1/shows/{}/plan", stage.show);
        one_wins(&stage, &path, |name| replace_plan(&stage, &stage.show, with_note(name))).await;

        let path = format!("/v1/shows/{}/plan", stage.draft(json!({})).await);
        let first = |seats| {
            stage.put(&path).json(grid(1, seats)).header("if-none-match", "*").admin().act()
        };
        let ending = async |answers: [Answer; 2]| format!("{:?}", each_status(&answers));
        stage.race([first(1), first(2)], ending).await.ends_in(&["[201, 412]", "[412, 201]"]);
    });
}

#[test]
fn overwriting_one_field_spares_the_other() {
    on_stage(async |stage| {
        let fields = ["hold_seconds", "payment_seconds"];
        let acts = fields.map(|field| stage.edit_show(&stage.show, json!({ field: 77 })).act());
        let ending = async |_| {
            let show = stage.get(format!("/v1/shows/{}", stage.show)).await;
            json!(fields.map(|field| &show[field])).to_string()
        };
        stage.race(acts, ending).await.ends_in(&["[77,77]"]);
    });
}
