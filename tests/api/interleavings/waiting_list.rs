//! An entry that changes while its offer is being made.

use boxoffice::server::background::look_round_once;

use crate::stage::{Act, Stage, TO_THE_END, on_stage};
use crate::support::*;

/// Kim waits for two seats. As they are offered, staff hear that she is coming alone.
async fn offer_and_change(stage: &Stage) -> [Act; 2] {
    let path = format!("/v1/shows/{}/waiting-list", stage.show);
    let join = |quantity| {
        stage.post(&path, json!({ "email": "kim@example.org", "quantity": quantity })).admin()
    };
    join(2).await.is(201);
    [Act::doing(async |replica| look_round_once(&replica.ctx).await), join(1).act()]
}

async fn ending(stage: &Stage, [_, told]: [Answer; 2]) -> String {
    let entry = &stage.list(&format!("/v1/shows/{}/waiting-list", stage.show)).await[0];
    let held = stage.seats().await.matches('h').count();
    format!("told {}, {} for {}, {held} held", told["quantity"], entry["status"], entry["quantity"])
}

#[test]
fn a_party_that_changes_is_offered_what_staff_were_told() {
    on_stage(async |stage| {
        let acts = offer_and_change(&stage).await;
        (stage.race(acts, async |answers| ending(&stage, answers).await).await)
            .ends_in(&[r#"told 2, "offered" for 2, 2 held"#, r#"told 1, "offered" for 1, 1 held"#]);
    });
}

#[test]
fn an_offer_does_not_undo_a_change_that_came_after_its_look_at_the_list() {
    on_stage(async |stage| {
        let turns = [("A", "UPDATE waiting_list"), ("B", TO_THE_END)];
        let run = stage.in_order(offer_and_change(&stage).await, &turns).await;
        assert_eq!(ending(&stage, run.answers).await, r#"told 1, "offered" for 1, 1 held"#);
    });
}
