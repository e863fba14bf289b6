//! Replicas that take work over from each other.

use boxoffice::jobs::lease::{self, LEASE_SECONDS};
use boxoffice::server::background::{do_chores, run_due_jobs_of};

use crate::stage::{Act, TO_THE_END, on_stage};
use crate::support::*;

#[test]
fn the_lease_does_not_pass_on_in_the_middle_of_a_chore() {
    on_stage(async |stage| {
        let lead = async |replica: &TestApp| {
            let fence = lease::acquire(&replica.ctx.db, "old").await.unwrap().unwrap();
            let chores = do_chores(&replica.ctx.db, fence).await;
            assert!(chores.unwrap_err().to_string().contains("no longer the leader"));
        };
        let take_over = async |replica: &TestApp| {
            lease::acquire(&replica.ctx.db, "new").await.unwrap().unwrap();
        };
        let acts = [Act::doing(lead), Act::doing(take_over).ahead(LEASE_SECONDS as u64)];
        let run = stage
            .in_order(acts, &[("A", "DELETE"), ("B", "COMMIT"), ("A", "BEGIN"), ("B", TO_THE_END)])
            .await;
        let at = |text| run.story.find(text).unwrap();
        assert!(at("DELETE") < at("B  COMMIT"));
        assert!(run.story.contains("waits for a lock"));
    });
}

#[test]
fn a_run_that_fails_after_its_claim_has_passed_on_leaves_the_job_alone() {
    on_stage(async |stage| {
        stage.paid_order(&stage.show, &[1]).await;
        stage.inbox.refuse_with(Some(451));
        let send = async |it: &TestApp| run_due_jobs_of(&it.ctx, |kind| kind == "send_mail").await;
        let acts = [Act::doing(send), Act::doing(send).ahead(100)];
        let turns = [("A", "last_error"), ("B", "last_error"), ("A", TO_THE_END)];
        let run = stage.in_order(acts, &turns).await;
        let ends = run.story.lines().filter(|step| step.contains("UPDATE jobs"));
        assert_eq!(Vec::from_iter(ends.map(|step| step.ends_with("UPDATE 1"))), [false, true]);
    });
}
